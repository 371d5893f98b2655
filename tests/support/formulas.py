"""Simple formulas for an endgame's amount. Most are ones that the positions are not chosen by."""

from bisect import bisect_left

from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import prospect
from thirteen_tui.i18n import translator
from thirteen_tui.play.endgames import Endgame
from thirteen_tui.play.positions import find_position, solves


def by_formula(game, question):
    least, most, own = question.least, question.most, game.chips(question.player)
    gap = max(map(game.chips, game.left_of(question.player))) - own
    amounts = {"the least": least, "the most": most, "100": 100, "200": 200, "300": 300}
    amounts |= {f"1/{parts} of the most": most // parts for parts in (2, 3, 4)}
    if not game.capital:
        return amounts

    def least_for(enough):
        def reaches(stake):
            return enough(prospect(game, question, stake).win.lead)

        return least + bisect_left(range(least, most), True, key=reaches)

    sure, hopeful = least_for(lambda lead: lead.low > 0), least_for(lambda lead: lead.high > 0)
    amounts |= {f"to lead + {margin}": sure + margin for margin in (0, 10, 20, 50, 75, 100)}
    amounts |= {"to lead × 1.5": sure * 3 // 2, "to lead × 2": sure * 2}
    amounts |= {"to lead at best": hopeful, "to lead at even odds": (sure + hopeful) // 2}
    return amounts | {"gap + 1": gap + 1, "gap + 50": gap + 50, "half the gap + 1": gap // 2 + 1}


async def solving_formulas(kind, seed):
    """The names of those that solve a position of this kind."""
    endgame = Endgame.at(await find_position(kind, seed), "Ann", seed, translator("en"))
    game, question = endgame.game, endgame.question
    amounts = by_formula(game, question)
    return [name for name, amount in amounts.items() if solves(advise(game, question, amount))]
