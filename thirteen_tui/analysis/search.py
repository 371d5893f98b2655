"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from thirteen_tui.analysis.bank import Array
from thirteen_tui.analysis.playouts import LATTICES, Luck, Playouts
from thirteen_tui.analysis.prospects import prospect
from thirteen_tui.analysis.rule import AMONG_BOTS
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question

_SURVEYING, _CHOOSING, _MEASURING = range(3)
"""Independent draws of luck. The best of many estimates flatters itself, so it is measured anew."""
_WORK = 300_000
"""Seats times samples times candidates times banks, for one look. A crowd is measured with more."""
_FURTHEST = 32
"""The most banks that are played out."""
_SEARCHED = 6
"""With more banks left than this, a search gains too little on the rule to be told from noise."""
_SEARCHED_AMONG_EQUALS = 3
"""Good players are only guessed at, and a longer search would play against the guess, not them."""
_SEARCHED_CLOSELY = 3
_SEARCH_GAIN = 0.04
"""What searching adds to the odds of first place, for each searched bank before the last."""
_CROWD = 100
"""With more punters than this, fewer amounts are tried."""


def chances(game: Game) -> dict[str, float]:
    playouts = Playouts(game)
    means = _means(playouts, _look(playouts, _MEASURING, "", (0,)))
    return {player: means[player].item() if player in means else 0.0 for player in game.purses}


def measure(game: Game, player: str, amounts: Sequence[int]) -> list[tuple[float, float]]:
    """The chance after each amount, and the standard error of its difference from the first."""
    playouts = Playouts(game)
    shares = _look(playouts, _MEASURING, player, amounts)
    means, errors = _means(playouts, shares)[player], _errors(shares[player])
    return list(zip(means.tolist(), errors.tolist(), strict=True))


def choose(game: Game, question: Question) -> int:
    """The whole range gets a look. Near the end, the most promising amounts get a second."""
    playouts, me = Playouts(game), question.player
    by_rule = question.clamp(playouts.by_rule()[me])
    if playouts.banks > _searched(playouts):
        return by_rule

    def ranked(draw: int, wishes: Iterable[int]) -> list[int]:
        amounts = list(dict.fromkeys(map(question.clamp, [by_rule, *wishes])))
        shares = _look(playouts, draw, me, amounts)[me]
        # An amount must be clearly better than the rule's, which comes first, to displace it.
        merits = shares.mean(axis=0, dtype=float) - _errors(shares) / 2
        return [amounts[at] for at in np.argsort(-merits, kind="stable")]

    if playouts.banks > _SEARCHED_CLOSELY:
        return ranked(_CHOOSING, _spread(question, 5))[0]
    steps = 36 if len(game.punters) <= _CROWD else 12
    spread = _spread(question, steps // playouts.banks)
    leaders = ranked(_SURVEYING, [*_to_lead(game, question), *spread])[:3]
    nearby = (leaders[0] - question.least) // 6
    return ranked(_CHOOSING, [*leaders, leaders[0] - nearby, leaders[0] + nearby])[0]


def _to_lead(game: Game, question: Question) -> list[int]:
    """The least stake that a win would turn into the lead, and one chip less, which may tie."""
    if question.phase is not Phase.STAKES or len(game.punters) > _CROWD:
        return []
    amounts = range(question.least, question.most + 1)
    at = bisect_left(amounts, True, key=lambda amount: prospect(game, question, amount).win.leads)
    return [question.least + at, question.least + at - 1]


def _spread(question: Question, steps: int) -> list[int]:
    """Over the whole range, and closer together at its low end."""
    width = question.most - question.least
    return [question.least + width * step**2 // steps**2 for step in range(steps + 1)]


def _look(playouts: Playouts, draw: int, player: str, amounts: Sequence[int]) -> dict[str, Array]:
    seats = len(playouts.players)
    horizon = min(playouts.banks, _FURTHEST, max(2, 8000 // seats))
    work = _WORK * (min(4, 1 + seats // 12) if draw == _MEASURING else 1)
    affordable = work // (seats * len(amounts) * horizon)
    samples = max((size for size in LATTICES if size <= affordable), default=min(LATTICES))
    return playouts.shares(Luck(samples, draw), horizon, player, amounts)


def _searched(playouts: Playouts) -> int:
    return _SEARCHED if playouts.rule is AMONG_BOTS else _SEARCHED_AMONG_EQUALS


def _means(playouts: Playouts, shares: dict[str, Array]) -> dict[str, Array]:
    """By player and amount. Good players will search, and so do better than in the play-outs."""
    edge = 1 + _SEARCH_GAIN * (min(playouts.banks, _searched(playouts)) - 1)
    means = {
        player: share.mean(axis=0, dtype=float) * (1 if habit_of(playouts.game, player) else edge)
        for player, share in shares.items()
    }
    total = sum(means.values())
    return {player: mean / total for player, mean in means.items()}


def _errors(shares: Array) -> Array:
    """The standard error of each candidate's difference from the first."""
    errors: Array = (shares - shares[:, :1]).std(axis=0, dtype=float) / len(shares) ** 0.5
    return errors
