"""One turn at the bank, played in many samples at once.

Chips are an array of rows by samples by candidates. Row 0 is the banker, and the punters follow in
the order in which they stake. A sample is one way for the cards to fall, and a candidate is one
of the amounts or aims that are being compared, so all of them meet the same luck.
"""

from collections.abc import Callable, Sequence
from copy import copy
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, Aim
from thirteen_tui.analysis.arrays import Array, clamp, column, percent, running_total, total
from thirteen_tui.analysis.position import Position
from thirteen_tui.bots.habits import END_ROLLS, Amount, Habit, round_up
from thirteen_tui.engine.odds import no_match

Rows: TypeAlias = slice | list[int]
Strategy: TypeAlias = Callable[["SampledBank", int], Array | None]
"""Gives the aim of a good player's row, as the figures of `Aim` by samples by candidates.

It is asked before every run. After the first, it may give None to keep to the same aim.
"""

MATCH = 1 - float(no_match())
MOST_TEAMS = 4
"""Good players stake in at most so many teams, each seeing the stakes of those before."""
_LONGEST_BANK, _LONGEST_ROUGH_BANK = 12, 8
"""The most runs in a bank. One bank in 200 would go on longer than the first, and one in 35 longer
than the second. Late runs take time and add little, so a rough look stops sooner."""
_ROUGH = 1100
"""The number of samples below which a look counts as rough, and so cuts each bank off sooner."""


class Team(NamedTuple):
    """Good players who stake at the same moment. At a small table, each is a team alone."""

    rows: Rows
    first: int
    last: int


