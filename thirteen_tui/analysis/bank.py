"""One turn at the bank, played in many samples at once.

Chips are an array of rows by samples by candidates. Row 0 is the banker, and the punters follow in
the order in which they stake. A sample is one way for the cards to fall, and a candidate is one
answer to the question in hand, so every answer meets the same luck.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thirteen_tui.analysis.position import Position, Way
from thirteen_tui.analysis.rule import CAUTION, FAR_OFF, Chase, Rule
from thirteen_tui.bots.habits import Amount, Habit, round_up
from thirteen_tui.engine.odds import no_match

Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = slice | list[int]

MATCH = 1 - float(no_match())
_LONGEST_BANK = 12
"""Runs. One bank in two hundred would go on longer, and is cut short."""
_MOST_TEAMS = 4
"""Good players stake in at most so many teams, each seeing the stakes of those before."""
_MANY_ROWS = 32


class Team(NamedTuple):
    """Good players who stake at the same moment. At a small table, each is a team alone."""

    rule: Rule
    rows: Rows
    first: int
    last: int


class Bank:
    """One banker's runs, from the capital to the payout, which move `chips` in place.

    The samples in which the bank lasts longest come first. So those still going after each run
    are a slice of the array, and need no mask or copy.
    """

    def __init__(
        self, position: Position, number: int, chips: Array, dice: np.random.RandomState
    ) -> None:
        self.position, self.chips, self.dice = position, chips, dice
        self.banks_left = position.banks_left - number
        self._seats = position.seats_at(number)
        self._waits = [(seat - number) % len(chips) for seat in self._seats]
        """For each row, the banks that come before its own."""
        self._average = position.total // len(chips)
        self._idle_best = max(position.idle, default=0)
        self._banks = self._solvent_banks()
        banker, *punters = (position.players[seat].way for seat in self._seats)
        self._habits, self._teams = _groups(punters)
        self._chases = [self._chase_of(team) for team in self._teams]
        self.capital = self._open(banker)
        self.lost = np.zeros_like(chips[1:, :1, :1])
        self._limits: tuple[Array, Array] | None = None
        """The least and most of each stake, in a run that has begun at the real table."""

    def take_up(self, seat: int | None = None, amounts: Sequence[int] = ()) -> None:
        """Go on from where the real bank stands, once that seat has given each of the amounts."""
        punters = [self.position.players[each] for each in self._seats[1:]]
        self.lost = column((punter.lost for punter in punters), self.chips.dtype)
        if seat == 0:
            self.capital[:] = amounts
        elif self.position.capital:
            self.capital[:] = self.position.capital
            least, most = np.empty_like(self.chips[1:]), self.chips[1:].copy()
            least[:] = column((punter.down for punter in punters), least.dtype)
            if seat:
                least[self._seats.index(seat) - 1] = amounts
            for row, punter in enumerate(punters):
                if punter.has_staked or self._seats[row + 1] == seat:
                    most[row] = least[row]
            self._limits = least, most

    def play(self) -> None:
        """Play runs until the bank has lost in every sample."""
        samples = len(self.capital)
        for run in range(1, _LONGEST_BANK + 1):
            stakes = self.stakes()
            going = round(samples * MATCH**run) if run < _LONGEST_BANK else 0
            self.lost = stakes[:, :going].copy()
            stakes[:, :going] *= -1
            self.chips[1:] += stakes
            paid = _total(stakes)
            self.chips[0] -= paid
            if not going:
                return
            self.chips, self.capital = self.chips[:, :going], self.capital[:going] - paid[:going]
            self._chases = [figures[:, :going] for figures in self._chases]
            self._limits = None

    def stakes(self) -> Array:
        """Every punter's stake in the next run."""
        purses = self.chips[1:]
        least, most = self._limits or (np.minimum(purses, self.position.minimum), purses)
        wishes, low, high = least.copy(), least.copy(), least.copy()
        teams = self._teams if self.banks_left <= FAR_OFF else []
        gaps = self._best(self.chips) - purses
        for habit, rows in self._habits:
            seats = Seats(self, gaps[rows], self.lost[rows])
            limits = least[rows], most[rows]
            wishes[rows] = low[rows] = high[rows] = _clamp(seats.wish(habit), *limits)
            if teams and seats.has_picked:
                # Good players know the range of such a stake, but not the stake.
                low[rows] = _clamp(seats.wish(habit, roll=0), *limits)
                high[rows] = _clamp(seats.wish(habit, roll=CAUTION), *limits)
        for number, team in enumerate(teams):
            chase = Chase(*self._chases[number])
            for rows in (later.rows for later in teams[number + 1 :]):
                high[rows] = _clamp(_percent(purses[rows], chase.dread), least[rows], most[rows])
            wish = self._chase(chase, team, wishes, least, low, high)
            wishes[team.rows] = _clamp(wish, least[team.rows], most[team.rows])
        return self._cover(wishes, least)

    def _best(self, chips: Array) -> Amount:
        """The most in any of these rows, or in the hands of someone who is sitting out."""
        return chips.max(axis=0, initial=self._idle_best)

    def _open(self, way: Way) -> Array:
        purse, minimum = self.chips[0], self.position.minimum
        least = (self.chips[1:] > 0).sum(axis=0, dtype=purse.dtype) * minimum
        lead = purse - self._best(self.chips[1:])
        if isinstance(way, Habit):
            wish = round_up((purse * way.capital_share).astype(purse.dtype), minimum)
            if way.guards_lead:
                wish[lead >= 0] = 0
        elif self.banks_left > FAR_OFF:
            wish = purse
        else:
            guard = self._by_stage([stage.guard for stage in way.stages])
            # Paying out the least bank costs its capital, and brings each rival a minimum.
            is_safe = lead - (least + minimum) >= _percent(self._average, guard)
            wish = np.where(is_safe, least, purse)
        return _clamp(wish, least, purse)

    def _chase(
        self, chase: Chase, team: Team, wishes: Array, least: Array, low: Array, high: Array
    ) -> Amount:
        """The stake that a win would turn into the lead, as the rule's figures adjust it.

        The punters before the team have staked their `wishes`. Those after it may stake from
        `low` to `high`.
        """
        banker, purses, mine = self.chips[0], self.chips[1:], self.chips[1:][team.rows]
        before, after = slice(team.first), slice(team.last + 1, None)
        margin, taken = chase.margin * self.position.minimum, _total(wishes[before])
        free = self.capital - taken - _total(least[after])

        # What a punter wins the banker loses, so half of that gap is enough, if the bank holds it.
        kept_back = banker - self.capital
        half_gap = (banker - taken - _total(low[after]) + margin - mine) // 2
        to_banker = np.maximum(half_gap, kept_back + margin - mine)

        # Other punters win in the same run, so the whole of that gap is needed.
        rival = surely = self._best(purses[before] + wishes[before])
        if len(purses[after]):
            # A large stake leaves those who stake later too little of the capital to follow.
            at_least = self._best(purses[after] + least[after])
            crowded_out = (at_least + mine + free) // 2
            surely = np.maximum(surely, at_least)
            expected = self._best(purses[after] + high[after])
            rival = np.maximum(surely, np.minimum(expected, crowded_out))
        to_rival = _percent(rival + margin - mine, chase.rivals)

        need = np.maximum(to_banker, to_rival) + 1
        is_worth_it = need > 1 + _percent(self._average, chase.slack)
        if self.banks_left == 1:
            # If no win would do now, wait while the others' losses fill the bank.
            is_worth_it &= mine + np.minimum(mine, free) >= np.maximum(kept_back, surely)
        return (need + _percent(self._average, chase.extra)) * is_worth_it

    def _cover(self, wishes: Array, least: Array) -> Array:
        """Each punter has the least set aside, and then takes from what is still uncovered."""
        wishes -= least
        set_aside = np.minimum(_running_total(least), self.capital)
        uncovered = self.capital - set_aside[-1]
        stakes: Array = set_aside + np.minimum(_running_total(wishes), uncovered)
        stakes[1:] -= stakes[:-1].copy()
        return stakes

    def _solvent_banks(self) -> Array:
        """The banks that remain in each sample, since whoever is broke will not hold one."""
        circuits, more = divmod(min(self.banks_left, FAR_OFF), len(self.chips))
        turns = column((circuits + (wait < more) for wait in self._waits), np.int8)
        banks: Array = ((self.chips > 0) * turns).sum(axis=0, dtype=np.int8)
        return banks

    def _chase_of(self, team: Team) -> Array:
        """The figures of the team's `Chase`, in each sample."""
        wait, stages = self._waits[team.first + 1], team.rule.stages
        if wait >= self.banks_left:
            return self._by_stage([stage.no_bank for stage in stages])
        if wait == (self.banks_left - 1) % len(self.chips):
            return self._by_stage([stage.last_banker for stage in stages])
        return self._by_stage([stage.next_bankers for stage in stages])

    def _by_stage(self, figures: Sequence[Any]) -> Array:
        """Takes what the rule says at each stage, and gives each sample what it says at its own."""
        return np.array(figures, self.chips.dtype).T.take(self._banks - 1, axis=-1, mode="clip")


