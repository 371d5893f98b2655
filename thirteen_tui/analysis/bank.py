"""One turn at the bank, played in many samples at once.

Chips are an array of seats by samples by candidates. Row 0 is the banker, and the other rows go
left from there. A sample is one way for the cards to fall, and a candidate is one answer to the
question in hand, so every answer meets the same luck.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thirteen_tui.analysis.rule import FAR_OFF, Chase, Guard
from thirteen_tui.bots.habits import Amount, Habit, lost_stake, round_up
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.odds import no_match, survival

Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = slice | list[int]

_MATCH = 1 - float(no_match())
_LONGEST_BANK = 12
"""Runs. One bank in two hundred would go on longer, and is cut short."""
_TEAMS = 4
"""Good players stake in at most so many groups, each seeing the stakes of those before."""


class Setting(NamedTuple):
    """What stays the same from one bank to the next."""

    table: Table
    rule: Array
    """By figure and stage: each stage's two chases and its guard, one after another."""
    average: int
    """The chips of an average player."""
    idle_best: int
    """The most that anyone has who is sitting out."""


class Bank:
    """The samples in which the bank lasts longest come first, so those still going are a slice."""

    def __init__(
        self, setting: Setting, habits: Sequence[Habit | None], banks_left: int, chips: Array
    ) -> None:
        self.setting, self.banks_left, self.chips = setting, banks_left, chips
        self.punters = habits[1:]
        self._habits, self._teams = _groups(self.punters)
        self._ruled = None in habits and banks_left <= FAR_OFF
        self._figures = self._stage() if self._ruled else setting.rule[:, -1, None, None]
        self.lost: Array = np.zeros((len(chips) - 1, 1, 1), chips.dtype)
        self._match = _MATCH
        self._down: Array | None = None
        self._staked: list[int] = []
        self.capital = self._open(habits[0])

    def take_up(self, game: Game, player: str = "", amounts: Sequence[int] = (0,)) -> None:
        """Go on from where the real bank stands, once `player` has given each of the amounts."""
        self._match = 1 - float(survival(game))
        self.lost = column((lost_stake(game, each) for each in game.punters), self.chips.dtype)
        if player == game.banker:
            self.capital[:] = amounts
        elif game.capital:
            self.capital[:] = game.capital
            down = (game.stakes.get(each, game.set_aside.get(each, 0)) for each in game.punters)
            self._down = np.tile(column(down, self.chips.dtype), (1, *self.capital.shape))
            staked = {*game.stakes, player}
            self._staked = [row for row, punter in enumerate(game.punters) if punter in staked]
            if player:
                self._down[game.punters.index(player)] = amounts

    def play(self) -> None:
        """Until the bank has lost in every sample. The chips are moved in place."""
        lasting = self._match * len(self.capital)
        for run in range(1, _LONGEST_BANK + 1):
            stakes = self.stakes()
            going = round(lasting) if run < _LONGEST_BANK else 0
            self.lost = stakes[:, :going].copy()
            stakes[:, :going] *= -1
            self.chips[1:] += stakes
            paid = stakes.sum(axis=0, dtype=stakes.dtype)
            self.chips[0] -= paid
            if not going:
                return
            self.chips, self.capital = self.chips[:, :going], self.capital[:going] - paid[:going]
            self._figures, self._down, self._staked = self._figures[:, :going], None, []
            lasting *= _MATCH

    def stakes(self) -> Array:
        purses, minimum = self.chips[1:], self.setting.table.minimum
        least = np.minimum(purses, minimum) if self._down is None else self._down
        wishes = least.copy()

        def wish(rows: Rows, amount: Amount) -> None:
            wishes[rows] = np.maximum(np.minimum(amount, purses[rows]), least[rows])
            if self._staked:
                wishes[self._staked] = least[self._staked]

        for habit, rows in self._habits:
            wish(rows, round_up(habit.stake(Seats(self, rows)), minimum))
        for first, rows in self._teams if self._ruled else ():
            wish(rows, self._chase(first, rows, wishes))
        # Going left, each has the least set aside, and then takes from what is still uncovered.
        wishes -= least
        set_aside = np.minimum(_running_total(least), self.capital)
        stakes: Array = set_aside + np.minimum(_running_total(wishes), self.capital - set_aside[-1])
        stakes[1:] -= stakes[:-1].copy()
        return stakes

    def best(self) -> Amount:
        return self.chips.max(axis=0, initial=self.setting.idle_best)

    def solvent_banks(self) -> Amount:
        """The banks that remain in each sample, since whoever is broke will not hold one."""
        solvent = self.chips > 0
        circuits, more = divmod(min(self.banks_left, FAR_OFF), len(solvent))
        in_a_circuit = solvent.sum(axis=0, dtype=np.int16)
        return circuits * in_a_circuit + solvent[:more].sum(axis=0, dtype=np.int16)

    def _is_followed(self, row: int) -> bool:
        """Whether a good player stakes after this one."""
        return row < self._teams[-1][0]

    def _stage(self) -> Array:
        """The rule's figures in each sample."""
        rule, banks = self.setting.rule, self.solvent_banks()
        if banks.min() >= rule.shape[1]:
            return rule[:, -1, None, None]
        figures: Array = rule.take(banks - 1, axis=1, mode="clip")
        return figures

    def _open(self, habit: Habit | None) -> Array:
        purse, minimum = self.chips[0], self.setting.table.minimum
        if habit:
            wish = round_up((purse * habit.capital_share).astype(purse.dtype), minimum)
            if habit.guards_lead:
                wish *= purse < self.best()
        elif not self._ruled:
            wish = purse
        else:
            guard = Guard(*self._figures[-len(Guard._fields) :])
            lead = purse - self.chips[1:].max(axis=0, initial=self.setting.idle_best)
            safe = lead > guard.lead * self.setting.average >> 4
            wish = np.where(safe, lead * guard.share >> 4, purse)
        least = (self.chips[1:] > 0).sum(axis=0, dtype=purse.dtype) * minimum
        capital: Array = np.minimum(np.maximum(wish, least), purse)
        return capital

    def _chase(self, first: int, rows: Rows, wishes: Array) -> Amount:
        """Aims to pass the banker, and the other punters, who win in the same run."""
        size, average = len(Chase._fields), self.setting.average
        has_bank = first + 1 < self.banks_left
        chase = Chase(*self._figures[0 if has_bank else size :][:size])
        mine, least = self.chips[1:][rows], wishes[rows]
        best = (self.chips[1:] + wishes).max(axis=0, initial=self.setting.idle_best)
        if self._is_followed(first):
            best = np.maximum(best, self.best() + (average * chase.cover >> 4))
        to_punter = (best - mine) * (best > mine + least) * chase.rivals >> 4
        # What a punter wins the banker loses, so half of that gap is enough.
        to_banker = (self.chips[0] - wishes.sum(axis=0, dtype=wishes.dtype) + least - mine) >> 1
        need = np.maximum(to_punter, to_banker) + 1
        if self.banks_left == 1 and len(self.chips) == 2:
            # Play for a tie where the one chip more would leave too few for a second try.
            need -= (mine == 3 * need - 2) & (self.chips[0] == 5 * need - 4)
        wish = (need * chase.share + average * chase.margin) >> 4
        return wish * (need > 1 + (average * chase.slack >> 4))


