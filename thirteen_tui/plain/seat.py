"""A seat at a game, whether one's own or a shared one: its questions, and the words for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise, chances
from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.analysis.report import report_lines
from thirteen_tui.analysis.review import review
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.plain import reports
from thirteen_tui.plain.prompter import Listener, Prompter
from thirteen_tui.plain.words import Word, is_word
from thirteen_tui.play.amounts import offer_for, parse_amount
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.replay import Recording

_PROMPTS = {
    Phase.STAKES: N_("Your stake, from {least} to {most}? Press Enter for {offer}."),
    Phase.CAPITAL: N_("Your bank's capital, from {least} to {most}? Press Enter for {offer}."),
    Phase.CUT: N_("Your cut, from {least} to {most} cards? Press Enter for {offer}."),
    Phase.FLIP: N_("Press Enter to turn the cards."),
}
_WORDS = (
    Word.STANDINGS,
    Word.TABLE,
    Word.CHANCES,
    Word.ODDS,
    Word.IF,
    Word.HINT,
    Word.REVIEW,
    Word.BRIEF,
    Word.AUTO,
)


class Seat(Prompter, ABC):
    """Takes an amount or an empty line for the open question. A subclass supplies the game."""

    def __init__(self, listener: Listener, *words: Word) -> None:
        super().__init__(listener, *_WORDS, *words)
        self.commentary = listener.commentary
        self.question: Question | None = None
        self.removed: frozenset[str] = frozenset()
        """Those whom a table's owner has removed. One may still hold the bank, but cannot win."""
        self._offer = 0

    @property
    def me(self) -> str:
        return self.commentary.me

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @abstractmethod
    def answer(self, question: Question, amount: int) -> None: ...

    @abstractmethod
    def mark_hinted(self) -> None: ...

    @abstractmethod
    def recording(self) -> Recording: ...

    def pose(self, question: Question, ledger: Ledger) -> bool:
        """Make this the open question, and give whether its offer is new and must be said."""
        stands = self.is_open(question) and question.allows(self._offer)
        if not stands:
            self._offer = offer_for(question, self.game, ledger)
        self.question = question
        return not stands

    def prompt(self, question: Question) -> str:
        text = _PROMPTS[question.phase]
        return self.translator(text, least=question.least, most=question.most, offer=self._offer)

    async def interpret(self, line: str) -> None:
        """Obey a word, or answer the open question. An empty line accepts the offer."""
        if is_word(line):
            await super().interpret(line)
            return
        amount = self._amount(line)
        assert self.question
        self.answer(self.question, amount)
        self.question = None

    async def say_standings(self, game: Game, *, with_chances: bool) -> None:
        shown = with_chances and self.listener.settings.chances == "on"
        shares = await think(chances, game) if shown else {}
        contest = self._contest(game)
        self.console.say(*reports.peoples_standings(contest, self.me, shares, self.translator))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, game, commentary = self.translator, self.game, self.commentary
        match word:
            case Word.STANDINGS:
                removed = reports.removals(self.removed.intersection(game.purses), _)
                return *reports.standings(self._contest(game), self.me, _), *removed
            case Word.TABLE:
                return *reports.position(game, _), *reports.seal(game, _)
            case Word.CHANCES:
                shares = await think(chances, game)
                return reports.everyones_chances(self._contest(game), self.me, shares, _)
            case Word.ODDS:
                odds = _.percent(float(survival(game)))
                return [_("The chance of no match in this run is {odds}.", odds=odds)]
            case Word.IF:
                return [prospect_line(game, self._weighed(), self._amount(rest), _)]
            case Word.HINT:
                return [await self._hint(self._weighed())]
            case Word.REVIEW:
                recording = self.recording()
                self.console.say(_("Reviewing the game. It takes a few seconds."))
                return report_lines(await review(*recording), _, chart=False)
            case Word.BRIEF:
                commentary.brief = not commentary.brief
                if commentary.brief:
                    return [_("Only the last card of each run will be told.")]
                return [_("Every card will be told.")]
            case Word.AUTO:
                self.listener.auto = not self.listener.auto
                if self.listener.auto:
                    return [_("The deck will be cut and the cards turned for you.")]
                return [_("You will be asked to cut the deck and turn the cards.")]
        return await super().obey(word, rest)

    def is_open(self, question: Question) -> bool:
        return self.question is not None and self.question.identity == question.identity

    def _contest(self, game: Game) -> Game:
        """The game without those who were removed, for giving places."""
        purses = {name: purse for name, purse in game.purses.items() if name not in self.removed}
        return game._replace(purses=purses)

    def _amount(self, text: str) -> int:
        if not self.question or (text and self.question.phase is Phase.FLIP):
            raise Refusal(N_("no amount is asked for now"))
        self.question.check(amount := parse_amount(text) if text else self._offer)
        return amount

    def _weighed(self) -> Question:
        if not self.question or self.question.phase not in WEIGHED:
            raise Refusal(N_("that word is for a stake or a bank's capital"))
        return self.question

    async def _hint(self, question: Question) -> str:
        _, game = self.translator, self.game
        if not (advice := await think(advise, game, question, self._offer)):
            raise Refusal(reports.NO_CHANCES)
        self.mark_hinted()
        if self.is_open(question):  # At a shared table, it may have passed meanwhile.
            self._offer = advice.best
        return hint_line(game, question, advice, _)
