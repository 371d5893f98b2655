"""Simple scripted players, one for each rung below the masters.

They use only what the table shows. Each knows the lessons of the rungs below as well. With none, a
pupil plays by rote: it stakes the least and banks everything.
"""

from bisect import bisect_left

from thirteen_tui.analysis.prospects import banks_left, prospect
from thirteen_tui.engine.game import Phase

LESSONS = TRIES, EARLY, GUARD, PATIENCE = range(1, 5)
"""The lessons of rungs 2 to 5, in order."""


def pupil(known):
    """The player who knows so many lessons: a function from a game and a question to an amount."""

    def answer(game, question):
        is_early_days = known >= PATIENCE and banks_left(game) > len(game.purses)
        if question.phase is Phase.CAPITAL:
            guards = known >= GUARD and game.leaders() == [question.player] and not is_early_days
            return question.least if guards else question.most
        chases = known >= TRIES if banks_left(game) == 1 else known >= EARLY and not is_early_days
        return _to_lead(game, question) if chases else question.least

    return answer


def _to_lead(game, question):
    """Raise until the table says that a win leads. If no win could lead, wait."""

    def lead(stake):
        return prospect(game, question, stake).win.lead

    if lead(question.most).high < 0:
        return question.least
    stakes = range(question.least, question.most)
    return question.least + bisect_left(stakes, True, key=lambda stake: lead(stake).low > 0)
