"""The bots' answers: by habit, or from the evaluator."""

from collections.abc import Iterator
from random import Random

from thirteen_tui.analysis import evaluator
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.events import Stake
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.rules import apply

Answers = list[tuple[Question, int]]

_MOST_THINKERS = 4
"""The most masters who search for their stake in one run.

They are the richest, and any others stake by rule, so that the work is bounded.
"""


def bots_are_asked(game: Game) -> bool:
    """Whether the table is waiting for bots alone.

    People stake first, so that no bot takes the capital from under them.
    """
    players = asked(game)
    return bool(players) and all(player in game.bots for player in players)


def needs_thought(game: Game) -> bool:
    """Whether the bots' answers will take long enough to be felt."""
    return game.phase in WEIGHED and bots_are_asked(game) and bool(_masters(game))


def bot_answers(game: Game, chance: Random) -> Answers:
    """Those of all who are asked, in seat order. It changes nothing, so any thread may run it."""
    return list(_answers(game, chance))


def _answers(game: Game, chance: Random) -> Iterator[tuple[Question, int]]:
    masters = _masters(game) if game.phase in WEIGHED else []
    thinkers = sorted(masters, key=game.chips, reverse=True)[:_MOST_THINKERS]
    by_rule = evaluator.by_rule(game) if len(masters) > len(thinkers) else {}
    for player in asked(game):
        question = question_for(game, player)
        assert question
        if question.phase not in WEIGHED:
            amount = chance.randint(question.least, question.most)
        elif habit := habit_of(game, player):
            amount = habit.answer(game, question, chance.random)
        elif player in thinkers:
            amount = evaluator.best_amount(game, question)
        else:
            amount = question.clamp(by_rule[player])
        yield question, amount
        if question.phase is Phase.STAKES:
            game = apply(game, Stake(player, amount))


def _masters(game: Game) -> list[str]:
    return [player for player in asked(game) if not habit_of(game, player)]
