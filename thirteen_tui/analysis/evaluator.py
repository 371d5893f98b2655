"""The one evaluator: each player's chance of finishing first, and the best amount to give.

It sees only the open table, and always gives the same answer for the same position.
"""

from typing import NamedTuple

from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.rules import apply, settlement

_LEAST_NOISE = 0.02
"""Play-outs assume how everyone goes on, so even an exact count is not trusted beyond this."""
_LOT_OUTCOMES = 4
_CURVE_STEPS = 60


class Advice(NamedTuple):
    """The best answer to a question beside the one offered. Both assume good play afterwards."""

    best: int
    best_chance: float
    offered: int
    chance: float
    noise: float
    """A smaller difference between the two chances means nothing."""

    @property
    def loss(self) -> float:
        return self.best_chance - self.chance

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.noise


def chances(game: Game) -> dict[str, float]:
    """A shared place counts as its share. With no circuit limit there are no chances."""
    if not game.table.circuits:
        return {}
    if game.winner:
        game = apply(game, settlement(game))
    if not game.banker:
        return _before_the_lot(game)
    if game.decided or not game.punters:
        leaders = game.leaders()
        return dict.fromkeys(game.purses, 0.0) | dict.fromkeys(leaders, 1 / len(leaders))
    from thirteen_tui.analysis import search

    return search.chances(game)


def best_amount(game: Game, question: Question) -> int:
    """For a stake or a capital. With no circuit limit, it plays as if the end were far off."""
    from thirteen_tui.analysis import search

    if question.least == question.most:
        return question.least
    if not game.table.circuits:
        return question.clamp(by_rule(game)[question.player])
    return search.choose(game, question)


def by_rule(game: Game) -> dict[str, int]:
    """The capital, or everyone's stake, by rule of thumb alone. It costs next to nothing."""
    from thirteen_tui.analysis.playouts import Playouts

    return Playouts(game).by_rule()


def advise(game: Game, question: Question, offered: int) -> Advice | None:
    """None where there is nothing to weigh: at a cut or a flip, and with no circuit limit."""
    if question.phase not in WEIGHED or not game.table.circuits:
        return None
    from thirteen_tui.analysis import search

    best, offered = best_amount(game, question), question.clamp(offered)
    (best_chance, _none), (chance, error) = search.measure(game, question.player, (best, offered))
    noise = max(_LEAST_NOISE, 2.5 * error)
    if chance > best_chance + noise:  # The player has found what the search missed.
        best, best_chance = offered, chance
    return Advice(best, best_chance, offered, min(chance, best_chance), noise)


def chance_by_amount(game: Game, question: Question, advice: Advice) -> dict[int, float]:
    """Across the whole range, lowest amount first. The advice's two amounts are among them."""
    from thirteen_tui.analysis import search

    least, width = question.least, question.most - question.least
    spread = (least + width * step // _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    amounts = sorted({*spread, advice.best, advice.offered})
    measured = search.measure(game, question.player, amounts)
    return {amount: chance for amount, (chance, _error) in zip(amounts, measured, strict=True)}


def _before_the_lot(game: Game) -> dict[str, float]:
    drawing = game.drawing
    bankers = drawing[:: -(-len(drawing) // _LOT_OUTCOMES)]
    outcomes = [
        chances(ready_for_stakes(game._replace(tied=(), banker=banker, first_banker=banker)))
        for banker in bankers
    ]
    return {player: sum(each[player] for each in outcomes) / len(bankers) for player in game.purses}
