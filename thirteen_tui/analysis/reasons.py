"""Why the best amount is best. Unless it is the least or the most, the reason is a sum."""

from collections.abc import Sequence

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.prospects import (
    Span,
    banks_left,
    chance_figure,
    likely_stakes,
    name_of,
    prospect,
)
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator

_BEHIND, _AHEAD = N_("{n} behind"), N_("your lead of {n}")
_SPARE, _LATER = N_("{n} to spare"), N_("{n} left for later")
_THEIRS, _THEIRS_AT_MOST = N_("their stake of {n}"), N_("their stake of up to {n}")


def hint_line(game: Game, question: Question, advice: Advice, _: Translator) -> str:
    """The whole of a hint: the best amount beside the one on offer, and the reason."""
    best_chance, chance = chance_figure(advice.best_chance, _), chance_figure(advice.chance, _)
    sentences = [_("Best: {n}, for {chance}.", n=advice.best, chance=best_chance)]
    if advice.offered != advice.best:
        sentences.append(_("{n} gives {chance}.", n=advice.offered, chance=chance))
    return " ".join([*sentences, reason(game, question, advice, _)])


def reason(game: Game, question: Question, advice: Advice, _: Translator) -> str:
    """One sentence on why the advised amount is what it is."""
    if question.least == question.most:
        return _("No other amount is allowed.")
    if not advice.best_chance:
        return _("First place is out of reach, whatever you do.")
    if advice.best == question.least:
        return _for_the_least(game, question, _)
    if question.phase is Phase.CAPITAL:
        return _for_capital(game, question, advice.best, _)
    return _for_stake(game, question, advice.best, _)


def _for_the_least(game: Game, question: Question, _: Translator) -> str:
    me, banks = question.player, banks_left(game) or 0
    lead = game.chips(me) - max(chips for other, chips in game.holdings().items() if other != me)
    if lead > 0:
        return _("You lead by {lead}, so risk the least.", lead=lead)
    if question.phase is Phase.CAPITAL:
        return _("The least bank keeps your rivals' stakes small.")
    if prospect(game, question, question.least).win.leads:
        return _("The least is enough: a win puts you first.")
    if game.punters.index(me) + 1 < banks:
        return _("Stake the least, and save your chips for your own bank.")
    return _("Stake the least: more would not help now.")


def _for_capital(game: Game, question: Question, capital: int, _: Translator) -> str:
    if capital == question.most:
        return _("The bank wins two runs in three, so put in all that you have.")
    stakes, lose = likely_stakes(game, question, capital), prospect(game, question, capital).lose
    staked = sum(stake.high for stake in stakes.values())
    if staked < capital:
        terms = [(N_("{n} for this run"), staked), (N_("{n} for later runs"), capital - staked)]
        return _("To cover the stakes: {sum} = {n}.", sum=_sum(terms, _), n=capital)
    if not lose.leads:
        extra = capital - question.least
        terms = [(N_("{n} at the least"), question.least), (N_("{n} for rivals to add"), extra)]
        return _("To keep the stakes down: {sum} = {n}.", sum=_sum(terms, _), n=capital)
    theirs = stakes.get(lose.rival, Span(0, 0))
    terms = [
        (_AHEAD, game.chips(question.player) - game.chips(lose.rival)),
        (_THEIRS if theirs.low == theirs.high else _THEIRS_AT_MOST, -theirs.high),
        (_SPARE, -lose.lead.low),
    ]
    rival, worked = name_of(game, lose.rival, _), _sum(terms, _)
    return _("To stay ahead of {rival}: {sum} = {n}.", rival=rival, sum=worked, n=capital)


def _for_stake(game: Game, question: Question, stake: int, _: Translator) -> str:
    owned, room = game.chips(question.player), question.least + game.uncovered
    out_of_reach = prospect(game, question, question.most).win.lead.high < 0
    if out_of_reach and stake == question.most:
        return _("You are too far behind to hold back: stake the most.")
    if out_of_reach:
        terms = [(N_("your {n}"), owned), (N_("{n} for later runs"), stake - owned)]
        return _("One win cannot catch up: {sum} = {n}.", sum=_sum(terms, _), n=stake)
    if stake == room and len(game.unstaked) > 1:
        return _("The most leaves your rivals no room to stake more than the least.")
    return _to_pass(game, question, stake, _)


def _to_pass(game: Game, question: Question, stake: int, _: Translator) -> str:
    """The stake as what it takes to pass the rival who is hardest to pass."""
    me, stakes = question.player, likely_stakes(game, question, stake)
    others = sum(each.low for each in stakes.values()) - stake
    gaps = {rival: game.chips(rival) - game.chips(me) for rival in game.purses if rival != me}
    # Of a rival's range, the sum takes the highest stake that this one would beat.
    beaten = {rival: _within(stakes.get(rival), stake - gap - 1) for rival, gap in gaps.items()}
    spares = {rival: stake - gap - beaten[rival] for rival, gap in gaps.items()}
    spares[game.banker] = 2 * stake + others - gaps[game.banker]
    varying = {rival for rival, each in stakes.items() if each.low < each.high}
    rival = min(spares, key=lambda rival: (spares[rival], rival in varying))

    gap, spare = gaps[rival], spares[rival]
    if rival == game.banker:
        words = N_("A win from {rival} counts twice: ({sum}) / 2 = {n}.")
        theirs = N_("{n} that others win"), -others
    else:
        words = N_("To pass {rival}: {sum} = {n}.")
        if spare < 0:
            words = N_("To stay within reach of {rival}: {sum} = {n}.")
        elif not spare:
            words = N_("To keep up with {rival}: {sum} = {n}.")
        elif gap < 0:
            words = N_("To stay ahead of {rival}: {sum} = {n}.")
        theirs = _THEIRS_AT_MOST if rival in varying else _THEIRS, beaten[rival]
    terms = [
        (_BEHIND if gap > 0 else _AHEAD, gap),
        theirs,
        (_SPARE if spare > 0 else _LATER, spare),
    ]
    return _(words, rival=name_of(game, rival, _), sum=_sum(terms, _), n=stake)


def _within(span: Span | None, amount: int) -> int:
    return max(span.low, min(amount, span.high)) if span else 0


def _sum(terms: Sequence[tuple[str, int]], _: Translator) -> str:
    """Numbers in their words: first those that are added, then those that are taken away."""
    added = " + ".join(_(words, n=n) for words, n in terms if n > 0)
    taken = (_(words, n=-n) for words, n in terms if n < 0)
    minus = _("minus")  # A dash between two numbers would read as a range.
    return f" {minus} ".join([added, *taken])