class Seats:
    """The `Seat` that a habit sees, for all the punters who share that habit."""

    def __init__(self, bank: Bank, gap: Array, lost: Array) -> None:
        self.minimum, self.starting_purse = bank.position.minimum, bank.position.starting_purse
        self.last_circuit = bank.banks_left <= len(bank.chips)
        self.gap, self.lost, self.has_picked = gap, lost, False
        self._dice = bank.dice
        self._roll: Amount = None

    def wish(self, habit: Habit, roll: float | None = None) -> Amount:
        """The habit's stake if every pick rolls this, from 0 to 1, or else at random."""
        self._roll = roll
        return round_up(habit.stake(self), self.minimum)

    def pick(self, low: Amount, high: Amount) -> Amount:
        self.has_picked = True
        rows, samples, _candidates = self.gap.shape
        roll = self._dice.random_sample((rows, samples, 1)) if self._roll is None else self._roll
        return low + np.asarray((high - low + 1) * roll).astype(self.gap.dtype)


def column(amounts: Iterable[int], dtype: Any) -> Array:
    """One amount for each row, the same in every sample."""
    return np.fromiter(amounts, dtype).reshape(-1, 1, 1)


def _groups(punters: Sequence[Way]) -> tuple[list[tuple[Habit, Rows]], list[Team]]:
    """The rows of each habit, and the teams of good players."""
    habits: dict[Habit, list[int]] = {}
    rules: dict[int, Rule] = {}
    for row, way in enumerate(punters):
        if isinstance(way, Habit):
            habits.setdefault(way, []).append(row)
        else:
            rules[row] = way
    good, size = list(rules), ceil(len(rules) / _MOST_TEAMS) or 1
    members = (good[at : at + size] for at in range(0, len(good), size))
    teams = [Team(rules[rows[0]], _rows(rows), rows[0], rows[-1]) for rows in members]
    return [(habit, _rows(rows)) for habit, rows in habits.items()], teams


def _rows(rows: list[int]) -> Rows:
    """A slice where it can be, since NumPy then copies nothing."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows


def _percent(amount: Amount, percentage: Amount) -> Amount:
    return amount * percentage // 100


def _clamp(wish: Amount, least: Array, most: Array) -> Array:
    clamped: Array = np.minimum(np.maximum(wish, least), most)
    return clamped


def _total(amounts: Array) -> Amount:
    return amounts.sum(axis=0, dtype=amounts.dtype)


def _running_total(amounts: Array) -> Array:
    """Sums down the rows, in place. NumPy's own is slow where the rows are few and long."""
    if len(amounts) > _MANY_ROWS:
        return np.cumsum(amounts, axis=0, out=amounts)
    for row in range(1, len(amounts)):
        amounts[row] += amounts[row - 1]
    return amounts
