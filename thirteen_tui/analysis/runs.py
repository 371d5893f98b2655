"""Working out one bank run by run, for all of its good players at once.

A bank has one future: a match, a match and so on, until it pays. Going forwards, the good players
try their amounts in turn in each position that a run may start from, and the positions that a match
leaves are gathered for the next run. Going backwards, and from the last to decide to the first,
each then keeps the aim that is best for them, counting the replies and the runs after it. What a
payout is worth is found by playing out the later banks.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import Aim, fine_aims, good_enough
from thirteen_tui.analysis.arrays import Array
from thirteen_tui.analysis.bank import MATCH, SampledBank, Strategy
from thirteen_tui.analysis.grid import Grid, points
from thirteen_tui.analysis.playouts import PlayOut, weigh_every_length
from thirteen_tui.analysis.position import Position

_DRAW = 4
"""The random seed that runs are worked out with. No amount is chosen or measured with it."""
_RUNS = 8
"""How many runs are worked out. One bank in 35 goes on longer."""
_SAMPLES = 31
"""How many times each line is tried where a habit is random."""
_LINES = {1: 45_000, 2: 16_000, 3: 8_000}
"""About the most lines that are tried over all of the runs, at three seats, by the banks left.

More seats make each of them dearer, and get fewer.
"""
_LINES_WITHOUT_ROLLS = {1: 60_000, 2: 45_000, 3: 20_000}
"""The same where no habit is random, so that each line is tried only once."""
_SHARE_OF_BUDGET = 0.4
"""How much one run may take of what is left, so that the likelier runs get the finer grids."""
_PROBES = 8
"""How many of a run's positions are looked at, to see how many lines each of them will have."""


class AimByChips(NamedTuple):
    """The good players' aims in one run, which depend on everyone's chips as it starts."""

    grid: Grid
    aims: Mapping[int, Array]
    """For the row of each who decides, the figures of each square's aim, as columns."""


class FirstRun(NamedTuple):
    """What was found for the first run of a bank that can open in only one way."""

    amounts: list[int]
    """The capital and then every stake, by row, if the good players give their best."""
    chances: dict[int, dict[int, float]]
    """For the row of each who decides, roughly the chance that each amount gives them, if those
    before have given their best."""


class _Lines(NamedTuple):
    """The lines of one run: the ways in which its good players may all give their amounts.

    Each array has the lines along its last axis, in order of position and then of each amount.
    """

    turns: Array
    """For each who decides, a number that lines share if they are the same until that player's
    turn. For the first, it is the index of the position."""
    aims: Array
    """For each who decides, the figures of the aim that gave the amount."""
    amounts: Array
    """The capital and every stake, by row."""

    def take(self, indices: Array) -> "_Lines":
        return _Lines(*(each.take(indices, axis=-1) for each in self))


class _Run(NamedTuple):
    """The lines that were tried in one run, and where each of them leads."""

    grid: Grid
    deciders: list[int]
    lines: _Lines
    if_paid: Array
    """The chance of each of the bank's good players, in turn, if it pays this run."""
    if_matched: Array
    """The points that a match leaves, for each sample."""


def work_out_runs(
    position: Position, number: int, openings: Array, later: Strategy, effort: float = 1
) -> tuple[list[AimByChips], FirstRun]:
    """The aims for each run of that bank, and what was found for the first.

    The bank opens with one of the `openings`, which are everyone's chips by seat and sample. The
    `effort` is the share of the usual budget that is spent.
    """
    plan: list[AimByChips] = []
    chances = np.zeros(0)
    for run in reversed(list(_explore(position, number, openings, later, effort))):
        if_matched = chances[:, plan[0].grid.find(run.if_matched)].mean(axis=1) if plan else 0
        worth = (1 - MATCH) * run.if_paid + MATCH * if_matched
        best, first = _choose_in_turn(run, worth[-len(run.deciders) :], position.has_rivals)
        chances, aims = worth[:, best], run.lines.aims[..., best]
        plan.insert(0, AimByChips(run.grid, dict(zip(run.deciders, aims, strict=True))))
    return plan, first


def _choose_in_turn(run: _Run, worth: Array, has_rivals: bool) -> tuple[Array, FirstRun]:
    """The index of the line that is played in each square, and the choices in the first square.

    Each player chooses among the lines that the later ones would go on with. Among rivals that is
    the lowest amount that is good enough, as it will be at the table.
    """
    turns, amounts = run.lines.turns, run.lines.amounts
    left, options = np.arange(worth.shape[1]), {}
    for index in reversed(range(len(run.deciders))):
        options[index] = left
        left = left[_best_of_each(turns[index, left], worth[index, left], or_as_good=has_rivals)]
    first = FirstRun(amounts[:, left[0]].tolist(), {})
    for index, row in enumerate(run.deciders):
        own = np.extract(turns[index, options[index]] == turns[index, left[0]], options[index])
        chances = zip(amounts[row, own].tolist(), worth[index, own].tolist(), strict=True)
        first.chances[row] = dict(chances)
    return left, first


