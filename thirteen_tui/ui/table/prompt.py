"""A question as it is put to a person: the amount on offer, and what has been typed over it."""

from collections.abc import Callable
from typing import NamedTuple

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import on_latin_layout
from thirteen_tui.play.amounts import LONGEST_AMOUNT, multiples, parse_amount


class Prompt(NamedTuple):
    """The table's amount entry. Each edit gives a new one, so it can be a reactive attribute.

    It is not an Input, which would swallow Space and the letter shortcuts.
    """

    question: Question
    game: Game
    offered: int
    typed: str | None = None
    """What the player has typed over the amount on offer, or None if they have typed nothing."""
    refusals: tuple[Refusal, ...] = ()
    hint: str = ""
    best: int | None = None
    """The amount that the hint names."""
    held: int = 0
    """The stake that has been given already, and waits for its turn."""

    @property
    def amount(self) -> int | None:
        try:
            return self.read()
        except Refusal:
            return None

    @property
    def text(self) -> str:
        """The amount that Enter would confirm, such as 1000 for 1k, or else whatever was typed."""
        return self.typed or "" if self.amount is None else str(self.amount)

    @property
    def legal(self) -> bool:
        return self.amount is not None and self.question.allows(self.amount)

    def read(self) -> int:
        # Other punters' stakes may have narrowed the range since the offer was made.
        return self.question.clamp(self.offered) if self.typed is None else parse_amount(self.typed)

    def offering(self, amount: int) -> "Prompt":
        return self._replace(offered=self.question.clamp(amount), typed=None, refusals=())

    def edits(self) -> dict[str, Callable[[], "Prompt"]]:
        """What each key makes of the prompt. A step goes to the next multiple of the minimum."""
        question, now, offering = self.question, self.amount or 0, self.offering
        step = 1 if question.phase is Phase.CUT else self.game.table.minimum
        edits = {
            "up": lambda: offering((now // step + 1) * step),
            "down": lambda: offering((now - 1) // step * step),
            "halve": lambda: offering(now // 2),
            "double": lambda: offering(now * 2),
            "least": lambda: offering(question.least),
            "most": lambda: offering(question.most),
            "erase": lambda: self.reading((self.text if self.typed is None else self.typed)[:-1]),
            "erase_all": lambda: self.reading(""),
        }
        if self.typed is not None:
            edits["untype"] = lambda: offering(self.offered)
        if (best := self.best) is not None:
            edits["take"] = lambda: offering(best)
        return edits

    def typing(self, letter: str) -> "Prompt":
        """The prompt with one more character typed.

        Letters and signs are kept too: dropping them would turn 1e3 into 13, and -1 into 1.
        """
        if letter not in multiples() and on_latin_layout(letter) in multiples():
            letter = on_latin_layout(letter)
        return self.reading((self.typed or "") + letter)

    def refused(self, why: Refusal) -> "Prompt":
        """Say why, and put the last legal amount back on offer."""
        return self.offering(self.offered)._saying(why)

    def reading(self, typed: str) -> "Prompt":
        """The prompt with this text typed over the offer."""
        edited = self._replace(typed=typed[: LONGEST_AMOUNT + 1], refusals=())
        # "1," is on its way to "1,000", so only a letter or a sign is refused before Enter.
        if typed and (typed.strip("0123456789,._") or not typed[0].isdigit()):
            try:
                edited.read()
            except Refusal as why:
                return edited._saying(why)
        return edited

    def _saying(self, why: Refusal) -> "Prompt":
        limits = self.question.out_of_range()
        refusals = (limits,) if why.template == limits.template else (why, limits)
        return self._replace(refusals=refusals)
