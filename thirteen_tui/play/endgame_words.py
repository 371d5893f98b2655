"""An endgame and its answer in words, for the screen and for the plain front."""

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.prospects import Span, banks_left, likely_stakes, name_of
from thirteen_tui.bots.characters import character_of
from thirteen_tui.i18n import Translator
from thirteen_tui.play.endgames import Endgame
from thirteen_tui.play.positions import points_lost, solves


def situation(endgame: Endgame, _: Translator) -> str:
    """Who holds the bank, and who is still to bank."""
    game, me = endgame.game, endgame.question.player
    source = [_("From one of your games.")] if endgame.source else []
    now = _("You are to open the bank.")
    if game.capital:
        banker = name_of(game, game.banker, _)
        now = _("{banker} holds a bank of {capital}.", banker=banker, capital=game.capital)
    coming = ([*game.punters, game.banker] * 2)[: (banks_left(game) or 1) - 1]
    names = ", ".join(_("you") if each == me else name_of(game, each, _) for each in coming)
    later = _("Still to bank: {names}.", names=names) if coming else _("It is the last one.")
    return " ".join([*source, now, later])


def rivals_stakes(endgame: Endgame, _: Translator) -> dict[str, str]:
    """Each rival's stake, or its range, if the player's amount leaves room for it."""
    game, question = endgame.game, endgame.question
    stakes = likely_stakes(game, question, question.least if game.capital else question.most)
    return {rival: _span(stake, _) for rival, stake in stakes.items() if rival != question.player}


def standing(lead: Span, _: Translator) -> str:
    """In two or three words, where a run leaves the player beside the richest rival."""
    if lead.low > 0:
        return _("ahead by {n}", n=_span(lead, _))
    if lead.high < 0:
        return _("behind by {n}", n=_span(Span(-lead.high, -lead.low), _))
    return _("level") if lead.low == lead.high else _("in doubt")


def habits(endgame: Endgame, _: Translator) -> list[str]:
    """How each bot plays, which the runs to come depend on."""
    game = endgame.game
    characters = {name_of(game, bot, _): character_of(game, bot) for bot in game.bots}
    return [f"{name}: {_(each.about)}" for name, each in characters.items() if each]


def verdict(advice: Advice, _: Translator) -> str:
    if solves(advice):
        return _("Solved!")
    return _.plural(
        "Not this time: {n} point lost.", "Not this time: {n} points lost.", points_lost(advice)
    )


def _span(span: Span, _: Translator) -> str:
    return "–".join(map(_.number, dict.fromkeys(span)))