class SampledBank:
    """One banker's runs, from the capital to the payout, which move `chips` in place.

    The samples in which the bank lasts longest come first. So those still going after each run
    are a slice of the array, and need no mask or copy. Bank 0 goes on from the real position.
    """

    def __init__(
        self,
        position: Position,
        number: int,
        chips: Array,
        strategy: Strategy,
        dice: np.random.RandomState,
    ) -> None:
        self.position, self.number, self.chips, self.dice = position, number, chips, dice
        self.runs_done, self._strategy = 0, strategy
        self.banks_left = position.banks_left - number
        self.seats = position.seats_at(number)
        self._idle_best = max(position.idle, default=0)
        banker, *punters = (position.players[seat] for seat in self.seats)
        self._habits, teams = _groups([punter.habit for punter in punters])
        self._teams = teams if self.banks_left <= PLANNED else []
        self._aims = [self._first_aim(team.first + 1) for team in self._teams]
        self._lost = column((0 if number else punter.lost for punter in punters), chips.dtype)
        self._down = {} if number else {r: p.stake for r, p in enumerate(punters) if p.stake}
        """The stakes that are down at the real table, by the punter's row."""
        self._answers: dict[int, Sequence[int] | Array] = {}
        if position.capital and not number:
            self.capital = np.full_like(chips[0], position.capital)
        else:
            self.capital = self._open(banker.habit or self._first_aim(0))
        self.opened_with = self.capital

    @property
    def deciders(self) -> list[int]:
        """The rows of the good players who give an amount before the next run, in turn."""
        rows = self.position.good_rows(self.number)
        is_open = self.runs_done or (self.position.capital and not self.number)
        return rows if is_open or self.position.players[self.seats[0]].habit else [0, *rows]

    def answer(self, seat: int, amounts: Sequence[int] | Array) -> None:
        """Make each amount a candidate for that seat's capital, or for its next stake.

        Whoever stakes earlier does not see that stake, and may leave too little to cover it.
        """
        if row := self.seats.index(seat):
            self._answers[row - 1] = amounts
        else:
            self.capital[:] = amounts

    def branch(self, places: Array, samples: int, aims: Array) -> "SampledBank":
        """A copy that goes on from some of this bank's positions, each of them now a candidate.

        Places are counted along the candidates, sample after sample. The `deciders` follow the
        `aims` in the next run, in turn, and any who have none stake the least.
        """
        bank, lost = copy(self), np.broadcast_to(self._lost, self.chips[1:].shape)
        bank.chips, bank.capital, bank.opened_with, bank._lost = (
            each.reshape(*each.shape[:-2], 1, -1).take(places, axis=-1).repeat(samples, axis=-2)
            for each in (self.chips, self.capital, self.opened_with, lost)
        )
        bank._aims = [Aim(*aim[:, None]) for aim in aims]
        if 0 in self.deciders:
            bank.capital = bank.opened_with = bank._open(bank._aims.pop(0))
        return bank

    def play(self) -> Array:
        """Play runs until the bank has lost in every sample, and give everyone's chips then."""
        chips, samples = self.chips, len(self.capital)
        longest = _LONGEST_ROUGH_BANK if samples < _ROUGH else _LONGEST_BANK
        while len(self.capital):
            run = self.runs_done + 1
            self.play_run(round(samples * MATCH**run) if run < longest else 0)
            self.renew_aims()
        return chips

    def play_match(self) -> Array:
        """Play a run that the bank wins, and give the chips by seat as they would be if it paid."""
        before = self.chips.copy()
        self.play_run(matched=len(self.capital))
        paid: Array = (before + (before - self.chips))[np.argsort(self.seats)]
        return paid

    def renew_aims(self) -> None:
        """Ask the strategy for the aims of the next run."""
        for number, team in enumerate(self._teams):
            if (aim := self._strategy(self, team.first + 1)) is not None:
                self._aims[number] = Aim(*aim)

    def play_run(self, matched: int) -> None:
        """Play one run, which the bank wins in so many samples. Only those go on."""
        stakes = self.stakes()
        self._lost = stakes[:, :matched].copy()
        stakes[:, :matched] *= -1
        self.chips[1:] += stakes
        paid = total(stakes)
        self.chips[0] -= paid
        self.chips, self.capital = self.chips[:, :matched], self.capital[:matched] - paid[:matched]
        self.opened_with = self.opened_with[:matched]
        self._aims = [Aim(*(figure[:matched] for figure in aim)) for aim in self._aims]
        self._down, self._answers, self.runs_done = {}, {}, self.runs_done + 1

    def stakes(self) -> Array:
        """Every punter's stake in the next run."""
        purses, minimum = self.chips[1:], self.position.minimum
        least, most = np.minimum(purses, minimum), purses.copy()
        for row, stake in self._down.items():
            least[row] = most[row] = stake
        wishes, gaps = least.copy(), self._best(self.chips) - purses
        # Good players know the range of a stake that is still to come, but not the stake.
        low, ranges = least.copy(), []
        for habit, rows in self._habits:
            view = SampledView(self, gaps[rows], self._lost[rows])
            limits = least[rows], most[rows]
            wishes[rows] = low[rows] = clamp(view.wish(habit), *limits)
            if self._aims and habit.is_random:
                first, last = (clamp(view.wish(habit, roll), *limits) for roll in END_ROLLS)
                low[rows] = np.minimum(first, last)
                ranges.append((rows, abs(last - first)))
        answers = {row: np.maximum(each, least[row]) for row, each in self._answers.items()}
        for row, amounts in answers.items():
            wishes[row] = amounts
        for number, (team, aim) in enumerate(zip(self._teams, self._aims, strict=False)):
            feared = low.copy()
            for rows, width in ranges:
                feared[rows] += round_up(percent(width, aim.caution), minimum)
            for rows in (later.rows for later in self._teams[number + 1 :]):
                feared[rows] += percent(most[rows] - low[rows], aim.dread)
            wish = self._chase(aim, team, wishes, least, low, feared)
            wishes[team.rows] = clamp(wish, least[team.rows], most[team.rows])
            for row, amounts in answers.items():  # They stand, whatever the aim would stake.
                wishes[row] = amounts
        return self._cover(wishes, least)

    def _first_aim(self, row: int) -> Aim:
        aim = self._strategy(self, row)
        assert aim is not None
        return Aim(*aim)

    def _best(self, chips: Array) -> Amount:
        """The most in any of these rows, or in the hands of someone who is sitting out."""
        if len(chips) < 2:
            return np.maximum(chips[0], self._idle_best) if len(chips) else self._idle_best
        return chips.max(axis=0, initial=self._idle_best)

    def _open(self, way: Habit | Aim) -> Array:
        purse, minimum = self.chips[0], self.position.minimum
        set_aside = (self.chips[1:] > 0).sum(axis=0, dtype=purse.dtype) * minimum
        least = np.maximum(set_aside, self.position.least_bank)
        if isinstance(way, Habit):
            wish = round_up((purse * way.capital_share).astype(purse.dtype), minimum)
            guards = (purse >= self._best(self.chips[1:])) & way.guards_lead
        else:
            lead = self._lead_after_paying(least, least - set_aside + minimum)
            wish, guards = percent(purse, way.share), lead > way.lead
        return clamp(wish * ~guards, least, purse)

    def _lead_after_paying(self, capital: Array, most: Array) -> Array:
        """The banker's lead if this capital paid its first run, with no stake above `most`.

        Habits are taken to stake the middle of their range, and good players all that they can.
        """
        purses = self.chips[1:]
        stakes, gaps = np.minimum(purses, most), self._best(self.chips) - purses
        for habit, rows in self._habits:
            wish = SampledView(self, gaps[rows], self._lost[rows]).wish(habit, 0.5)
            stakes[rows] = np.minimum(wish, stakes[rows])
        paid = np.minimum(total(stakes), capital)
        lead: Array = self.chips[0] - paid - self._best(purses + stakes)
        return lead

    def _chase(
        self, aim: Aim, team: Team, wishes: Array, least: Array, low: Array, feared: Array
    ) -> Amount:
        """The stake that a win would turn into the lead that is aimed at.

        The punters before the team have staked their `wishes`. Those after it will stake `low` or
        more, and the team prepares for `feared`.
        """
        banker, purses, mine = self.chips[0], self.chips[1:], self.chips[1:][team.rows]
        before, after = slice(team.first), slice(team.last + 1, None)
        # To lead by some margin is to pass everyone from a start that is so much lower.
        taken, start = total(wishes[before]), mine - aim.lead
        free, kept_back = self.capital - taken - total(least[after]), banker - self.capital

        # What a punter wins the banker loses, so half of that gap is enough, if the bank holds it.
        half_gap = (banker - taken - total(low[after]) - start) // 2
        to_banker = np.maximum(half_gap, kept_back - start)

        # Other punters win in the same run, so the whole of that gap is needed.
        most = np.minimum(mine, free)
        rival = surely = likely = self._best(purses[before] + wishes[before])
        if len(purses[after]):
            # A large stake leaves those who stake later too little of the capital to follow.
            at_least, at_best, at_worst = (
                self._best(purses[after] + stakes[after]) for stakes in (least, low, feared)
            )
            crowded_out = np.maximum(at_least, (at_least + start + free) // 2)
            rival = np.maximum(rival, np.minimum(at_worst, crowded_out))
            room = at_least + free - most
            surely = np.maximum(surely, np.minimum(at_best, room))
            likely = np.maximum(likely, np.minimum(at_worst, room))
        need = np.maximum(to_banker, (rival - start) * aim.rivals) + 1

        # Where the need is too large, the aim's patience says whether to stake the most or wait.
        may_tie = mine + most >= np.maximum(kept_back, surely)
        will_lead = (mine + most > np.maximum(kept_back, likely)) & (mine <= free)
        hope = may_tie.astype(np.int8) + will_lead
        return need * (((need <= most) | (hope >= aim.patience)) & (aim.wait <= self.runs_done))

    def _cover(self, wishes: Array, least: Array) -> Array:
        """The punters' stakes: their wishes, cut to what the capital covers.

        Each punter has the least set aside, and then takes from what is still uncovered.
        """
        wishes -= least
        set_aside = np.minimum(running_total(least), self.capital)
        uncovered = self.capital - set_aside[-1]
        stakes: Array = set_aside + np.minimum(running_total(wishes), uncovered)
        stakes[1:] -= stakes[:-1].copy()
        return stakes


class SampledView:
    """The `PunterView` that a habit sees, for all the punters who share that habit."""

    def __init__(self, bank: SampledBank, gap: Array, lost: Array) -> None:
        self.minimum, self.starting_purse = bank.position.minimum, bank.position.starting_purse
        self.last_circuit = bank.banks_left <= len(bank.chips)
        self.gap, self.lost = gap, lost
        self._dice = bank.dice
        self._roll: Amount = None

    def wish(self, habit: Habit, roll: float | None = None) -> Amount:
        """The habit's stake if every pick rolls this, from 0 to 1, or else at random."""
        self._roll = roll
        return round_up(habit.stake(self), self.minimum)

    def pick(self, low: Amount, high: Amount) -> Amount:
        rows, samples, _candidates = self.gap.shape
        roll = self._roll
        if roll is None:  # Rolls are spread evenly over the samples, so that few are enough.
            order = self._dice.random_sample((rows, samples, 1)).argsort(axis=1)
            roll = (order + self._dice.random_sample((rows, 1, 1))) / samples
        return low + np.asarray((high - low + 1) * roll).astype(self.gap.dtype)


def _groups(punters: Sequence[Habit | None]) -> tuple[list[tuple[Habit, Rows]], list[Team]]:
    """The rows of each habit, and the teams of good players."""
    rows: dict[Habit | None, list[int]] = {}
    for row, habit in enumerate(punters):
        rows.setdefault(habit, []).append(row)
    good = rows.get(None, [])
    size = ceil(len(good) / MOST_TEAMS) or 1
    members = (good[at : at + size] for at in range(0, len(good), size))
    teams = [Team(_rows(team), team[0], team[-1]) for team in members]
    return [(habit, _rows(each)) for habit, each in rows.items() if habit], teams


def _rows(rows: list[int]) -> Rows:
    """A slice where it can be, since NumPy then copies nothing."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows
