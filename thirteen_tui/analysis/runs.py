"""Working out one bank run by run, for a punter whose fellow punters all play by habit.

A bank has one future: a match, a match and so on, until it pays. Going forwards, every stake is
tried in each position that a run may start from, and the positions that a match leaves are gathered
for the next run. Going backwards, each position then keeps the aim that is best, counting the runs
after it. What a payout is worth is found by playing out the later banks.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import fine_aims
from thirteen_tui.analysis.arrays import Array
from thirteen_tui.analysis.bank import MATCH, SampledBank, Strategy
from thirteen_tui.analysis.playouts import PlayOut
from thirteen_tui.analysis.position import Position

_DRAW = 4
"""The random seed that runs are worked out with. No amount is chosen or measured with it."""
_RUNS = 8
"""How many runs are worked out. One bank in 35 goes on longer."""
_POSITIONS = {1: 1500, 2: 750, 3: 550}
"""The most positions that are kept over all of the runs, at three seats, by the banks left.

More seats make each of them dearer, and get fewer.
"""
_SHARE_OF_BUDGET = 0.4
"""How much one run may take of what is left, so that the likelier runs get the finer grids."""
_SAMPLES = {1: 31, 2: 17, 3: 31}
"""How many times each stake is tried in each position, by the banks left."""
_SIDE = 2**31
"""More squares than any side of a grid has."""


class Grid(NamedTuple):
    """Positions gathered into squares, by the punter's chips and those of the richest other punter.

    The positions in one square count as one. Where they are few, each has a square to itself.
    """

    width: int
    squares: Array
    """The numbers of the squares that hold a position, in order."""

    @classmethod
    def over(cls, chips: Array, most: float) -> "Grid":
        """About the finest grid in which these positions fill no more than so many squares."""
        finest, scale, most = 1 + int(chips.sum(axis=0).max()) // _SIDE, 1, max(most, 1)
        own, rival = np.divmod(np.unique(_square(chips, finest)), _SIDE)
        while len(squares := np.unique(own // scale * _SIDE + rival // scale)) > most:
            scale = int(1.1 * scale * sqrt(len(squares) / most)) + 1
        return cls(finest * scale, squares)

    def find(self, chips: Array) -> Array:
        """The index of each position's square. For an empty one, that of the nearest below."""
        return np.maximum(self.squares.searchsorted(_square(chips, self.width), "right") - 1, 0)


class AimByChips(NamedTuple):
    """The punter's aim in one run, which depends on everyone's chips as it starts."""

    grid: Grid
    aims: Array
    """The figures of each square's aim, as columns."""


class _Stakes(NamedTuple):
    """The stakes that were tried in one run. Each array has a column for each of them."""

    square: Array
    """The index of the square in which the stake was tried."""
    amount: Array
    aim: Array
    """The figures of the aim that gave the stake."""
    if_paid: Array
    """The punter's chance if the bank pays this run."""
    if_matched: Array
    """Everyone's chips after a match, by row and sample."""


def work_out_runs(
    position: Position, number: int, openings: Array, later: Strategy
) -> tuple[list[AimByChips], dict[int, float]]:
    """The aims for each run of that bank, and the chance that each stake gives in the first run.

    The bank opens with one of the `openings`, which are everyone's chips by seat and sample.
    """
    plan: list[AimByChips] = []
    chances = np.zeros(0)
    for grid, stakes in reversed(list(_explore(position, number, openings, later))):
        if_matched = chances[plan[0].grid.find(stakes.if_matched)].mean(axis=0) if plan else 0
        worth = (1 - MATCH) * stakes.if_paid + MATCH * if_matched
        best = _best_of_each(stakes.square, worth)
        chances = worth[best]
        plan.insert(0, AimByChips(grid, stakes.aim[:, best]))
    return plan, dict(zip(stakes.amount.tolist(), worth.tolist(), strict=True))


def _explore(
    position: Position, number: int, openings: Array, later: Strategy
) -> Iterator[tuple[Grid, _Stakes]]:
    """For each run in turn, the positions that it may start from and the stakes tried in them."""
    banks_left, dice = position.banks_left - number, np.random.RandomState(_DRAW)
    budget = _POSITIONS[banks_left] * (3 / max(3, len(position.players))) ** 2
    samples = _SAMPLES[banks_left]
    games = PlayOut(position, later, dice, openings.shape[1])
    games.skip_to(number, openings)
    bank, aims = games.open_bank(), fine_aims(position, number)
    # For each position reached: its place in the bank, and the chance gained on the way to it.
    chips, places, gained = bank.chips, np.arange(bank.capital.size), np.zeros(bank.capital.size)
    for run in range(_RUNS):
        grid = Grid.over(chips, budget * _SHARE_OF_BUDGET)
        budget -= len(grid.squares)
        # The position in which the punter is best off stands for the rest of its square.
        chosen = _best_of_each(grid.find(chips).ravel(), gained + chips[1].ravel() / position.total)
        places, gained = places[chosen], gained[chosen]

        square, amount, aim = _distinct_stakes(bank, places, aims)
        bank = bank.branch(places[square], samples)
        bank.answer(bank.seats[1], amount)
        if_paid = _play_run(bank, later)
        # Any stake that can be made now may be asked about, so all of those are kept.
        kept = _worth_their_cost(square, if_paid) if run or number else np.arange(len(square))
        chips = bank.chips.take(kept, axis=2)
        if banks_left == 1:  # With under half of the average, the punter may as well have nothing.
            chips *= 2 * chips[1] * len(chips) >= position.total
        yield grid, _Stakes(square[kept], amount[kept], aim[:, kept], if_paid[kept], chips)

        places = np.arange(bank.capital.size).reshape(samples, -1)[:, kept].ravel()
        gained = np.tile((gained[square] + MATCH**run * if_paid)[kept], samples)


def _distinct_stakes(bank: SampledBank, places: Array, aims: Array) -> tuple[Array, Array, Array]:
    """The stakes that the aims give in those positions: in which each is, its amount and its aim.

    They are in order of position and then of amount. Of aims that agree, the first is taken.
    """
    place, aim = np.indices((len(places), aims.shape[1])).reshape(2, -1)
    amount = bank.branch(places[place], 1, aims[:, None, aim]).stakes()[0, 0]
    first = np.unique(place * (int(amount.max()) + 1) + amount, return_index=True)[1]
    return place[first], amount[first], aims[:, aim[first]]


def _play_run(bank: SampledBank, later: Strategy) -> Array:
    """Let the bank win a run, and give the chance that the punter would have had if it had paid."""
    before, (samples, candidates) = bank.chips.copy(), bank.capital.shape
    bank.play_run(matched=samples)
    paid = before + (before - bank.chips)
    rest = PlayOut(bank.position, later, bank.dice, samples, candidates)
    rest.skip_to(bank.number + 1, paid[np.argsort(bank.seats)])
    chances: Array = rest.finish()[bank.seats[1]].mean(axis=0)
    return chances


def _worth_their_cost(square: Array, if_paid: Array) -> Array:
    """The indices of the stakes whose win is worth more than any lower one's in its square."""
    return np.unique(np.maximum.accumulate(2 * square + if_paid), return_index=True)[1]


def _square(chips: Array, width: int) -> Array:
    own, rival = chips[1].astype(np.int64), chips[2:].max(axis=0, initial=0)
    square: Array = own // width * _SIDE + rival // width
    return square


def _best_of_each(groups: Array, worth: Array) -> Array:
    """The index of the first item that is worth most in each group. Groups count up from 0."""
    most, first = np.zeros(groups.max() + 1), np.full(groups.max() + 1, len(groups))
    np.maximum.at(most, groups, worth)
    best = np.flatnonzero(worth == most[groups])
    np.minimum.at(first, groups[best], best)
    return first
