"""A question as it is put to a person: the amount on offer, and what has been typed over it."""

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import Translator, on_latin_layout
from thirteen_tui.play.amounts import LONGEST_AMOUNT, multiples, offer_for, parse_amount
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.ui.common.app import Commands


class AmountPrompt:
    """The table's amount entry. An Input would swallow Space and the letter shortcuts."""

    def __init__(self, question: Question, game: Game, ledger: Ledger) -> None:
        self.question, self.game = question, game
        self.advice: Advice | None = None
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

    def hint(self, _: Translator) -> str:
        return hint_line(self.game, self.question, self.advice, _) if self.advice else ""

    def commands(self) -> Commands:
        """The keys that change the amount. A step goes to the next multiple of the minimum."""
        now, step, offer = self.amount or 0, self._step, self.offer
        commands: Commands = {
            "up": lambda: offer((now // step + 1) * step),
            "down": lambda: offer((now - 1) // step * step),
            "halve": lambda: offer(now // 2),
            "double": lambda: offer(now * 2),
            "least": lambda: offer(self.question.least),
            "most": lambda: offer(self.question.most),
            "erase": lambda: self._edit((self.text if self.typed is None else self.typed)[:-1]),
            "erase_all": lambda: self._edit(""),
        }
        if self.typed is not None:
            commands["untype"] = lambda: offer(self._offered)
        return commands

    def type(self, letter: str) -> None:
        """Letters and signs are kept too: dropping them would turn 1e3 into 13, and -1 into 1."""
        if letter not in multiples() and on_latin_layout(letter) in multiples():
            letter = on_latin_layout(letter)
        if self.question.phase is not Phase.FLIP:
            self._edit((self.typed or "") + letter)

    def refuse(self, why: Refusal) -> None:
        """Say why, and put the last legal amount back on offer."""
        self.offer(self._offered)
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
