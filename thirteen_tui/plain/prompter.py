"""Asking until there is an answer, and meanwhile doing what each word asks."""

from collections.abc import Iterable, Iterator

from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.analysis.reasons import reason
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import Translator
from thirteen_tui.plain import reports
from thirteen_tui.plain.commentary import Commentary
from thirteen_tui.plain.console import Console
from thirteen_tui.plain.words import Word, word_for
from thirteen_tui.play.amounts import offer_for, parse_amount
from thirteen_tui.play.host import Host
from thirteen_tui.play.rules_text import RULES
from thirteen_tui.store.database import StoreError

_PROMPTS = {
    Phase.STAKES: N_("Your stake, from {least} to {most}? Press Enter for {offer}."),
    Phase.CAPITAL: N_("Your bank's capital, from {least} to {most}? Press Enter for {offer}."),
    Phase.CUT: N_("Your cut, from {least} to {most} cards? Press Enter for {offer}."),
    Phase.FLIP: N_("Press Enter to turn the cards."),
}
_NO_CHOICE = {
    Phase.STAKES: N_("Your stake can only be {offer}. Press Enter."),
    Phase.CAPITAL: N_("Your bank's capital can only be {offer}. Press Enter."),
}


class Quit(Exception):
    """The player has asked to leave."""


class Prompter:
    """Puts one game's questions to the people at the keyboard."""

    def __init__(self, host: Host, console: Console, commentary: Commentary, _: Translator) -> None:
        self._host, self._console, self._commentary, self._translator = host, console, commentary, _
        self._question: Question | None = None
        self._offer = 0

    async def ask(self, question: Question) -> int:
        """A legal answer. An empty line accepts the offer."""
        _, host = self._translator, self._host
        name = "" if self._commentary.me else question.player + ". "
        if question.phase is Phase.FLIP:
            await self.pause(name + _(_PROMPTS[Phase.FLIP]))
            return 0
        self._question, self._offer = question, offer_for(question, host.game, host.ledger)
        prompt = (_PROMPTS if question.least < question.most else _NO_CHOICE)[question.phase]
        while True:
            facts = {"least": question.least, "most": question.most, "offer": self._offer}
            line = self._console.ask(name + _(prompt, **facts))
            if not line:
                return self._offer
            if (amount := await self._interpret(line)) is not None:
                return amount

    async def pause(self, prompt: str) -> None:
        """Until an empty line."""
        self._question = None
        while line := self._console.ask(prompt):
            await self._interpret(line)

    async def _interpret(self, line: str) -> int | None:
        """The amount, if the line is one that the question allows."""
        first, *rest = line.split(maxsplit=1)
        try:
            if word := word_for(first):
                self._console.say(*await self._obey(word, "".join(rest)))
                return None
            if first[0].isalpha():
                raise Refusal(N_("{text} is not a word here: help lists them"), text=quote(first))
            return self._amount(line)
        except StoreError:
            raise
        except Refusal as refusal:
            why = self._translator.explain(refusal)
            self._console.say(why[0].upper() + why[1:] + ".")
            return None

    def _amount(self, text: str) -> int:
        if not self._question:
            raise Refusal(N_("no amount is asked for now"))
        self._question.check(amount := parse_amount(text))
        return amount

    async def _obey(self, word: Word, rest: str) -> Iterable[str]:
        _, game, commentary = self._translator, self._host.game, self._commentary
        match word:
            case Word.STANDINGS:
                return reports.standings(game, commentary.me, _)
            case Word.TABLE:
                return *reports.position(game, _), *reports.seal(game, _)
            case Word.CHANCES:
                return reports.everyones_chances(game, commentary.me, _)
            case Word.ODDS:
                return [reports.odds(game, _)]
            case Word.IF:
                question, amount = self._weighed(), self._amount(rest) if rest else self._offer
                return [prospect_line(game, question, amount, _) + "."]
            case Word.HINT:
                return self._hint(self._weighed())
            case Word.REVIEW:
                return await self._review()
            case Word.BRIEF:
                commentary.brief = not commentary.brief
                if commentary.brief:
                    return [_("Only the last card of each run will be told.")]
                return [_("Every card will be told.")]
            case Word.RULES:
                return (f"{_(heading)}. {_(text)}" for heading, text in RULES)
            case Word.HELP:
                how = _("Type an amount, or press Enter to accept the offer. Or type a word:")
                return how, *(_(each.value) for each in Word)
            case Word.QUIT:
                raise Quit

    def _weighed(self) -> Question:
        if not self._question or self._question.phase not in WEIGHED:
            raise Refusal(N_("that word is for a stake or a bank's capital"))
        return self._question

    def _hint(self, question: Question) -> Iterator[str]:
        _, game = self._translator, self._host.game
        if not (advice := advise(game, question, self._offer)):
            raise Refusal(reports.NO_CHANCES)
        self._host.mark_hinted()
        self._offer = advice.best
        chance = _.percent(advice.best_chance)
        yield _(
            "{amount} is best: its chance of first place is {chance}.",
            amount=advice.best,
            chance=chance,
        )
        if advice.offered != advice.best:
            chance = _.percent(advice.chance)
            yield _("With {amount} it is {chance}.", amount=advice.offered, chance=chance)
        yield reason(game, question, advice, _)

    async def _review(self) -> Iterable[str]:
        from thirteen_tui.analysis.report import report_lines
        from thirteen_tui.analysis.review import review

        _, journal = self._translator, self._host.journal
        assert journal
        self._console.say(_("Reviewing the game. It takes a few seconds."))
        return report_lines(await review(*journal.saved.recording()), _, chart=False)
