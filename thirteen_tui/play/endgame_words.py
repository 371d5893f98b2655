"""An endgame and its answer in words, for the screen and for the plain front."""

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.prospects import Span, banks_left, likely_stakes, name_of, prospect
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


def why_not(endgame: Endgame, advice: Advice, _: Translator) -> str:
    """Why the player's amount fails. Empty if it is right."""
    if solves(advice):
        return ""
    return _("Why not {amount}? {reason}", amount=advice.offered, reason=_fault(endgame, advice, _))


def _fault(endgame: Endgame, advice: Advice, _: Translator) -> str:
    game, question = endgame.game, endgame.question
    own, best = prospect(game, question, advice.offered), prospect(game, question, advice.best)

    def others_stake(amount: int) -> int:
        return sum(stake.high for stake in likely_stakes(game, question, amount).values()) - amount

    if advice.offered > advice.best:
        if best.lose.leads and not own.lose.leads:
            return _("A loss could cost you the lead.")
        if not game.capital:
            return _("It lets your rivals stake enough to hurt you.")
        return _("It gains too little for what a loss would cost.")
    if not game.capital:
        return _("It caps the stakes, so the bank wins too little.")
    if best.win.lead.high > 0 >= own.win.lead.high:
        rival = name_of(game, own.win.rival, _)
        if game.chips(question.player) > game.chips(own.win.rival):
            return _("If you win, so does {rival}, who stakes enough to catch you.", rival=rival)
        return _("Even a win does not take you past {rival}.", rival=rival)
    if others_stake(advice.offered) > others_stake(advice.best):
        return _("It leaves your rivals room to stake more.")
    if not own.win.leads and best.win.lead.high > 0:
        return _("A rival may stake more, and stay above you.")
    return _("A win gains too little for the runs that follow.")


def _span(span: Span, _: Translator) -> str:
    return "–".join(map(_.number, dict.fromkeys(span)))
