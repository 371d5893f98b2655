"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from collections.abc import Sequence

import numpy as np

from thirteen_tui.analysis.bank import Array
from thirteen_tui.analysis.playouts import LATTICES, Luck, Playouts
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question

_CHOOSING, _CHECKING, _MEASURING = range(3)
"""Independent draws of luck. The best of many estimates flatters itself, so it is measured anew."""
_WORK = 400_000
"""Seats times samples times candidates times banks, for one look at a position."""


def chances(game: Game) -> dict[str, float]:
    shares = _look(Playouts(game), _MEASURING, "", (0,))
    return {
        player: float(shares[player].mean()) if player in shares else 0 for player in game.purses
    }


def measure(game: Game, question: Question, best: int, other: int) -> tuple[float, float, float]:
    """The chances after two amounts, and the standard error of their difference."""
    shares = _look(Playouts(game), _MEASURING, question.player, (best, other))[question.player]
    best_chance, chance = shares.mean(axis=0, dtype=float).tolist()
    return best_chance, chance, float(_errors(shares)[1])


def choose(game: Game, question: Question) -> int:
    """Many amounts get a quick look, and the most promising a longer one."""
    playouts, me = Playouts(game), question.player
    by_rule = question.clamp(playouts.by_rule()[me])
    amounts = _candidates(playouts, question, by_rule)
    for draw, kept in ((_CHOOSING, 4), (_CHECKING, 1)):
        if len(amounts) > kept:
            shares = _look(playouts, draw, me, amounts)[me]
            # An amount must be clearly better than the rule's, which comes first, to displace it.
            merits = shares.mean(axis=0, dtype=float) - 0.5 * _errors(shares)
            ranked = [amounts[at] for at in np.argsort(-merits, kind="stable")[:kept]]
            amounts = list(dict.fromkeys([by_rule, *ranked]))
    return ranked[0] if len(amounts) > 1 else by_rule


def _candidates(playouts: Playouts, question: Question, by_rule: int) -> list[int]:
    least, most = question.least, question.most
    steps = 16 if playouts.banks <= 2 else 7
    spread = [least + round((most - least) * (step / steps) ** 2) for step in range(steps + 1)]
    near = (
        [by_rule - 1, by_rule + 1] if playouts.banks == 1 and question.phase is Phase.STAKES else []
    )
    return list(dict.fromkeys(map(question.clamp, [by_rule, *spread, *near])))


def _look(playouts: Playouts, draw: int, player: str, amounts: Sequence[int]) -> dict[str, Array]:
    seats = len(playouts.players)
    horizon = min(playouts.banks, 32, max(2, 2000 // seats))
    affordable = _WORK // (seats * len(amounts) * horizon)
    samples = max((size for size in LATTICES if size <= affordable), default=min(LATTICES))
    return playouts.shares(Luck(samples, draw), horizon, player, amounts)


def _errors(shares: Array) -> Array:
    """The standard error of each candidate's difference from the first."""
    errors: Array = (shares - shares[:, :1]).std(axis=0, dtype=float) / len(shares) ** 0.5
    return errors
