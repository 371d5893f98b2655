"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt

import numpy as np

from thirteen_tui.analysis.bank import Array
from thirteen_tui.analysis.playouts import LATTICES, Outcomes, by_rule, horizon, play_out
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.rule import AMONG_BOTS, EXACT, Rule, Stage

_SURVEYING, _CHOOSING, _MEASURING = range(3)
"""Independent draws of luck. The best of many estimates flatters itself, so it is measured anew."""
_WORK = 130_000
"""Seats times samples times candidates times banks, for one look."""
_CROWD, _LAST_CROWD = 40, 100
"""Seats times banks, before the last bank and in it. Past these, the rule alone chooses."""
_STEPS = 12
_FINALISTS = 3
_AS_GOOD = 0.01
"""Times the spread of one game's result: half a point at even odds, and less toward either end."""
_REMEMBERED = 512
"""Positions. A table asks about the same one after every card."""


def chances(position: Position, survival: float) -> list[float]:
    """By seat, and then for those sitting out, given the punters' chance in the next run."""
    shares: list[float] = _with_search(position, _measure(position).chances(survival))[
        :, 0
    ].tolist()
    return shares


def noise(position: Position) -> float:
    """Two and a half times the largest standard error of a measured chance."""
    return 2.5 * sqrt(0.25 / _samples(position))


def chances_after(
    position: Position, survival: float, seat: int, amounts: Sequence[int], draw: int = _MEASURING
) -> dict[int, float]:
    """That seat's chance after each of the amounts."""
    outcomes = play_out(position, _samples(position, len(amounts)), draw, seat, amounts)
    shares = _with_search(position, outcomes.chances(survival))
    return dict(zip(amounts, shares[seat].tolist(), strict=True))


@lru_cache(_REMEMBERED)
def choose(position: Position, survival: float, seat: int, least: int, most: int) -> int:
    """The whole range gets a look, and the most promising amounts get a second."""

    def look(draw: int, wishes: Iterable[int]) -> dict[int, float]:
        amounts = sorted({max(least, min(wish, most)) for wish in wishes})
        return chances_after(position, survival, seat, amounts, draw)

    ruled = max(least, min(by_rule(position)[seat], most))
    way = position.players[seat].way
    rule = way if isinstance(way, Rule) else AMONG_BOTS
    seats, banks = len(position.players), position.banks_left
    if banks > rule.searched or seats * banks > (_CROWD if banks > 1 else _LAST_CROWD):
        return ruled
    # The steps are closer together at the low end.
    spread = [least + (most - least) * step**2 // _STEPS**2 for step in range(_STEPS + 1)]
    survey = look(_SURVEYING, [ruled, *spread, *_to_lead(position, seat)])
    finalists = sorted(survey, key=lambda amount: -survey[amount])[:_FINALISTS]
    step_down = (finalists[0] - least) // 8
    return _safest(
        look(_CHOOSING, [least, ruled, _safest(survey), *finalists, finalists[0] - step_down])
    )


def _safest(chances: dict[int, float]) -> int:
    """The lowest of the amounts that are as good as the best."""
    best = max(chances.values())
    good_enough = best - _AS_GOOD * sqrt(max(0, best * (1 - best)))
    return min(amount for amount, chance in chances.items() if chance >= good_enough)


def _to_lead(position: Position, seat: int) -> list[int]:
    """The stakes that would just pass the banker, or everyone, and those that would only tie."""
    if not seat:
        return []
    stakes = []
    for rivals, dread in ((0, 0), (100, 0), (100, 100)):
        chase = EXACT._replace(rivals=rivals, dread=dread)
        rule = AMONG_BOTS._replace(stages=(Stage(chase, chase, chase, guard=0),))
        stakes.append(by_rule(position.with_way(seat, rule))[seat])
    return [*stakes, stakes[1] - 1]


@lru_cache(_REMEMBERED)
def _measure(position: Position) -> Outcomes:
    return play_out(position, _samples(position), _MEASURING)


def _with_search(position: Position, shares: Array) -> Array:
    """Raises the odds of good players, who will search, and so do better than in the play-outs."""
    edges = np.ones((len(shares), 1))
    for seat, player in enumerate(position.players):
        if isinstance(rule := player.way, Rule):
            edges[seat] += rule.gain * (min(position.banks_left, rule.searched) - 1)
    raised: Array = shares * edges / (shares * edges).sum(axis=0)
    return raised


def _samples(position: Position, candidates: int = 1) -> int:
    affordable = _WORK // (len(position.players) * candidates * horizon(position))
    return max((size for size in LATTICES if size <= affordable), default=min(LATTICES))