class Seats:
    """The `Seat` that a habit sees, for all the punters who share that habit."""

    def __init__(self, bank: Bank, rows: Rows) -> None:
        self.table = bank.setting.table
        self.last_circuit = bank.banks_left <= len(bank.chips)
        self.bank, self._rows = bank, rows

    @property
    def gap(self) -> Amount:
        return self.bank.best() - self.bank.chips[1:][self._rows]

    @property
    def lost(self) -> Amount:
        return self.bank.lost[self._rows]

    def pick(self, low: Amount, high: Amount) -> Amount:
        """Multiples of the golden ratio, which spread evenly and are the same each time."""
        samples = len(self.bank.capital)
        rolls = ((np.arange(samples) + samples + self.bank.banks_left) * 0.618034 % 1)[:, None]
        return low + ((high - low + 1) * rolls).astype(self.bank.chips.dtype)


def column(amounts: Iterable[int], dtype: Any) -> Array:
    """One amount for each seat, the same in every sample."""
    return np.fromiter(amounts, dtype).reshape(-1, 1, 1)


def _groups(
    punters: Sequence[Habit | None],
) -> tuple[list[tuple[Habit, Rows]], list[tuple[int, Rows]]]:
    """The rows of each habit, and the rows of each team of good players with the first of them."""
    rows: dict[Habit | None, list[int]] = {}
    for row, habit in enumerate(punters):
        rows.setdefault(habit, []).append(row)
    good = rows.get(None, [])
    size = -(-len(good) // _TEAMS) or 1
    teams = [(good[at], _rows(good[at : at + size])) for at in range(0, len(good), size)]
    return [(habit, _rows(own)) for habit, own in rows.items() if habit], teams


def _rows(rows: list[int]) -> Rows:
    """A slice where it can be, since NumPy then copies nothing."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows


def _running_total(amounts: Array) -> Array:
    """Down the rows, in place. NumPy's own is slow where the rows are few and long."""
    if len(amounts) > 32:
        return np.cumsum(amounts, axis=0, out=amounts)
    for row in range(1, len(amounts)):
        amounts[row] += amounts[row - 1]
    return amounts
