"""Why the best amount is best, in one line."""

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.prospects import banks_left, chance_figure, prospect
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.i18n import Translator

_TRIFLE = 0.01


def hint_line(game: Game, question: Question, advice: Advice, _: Translator) -> str:
    """The whole of a hint: the best amount beside the one on offer, and the reason."""
    best_chance, chance = chance_figure(advice.best_chance, _), chance_figure(advice.chance, _)
    sentences = [_("Best: {n}, for {chance}.", n=advice.best, chance=best_chance)]
    if advice.offered != advice.best:
        sentences.append(_("{n} gives {chance}.", n=advice.offered, chance=chance))
    return " ".join([*sentences, reason(game, question, advice, _)])


def reason(game: Game, question: Question, advice: Advice, _: Translator) -> str:
    """At most 58 columns. It names nobody, since a name may be of any length."""
    me = question.player
    lead = game.chips(me) - max(chips for other, chips in game.holdings().items() if other != me)
    if question.least == question.most:
        return _("No other amount is allowed.")
    if not advice.best_chance and banks_left(game) == 1:
        return _("First place is out of reach, whatever you do.")
    if question.phase is Phase.CAPITAL:
        return _for_capital(game, question, advice, lead, _)
    return _for_stake(game, question, advice, lead, _)


def _for_capital(game: Game, question: Question, advice: Advice, lead: int, _: Translator) -> str:
    small = _is_small(question, advice.best, 4)
    if small and lead > 0:
        return _("You lead by {lead}: a small bank guards that.", lead=lead)
    if small:
        return _("A small bank keeps your rivals' stakes small.")
    if lead < 0:
        return _("You are {gap} behind: let the bank earn it.", gap=-lead)
    return _("The bank wins two runs in three: cover the stakes.")


def _for_stake(game: Game, question: Question, advice: Advice, lead: int, _: Translator) -> str:
    banks = banks_left(game) or 0
    win, lose, _at_worst = prospect(game, question, advice.best)
    needed = win.leads and not prospect(game, question, question.least).win.leads
    if needed and lead >= 0:
        return _("Your rivals win when you do: stay ahead of them.")
    if needed and advice.best <= -lead:
        return _("{gap} behind the banker: a win counts twice.", gap=-lead)
    if needed and banks == 1:
        return _("Last bank, {gap} behind: a win puts you first.", gap=-lead)
    if needed:
        return _("You are {gap} behind: a win puts you first.", gap=-lead)
    if win.place == 1 and win.shared and banks == 1:
        return _("A win would give you a share of first place.")
    if advice.offered != advice.best and advice.loss < _TRIFLE:
        return _("There is little to choose between the two.")
    if _is_small(question, advice.best, 20):
        last_circuit = banks <= len(game.punters) + 1
        if lead > (0 if last_circuit else game.table.purse // 4):
            return _("You lead by {lead}: make the others take risks.", lead=lead)
        if last_circuit and game.punters.index(question.player) + 1 < banks:
            return _("Your own bank is to come: save your chips for it.")
        if banks == 1:
            return _("A larger stake would not help: keep your chips.")
        return _.plural(
            "Stakes lose on average, and {n} bank is left.",
            "Stakes lose on average, and {n} banks are left.",
            banks,
        )
    if lose.leads:
        return _("Even if you lose this, you are still first.")
    if lead >= 0:
        return _("The lead is too thin to last: add to it.")
    if win.leads:
        return _("A win puts you first, with chips to spare.")
    return _("You are {gap} behind: win some of it back.", gap=-lead)


def _is_small(question: Question, amount: int, parts: int) -> bool:
    """Whether it lies in the lowest of so many parts of the range."""
    return parts * (amount - question.least) <= question.most - question.least
