"""Why the best amount is best, and what is wrong with another, in words that a player can use.

A claim is one thing that an amount achieves, such as whom a win passes or how many tries are left.
Each kind of claim is made for both amounts, and the first on which they differ is the reason.
Where none does, the chances after a win and after a loss stand alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thirteen_tui.analysis.evaluator import Advice, fork
from thirteen_tui.analysis.prospects import (
    banks_left,
    chance_figure,
    likely_stakes,
    name_of,
    prospect,
    standing,
)
from thirteen_tui.analysis.tries import Tries, after_run, answered, count_tries, stakes_are_known
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator

_LONGEST = 280
"""The most letters of a hint with two reasons. A longer one would overflow a narrow window."""


class _Claim(NamedTuple):
    """One thing that an amount achieves, as a clause."""

    words: str
    merit: tuple[float, ...]
    """Figures that say how well the amount does in this respect.

    It is worse than another amount only if every figure is lower.
    """
    is_a_reason: bool = False
    """Whether it speaks for the amount by itself, with no worse one beside it."""

    def beats(self, other: "_Claim") -> bool:
        return all(mine > theirs for mine, theirs in zip(self.merit, other.merit, strict=True))


def hint_line(game: Game, question: Question, advice: Advice, _: Translator) -> str:
    """The best amount and what it achieves, and then the one on offer and what goes wrong with it.

    Hints, verdicts and reviews all say this. It weighs positions, so call it through `think`.
    """
    if question.least == question.most:
        return _("No other amount is allowed.")
    if not advice.best_chance:
        return _("First place is out of reach, whatever you do.")
    best = _Claims(game, question, advice.best, _).each()
    offered = _Claims(game, question, advice.offered, _).each() if advice.is_mistake else {}
    fault = next((kind for kind in best if kind in offered and best[kind].beats(offered[kind])), "")

    reasons = [kind for kind in best if best[kind].is_a_reason][:2]
    if fault not in ("", "passing"):  # Only whom a win passes is worth the room beside it.
        reasons = [kind for kind in reasons if kind == "passing"]
    chance = _forked(game, question, advice.best, advice.best_chance, _)
    first, last = _("Best: {n}, for {chance}.", n=advice.best, chance=chance), ""
    if advice.offered != advice.best:
        chance = chance_figure(advice.chance, _)
        if fault:
            chance += ": " + offered[fault].words
        elif advice.is_mistake:
            chance = _forked(game, question, advice.offered, advice.chance, _)
        last = _("{n} gives {chance}.", n=advice.offered, chance=chance)

    def told(*kinds: str) -> str:
        why = "; ".join(best[kind].words for kind in best if kind in kinds)
        return " ".join(filter(None, (first, why and f"{why[0].upper()}{why[1:]}.", last)))

    if len(whole := told(*reasons, fault)) <= _LONGEST:
        return whole
    return told(fault) if fault else told(*reasons[:1])


def _forked(game: Game, question: Question, amount: int, chance: float, _: Translator) -> str:
    """An amount's chance, and what it becomes after a win and after a loss, if that is known."""
    if not (after := fork(game, question, amount)):
        return chance_figure(chance, _)
    now, win, lose = (chance_figure(each, _) for each in (chance, *after))
    return _("{chance} ({win} after a win, {lose} after a loss)", chance=now, win=win, lose=lose)


