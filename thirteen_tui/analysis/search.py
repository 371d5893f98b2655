"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.bank import MATCH, Array
from thirteen_tui.analysis.plans import Plan, plan_for
from thirteen_tui.analysis.playouts import PlayOut, horizon, samples_within
from thirteen_tui.analysis.position import Position
from thirteen_tui.bots.habits import round_up

_SURVEYING, _CHOOSING, _MEASURING = range(3)
"""Independent draws of luck. The best of many estimates flatters itself, so it is measured anew."""
_WORK = 130_000
"""Seats times samples times candidates times banks, for one look."""
_SEARCHED = 6
"""With more banks left than this, a search gains too little to be told from noise."""
_CROWD, _LAST_CROWD = 40, 100
"""Seats times banks, before the last bank and in it. Past these, the first aim alone chooses."""
_STEPS = 8
_FINALISTS = 3
_AS_GOOD = 0.01
"""Times the spread of one game's result: half a point at even odds, and less toward either end."""
_GAIN = 0.05
"""What searching every amount adds to the odds of following a plan, in each bank but the last.
It is the one fitted figure, and is taken from the exact solutions for three seats."""
_REMEMBERED = 512
"""Positions. A table asks about the same one after every card."""


class Outcomes(NamedTuple):
    """Shares of first place by seat and candidate, for each way that the next run can end."""

    if_paid: Array
    if_matched: Array

    def chances(self, survival: float) -> Array:
        return survival * self.if_paid + (1 - survival) * self.if_matched


def chances(
    position: Position, survival: float, seat: int | None = None, amount: int = 0
) -> list[float]:
    """By seat, and then for those sitting out, given the punters' chance in the next run.

    With a seat, they are the chances once that seat has staked the amount.
    """
    shares = _with_gain(position, _measure(position, seat, amount).chances(survival))
    return [float(share) for share in shares[:, 0]]


def noise(position: Position) -> float:
    """Two and a half times the largest standard error of a measured chance."""
    return 2.5 * sqrt(0.25 / _samples(position))


def chances_after(
    position: Position, survival: float, seat: int, amounts: Sequence[int], draw: int = _MEASURING
) -> dict[int, float]:
    """That seat's chance after each of the amounts."""
    outcomes = _outcomes(position, plan_for(position.before_stakes()), seat, amounts, draw)
    shares = _with_gain(position, outcomes.chances(survival))
    return dict(zip(amounts, shares[seat].tolist(), strict=True))


@lru_cache(_REMEMBERED)
def choose(position: Position, survival: float, seat: int, least: int, most: int) -> int:
    """The whole range gets a look, and the most promising amounts get a second."""

    def look(draw: int, wishes: Iterable[int]) -> dict[int, float]:
        amounts = sorted({max(least, min(wish, most)) for wish in wishes})
        return chances_after(position, survival, seat, amounts, draw)

    aimed = by_aim(position, seat)[seat]
    seats, banks = len(position.players), position.banks_left
    if banks > _SEARCHED or seats * banks > (_CROWD if banks > 1 else _LAST_CROWD):
        return max(least, min(aimed[0], most))
    # The steps are closer together at the low end.
    spread = [least + (most - least) * step**2 // _STEPS**2 for step in range(_STEPS + 1)]
    survey = look(_SURVEYING, [*aimed, aimed[0] - 1, *spread])
    finalists = sorted(survey, key=lambda amount: -survey[amount])[:_FINALISTS]
    step = round_up((finalists[0] - least) // 16 + 1, position.minimum)
    return _safest(
        look(
            _CHOOSING,
            [least, _safest(survey), *finalists, finalists[0] - step, finalists[0] + step],
        )
    )


def by_aim(position: Position, seat: int = 0) -> dict[int, list[int]]:
    """By seat, the capital or the stake that follows from each aim that is open to `seat`.

    The others follow their first aim, and so does that seat in the first of the amounts.
    """
    plan = Plan(position)
    options = plan.options(0, seat)

    def strategy(number: int, chips: Array, each: int) -> Array:
        return options[:, None] if each == seat else plan.aim(number, chips, each)

    bank = PlayOut(position, strategy, np.random.RandomState(0), 1, options.shape[1]).open_bank()
    amounts = [*bank.capital.tolist(), *bank.stakes()[:, 0].tolist()]
    return dict(zip(bank.seats, amounts, strict=True))


def _safest(chances: dict[int, float]) -> int:
    """The lowest of the amounts that are as good as the best."""
    best = max(chances.values())
    good_enough = best - _AS_GOOD * sqrt(max(0, best * (1 - best)))
    return min(amount for amount, chance in chances.items() if chance >= good_enough)


@lru_cache(_REMEMBERED)
def _measure(position: Position, seat: int | None, amount: int) -> Outcomes:
    """A plan for the last bank is quickly made, so there it is made again for the stakes."""
    planned = position.before_stakes() if position.banks_left > 1 else position.staked(seat, amount)
    return _outcomes(position, plan_for(planned), seat, [amount], _MEASURING)


def _outcomes(
    position: Position, plan: Plan, seat: int | None, amounts: Sequence[int], draw: int
) -> Outcomes:
    dice = np.random.RandomState(draw)  # NumPy promises that this generator will never change.
    samples = _samples(position, len(amounts) * (2 if draw == _SURVEYING else 1))
    games = PlayOut(position, plan.aim, dice, samples, len(amounts))
    games.play_bank(seat, amounts)
    shares = games.finish()
    matched = round(samples * MATCH)
    return Outcomes(
        if_paid=shares[:, matched:].mean(axis=1, dtype=float),
        if_matched=shares[:, :matched].mean(axis=1, dtype=float),
    )


def _with_gain(position: Position, shares: Array) -> Array:
    """Raises the odds of good players. In a duel a plan is as good as a search, so it does not."""
    odds = np.ones((len(shares), 1))
    if len(position.players) > 2:
        odds[position.good_seats] += _GAIN * (min(position.banks_left, _SEARCHED) - 1)
    raised: Array = shares * odds / (shares * odds).sum(axis=0)
    return raised


def _samples(position: Position, candidates: int = 1) -> int:
    return samples_within(_WORK // (len(position.players) * candidates * horizon(position)))
