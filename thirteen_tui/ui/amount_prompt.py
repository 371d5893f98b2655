"""A question as it is put to a person: the amount on offer, and the keys that change it."""

from collections.abc import Iterator
from time import monotonic

from textual.events import Key

from thirteen_tui.engine.events import Cut
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.transfers import Transfer
from thirteen_tui.errors import N_
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.ui.keys import Field, Shortcut


class AmountPrompt:
    def __init__(self, question: Question, game: Game, ledger: Ledger) -> None:
        self.question = question
        self.shown_at = monotonic()
        self.field = Field(most=12)
        self.refused = False
        self._offered = 0
        self._step = 1 if question.phase is Phase.CUT else game.table.minimum
        if question.phase is not Phase.FLIP:
            self._set(_last_answer(question, game, ledger) or _first_answer(question))

    def narrow(self, question: Question) -> None:
        """Other punters have staked, so the range may be smaller."""
        self.question = question
        if self.field.offered:
            self.field.offer(str(question.clamp(self._offered)))

    @property
    def legal(self) -> bool:
        return self.question.allows(self.field.number or 0)

    def type(self, key: Key) -> None:
        """Letters and signs are kept too: dropping them would turn 1e3 into 13, and -1 into 1."""
        if key.key != "space" and self.field.press(key):
            self.refused = bool(self.field.text) and self.field.number is None

    def refuse(self) -> None:
        """Show the range, and put the last legal amount back on offer."""
        self._set(self._offered)
        self.refused, self.shown_at = True, monotonic()

    def shortcuts(self) -> Iterator[Shortcut]:
        now = self.field.number or 0
        yield Shortcut(
            "up", lambda: self._set((now // self._step + 1) * self._step), N_("Step"), "↑↓"
        )
        yield Shortcut("down", lambda: self._set((now - 1) // self._step * self._step))
        yield Shortcut("left", lambda: self._set(now // 2))
        yield Shortcut("right", lambda: self._set(now * 2))
        yield Shortcut("n home", lambda: self._set(self.question.least))
        yield Shortcut("m end", lambda: self._set(self.question.most))

    def _set(self, amount: int) -> None:
        self._offered = self.question.clamp(amount)
        self.field.offer(str(self._offered))
        self.refused = False


def _last_answer(question: Question, game: Game, ledger: Ledger) -> int | None:
    reason = {Phase.STAKES: "stake", Phase.CAPITAL: "capital"}.get(question.phase)
    for entry in ledger.latest(game):
        what = entry.what
        if isinstance(what, Transfer):
            if what.reason == reason and what.payer == question.player:
                return what.amount
        elif isinstance(what, Cut) and not reason and what.player == question.player:
            return what.at
    return None


def _first_answer(question: Question) -> int:
    return question.most * 2 // 5 if question.phase is Phase.CAPITAL else question.default