class _Claims:
    """Works out all that can truly be claimed for one stake or capital, such as whom a
    win passes."""

    def __init__(self, game: Game, question: Question, amount: int, _: Translator) -> None:
        self._game, self._question, self._amount, self._translator = game, question, amount, _
        self._me, self._banks = question.player, banks_left(game) or 0
        self._banking = question.phase is Phase.CAPITAL
        self._after = answered(game, question, amount)
        self._stakes = likely_stakes(game, question, amount)
        self._win, self._lose = prospect(game, question, amount)

    def each(self) -> dict[str, _Claim]:
        """The claims by their kind, the most telling first."""
        here, last, loss = self._this_bank(), self._last_bank(), self._loss()
        if self._banking:
            kinds = {
                "here": here,
                "loss": loss,
                "last": last,
                "takings": self._takings(),
                "edge": self._edge(),
            }
        else:
            kinds = {"passing": self._passing(), "last": last, "here": here, "loss": loss}
            kinds |= {"room": self._room(), "time": self._time()}
        return {kind: claim for kind, claims in kinds.items() for claim in claims}

    def _passing(self) -> Iterator[_Claim]:
        """Whether a win puts the punter first, and past whom."""
        _, game, (rival, lead) = self._translator, self._game, self._win
        if not self._win.leads:
            words = _("after a win {standing}", standing=standing(game, self._win, _))
            yield _Claim(words, (0,))
            return
        who = name_of(game, rival, _)
        if rival == game.banker:
            who = _("{rival}, who pays it,", rival=who)
        elif stake := self._stakes.get(rival):
            wins = N_("{rival}, who wins up to {n} too,")
            wins = N_("{rival}, who wins {n} too,") if stake.low == stake.high else wins
            who = _(wins, rival=who, n=stake.high)
        by = _.number(lead.low) if lead.low == lead.high else _("{n} or more", n=lead.low)
        words = N_("a win takes you past {rival} by {lead}")
        if game.leaders() == [self._me]:
            words = N_("a win keeps you ahead of {rival} by {lead}")
        elif game.chips(self._me) > game.chips(rival):
            words = N_("a win makes you first, ahead of {rival} by {lead}")
        yield _Claim(_(words, rival=who, lead=by), (1,), is_a_reason=True)

    def _this_bank(self) -> Iterator[_Claim]:
        """The tries that a loss leaves a punter, or that the last bank gives a banker's rivals."""
        if not self._banking and count_tries(self._after, self._me):
            known = stakes_are_known(self._after)
            if tries := count_tries(after_run(self._after, paid=False), self._me):
                words = N_("after a loss {tries}") if self._banks == 1 else _IN_THIS_BANK
                yield self._of_tries(words, tries, known=known, is_a_reason=self._banks == 1)
        elif self._banking and self._banks == 1 and (tries := count_tries(self._after, self._me)):
            yield from self._of_my_bank("{tries}", tries, self._game)

    def _last_bank(self) -> Iterator[_Claim]:
        """A claim about the tries in the last bank, supposing that this bank pays at once.

        It is made only in the last bank but one.
        """
        if self._banks != 2 or not count_tries(self._after, self._me):
            return
        game, known = after_run(self._after, paid=True), stakes_are_known(self._after)
        if banks_left(game) != 1 or not (opening := question_for(game, game.banker)):
            return
        if habit := habit_of(game, game.banker):
            words = _AFTER_PAYING if self._banking else _AFTER_A_WIN
            banks = {habit.span(game, opening)[0]: words}
        elif game.banker == self._me:
            banks = {opening.least: _IN_A_SMALL_BANK, opening.most: _IN_A_FULL_BANK}
        else:
            return
        claims: list[_Claim] = []
        for capital, words in banks.items():
            tries = count_tries(answered(game, opening, capital), self._me)
            if tries and game.banker == self._me:
                claims += self._of_my_bank(words, tries, game, known=known)
            elif tries:
                claims.append(self._of_tries(words, tries, known=known))
        yield from sorted(claims, key=lambda claim: -claim.merit[1])[:1]

    def _loss(self) -> Iterator[_Claim]:
        """Whether the player still leads if the run goes against them."""
        _, leads = self._translator, self._lose.leads
        words = N_("even after a loss {standing}") if leads else N_("after a loss {standing}")
        yield _Claim(_(words, standing=standing(self._game, self._lose, _)), (leads,), leads)

    def _room(self) -> Iterator[_Claim]:
        """Whether the stake takes up all of the capital that the later punters might have had."""
        _, me = self._translator, self._me
        later = [self._stakes[punter] for punter in self._game.unstaked if punter != me]
        if later and not self._after.uncovered:
            yield _Claim(_("it leaves your rivals no room to raise their stakes"), (1,), True)
        elif any(stake.high > self._game.table.minimum for stake in later):
            yield _Claim(_("it leaves your rivals room to raise their stakes"), (0,))

    def _takings(self) -> Iterator[_Claim]:
        """What the banker wins by a match on the first run."""
        _, stakes = self._translator, self._stakes.values()
        most = min(self._amount, sum(stake.high for stake in stakes))
        words = N_("a match wins you up to {n}")
        if most == sum(stake.low for stake in stakes):
            words = N_("a match wins you {n}")
        yield _Claim(_(words, n=most), (most,))

    def _edge(self) -> Iterator[_Claim]:
        """Why a banker puts up everything, when there is no lead to guard."""
        if self._amount == self._question.most:
            words = self._translator(N_("the bank wins two runs in three, so fill it"))
            yield _Claim(words, (0,), is_a_reason=True)

    def _time(self) -> Iterator[_Claim]:
        """Why a punter stakes the least while the end is far off."""
        if self._banks > 2 and self._amount == self._question.least:
            words = self._translator.plural(
                "stakes lose two runs in three, so wait: {n} bank is left",
                "stakes lose two runs in three, so wait: {n} banks are left",
                self._banks,
            )
            yield _Claim(words, (0,), is_a_reason=True)

    def _of_my_bank(
        self, words: str, tries: Tries, game: Game, *, known: bool = True
    ) -> Iterator[_Claim]:
        """A claim about the player's own last bank, which opens in this game.

        To a leader, its runs are the rivals' tries. To anyone else, they are matches to be won.
        """
        _, n = self._translator, tries.number
        if game.leaders() == [self._me]:
            yield self._of_tries(words, tries, known=known, theirs=True)
        elif n and tries.come_first and tries.chance:
            clause = _.plural(
                "you need {count} match to finish first",
                "you need {count} matches to finish first",
                n,
                count=self._count(n, exact=known and tries.exact),
            )
            yield _Claim(_(words, tries=clause), (-n, tries.chance), is_a_reason=True)

    def _count(self, n: int, *, exact: bool) -> str:
        _ = self._translator
        return _.number(n) if exact else _("about {n}", n=n)

    def _of_tries(
        self,
        words: str,
        tries: Tries,
        *,
        known: bool = True,
        theirs: bool = False,
        is_a_reason: bool = True,
    ) -> _Claim:
        """A claim of the player's own tries, or else of the rivals' tries against the player."""
        _, n = self._translator, tries.number
        exact = known and tries.exact
        count = self._count(n, exact=exact)
        if not n and theirs:
            clause = (
                _("nobody has a try to beat you")
                if exact
                else _("your rivals probably have no tries")
            )
        elif not n:
            clause = _("you have no tries") if exact else _("you probably have no tries")
        elif not theirs:
            clause = _.plural("you have {count} try", "you have {count} tries", n, count=count)
        elif len(tries.takers) == 1:
            rival = name_of(self._game, min(tries.takers), _)
            clause = _.plural(
                "{rival} has {count} try to beat you",
                "{rival} has {count} tries to beat you",
                n,
                count=count,
                rival=rival,
            )
        else:
            clause = _.plural(
                "your rivals have {count} try to beat you",
                "your rivals have {count} tries to beat you",
                n,
                count=count,
            )
        claim = _(words, tries=clause)
        if tries.wait:  # Late tries are worth far less, since the bank may pay before them.
            claim = _.plural(
                "{claim}, but must wait {count} run",
                "{claim}, but must wait {count} runs",
                tries.wait,
                claim=claim,
                count=self._count(tries.wait, exact=exact),
            )
        merit = -n if theirs else n, tries.chance
        return _Claim(claim, merit, is_a_reason and (theirs or n > 0))


_IN_THIS_BANK = N_("after a loss {tries} for the lead in this bank")
_AFTER_A_WIN = N_("after a win {tries} in the last bank")
_AFTER_PAYING = N_("after a loss {tries} in the last bank")
_IN_A_SMALL_BANK = N_("if you win and open the least bank, {tries}")
_IN_A_FULL_BANK = N_("if you win and bank everything, {tries}")
