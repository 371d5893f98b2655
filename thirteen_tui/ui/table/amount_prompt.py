"""A question as it is put to a person: the amount on offer, and what has been typed over it."""

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import on_latin_layout
from thirteen_tui.play.amounts import LONGEST_AMOUNT, multiples, offer_for, parse_amount
from thirteen_tui.play.ledger import Ledger


class AmountPrompt:
    """The table's amount entry. An Input would swallow Space and the letter shortcuts."""

    def __init__(self, question: Question, game: Game, ledger: Ledger) -> None:
        self.question = question
        self.typed: str | None = None
        """None while the amount is the one on offer, which typing replaces."""
        self.refusals: tuple[Refusal, ...] = ()
        self._offered = 0 if question.phase is Phase.FLIP else offer_for(question, game, ledger)
        self._step = 1 if question.phase is Phase.CUT else game.table.minimum

    @property
    def amount(self) -> int | None:
        try:
            return self.read()
        except Refusal:
            return None

    @property
    def text(self) -> str:
        """What Enter would confirm: 1000 for 1k."""
        return self.typed or "" if self.amount is None else str(self.amount)

    @property
    def legal(self) -> bool:
        return self.amount is not None and self.question.allows(self.amount)

    def read(self) -> int:
        # Other punters' stakes may have narrowed the range since the offer was made.
        offered = self.question.clamp(self._offered)
        return offered if self.typed is None else parse_amount(self.typed)

    def offer(self, amount: int) -> None:
        self._offered, self.typed, self.refusals = self.question.clamp(amount), None, ()

    def step(self, by: int) -> None:
        """To the next multiple of the minimum, up or down."""
        now = self.amount or 0
        self.offer((now // self._step + 1 if by > 0 else (now - 1) // self._step) * self._step)

    def scale(self, by: float) -> None:
        self.offer(int((self.amount or 0) * by))

    def type(self, letter: str) -> None:
        """Letters and signs are kept too: dropping them would turn 1e3 into 13, and -1 into 1."""
        if letter not in multiples() and on_latin_layout(letter) in multiples():
            letter = on_latin_layout(letter)
        self._edit((self.typed or "") + letter)

    def erase(self, *, whole: bool) -> None:
        self._edit("" if whole else (self.text if self.typed is None else self.typed)[:-1])

    def untype(self) -> None:
        """Put the last legal amount back on offer."""
        self.offer(self._offered)

    def refuse(self, why: Refusal) -> None:
        self.untype()
        self.refusals = self._with_range(why)

    def _edit(self, typed: str) -> None:
        self.typed, self.refusals = typed[: LONGEST_AMOUNT + 1], ()
        # "1," is on its way to "1,000", so only a letter or a sign is refused before Enter.
        if typed.strip("0123456789,._") or not typed[:1].isdigit():
            try:
                self.read()
            except Refusal as why:
                self.refusals = self._with_range(why) if typed else ()

    def _with_range(self, why: Refusal) -> tuple[Refusal, ...]:
        limits = self.question.out_of_range()
        return (limits,) if why.template == limits.template else (why, limits)