def _explore(
    position: Position, number: int, openings: Array, later: Strategy, effort: float
) -> Iterator[_Run]:
    """For each run in turn, the positions that it may start from and the lines tried in them."""
    games = PlayOut(position, later, np.random.RandomState(_DRAW), openings.shape[1])
    games.skip_to(number, openings)
    bank, aims = games.open_bank(), fine_aims(position, number)
    good, samples = bank.deciders, _SAMPLES if position.has_rolls else 1
    budget = effort * (_LINES if position.has_rolls else _LINES_WITHOUT_ROLLS)[bank.banks_left]
    budget *= (3 / max(3, len(position.players))) ** 2
    # For each position reached: its place in the bank, and the chance gained on the way to it.
    reached, places, gained = (
        points(bank),
        np.arange(bank.capital.size),
        np.zeros(bank.capital.size),
    )
    for run in range(_RUNS):
        probes, deciders = places[:: 1 + len(places) // _PROBES], bank.deciders
        lines_each = _lines(bank, probes, aims).turns.shape[1] / len(probes)
        grid = Grid.over(reached, budget * _SHARE_OF_BUDGET / lines_each)
        # The position that was reached by the best play stands for the rest of its square.
        chosen = _best_of_each(grid.find(reached).ravel(), gained)
        places, gained = places[chosen], gained[chosen]

        lines = _lines(bank, places, aims)
        # The probes only estimate. A run that overspends must not leave the later ones nothing.
        budget -= min(lines.turns.shape[1], budget * _SHARE_OF_BUDGET)
        bank = bank.branch(places[lines.turns[0]], samples, lines.aims)
        if_paid = _play_run(bank, later)[good]
        # A lone player may ask about any stake that can be made now, so all of those are kept.
        keeps_all = len(good) == 1 and not (run or number)
        kept = np.arange(if_paid.shape[1]) if keeps_all else _worth_their_cost(lines, if_paid[-1])
        lines, if_paid, reached = lines.take(kept), if_paid[:, kept], points(bank).take(kept, 2)
        if len(good) == bank.banks_left == 1:  # Under half of the average is as bad as nothing.
            reached *= 2 * reached[1] * len(bank.chips) >= position.total
        yield _Run(grid, deciders, lines, if_paid, reached)

        places = np.arange(bank.capital.size).reshape(samples, -1)[:, kept].ravel()
        gain = MATCH**run * (1 - MATCH) * if_paid.sum(axis=0)
        gained = np.tile(gained[lines.turns[0]] + gain, samples)


def _lines(bank: SampledBank, places: Array, aims: Mapping[int, Array]) -> _Lines:
    """The lines that the good players' aims give in those positions.

    Of a player's aims that give the same amount, the first is taken.
    """
    none = np.zeros((0, len(places)), bank.chips.dtype)
    lines = _Lines(none, none.reshape(0, len(Aim._fields), len(places)), none)
    for row in bank.deciders:
        turn, aim = np.indices((len(places), aims[row].shape[1])).reshape(2, -1)
        tried = np.concatenate([lines.aims[..., turn], aims[row][None, :, aim]])
        branch = bank.branch(places[turn], 1, tried)
        amounts = np.vstack([branch.capital, branch.stakes()[:, 0]])
        distinct = np.unique(turn * (int(amounts.max()) + 1) + amounts[row], return_index=True)[1]
        lines = _Lines(np.vstack([lines.turns[:, turn], turn]), tried, amounts).take(distinct)
        places = places[turn[distinct]]
    return lines


def _play_run(bank: SampledBank, later: Strategy) -> Array:
    """Let the bank win a run, and give the chance that each row would have had if it had paid."""
    position, paid = bank.position, bank.play_match()
    if position.has_rolls:
        rest = PlayOut(position, later, bank.dice, *bank.capital.shape)
        rest.skip_to(bank.number + 1, paid)
        shares = rest.finish()
    else:
        shares = weigh_every_length(position, later, bank.dice, bank.number + 1, paid)
    chances: Array = shares[bank.seats].mean(axis=1)
    return chances


def _worth_their_cost(lines: _Lines, if_paid: Array) -> Array:
    """The indices of the lines in which the last punter's win is worth more than with any lower
    stake."""
    return np.unique(np.maximum.accumulate(2 * lines.turns[-1] + if_paid), return_index=True)[1]


def _best_of_each(groups: Array, chances: Array, *, or_as_good: bool = False) -> Array:
    """The index of the first chance in each group that is its best, or if need be as good.

    Groups count up from 0.
    """
    best, first = np.zeros(groups.max() + 1), np.full(groups.max() + 1, len(groups))
    np.maximum.at(best, groups, chances)
    found = np.flatnonzero(chances >= (good_enough(best) if or_as_good else best)[groups])
    np.minimum.at(first, groups[found], found)
    return first
