"""The table for someone who plays at it: questions are put, and answered from the keyboard."""

from collections.abc import Iterator
from time import monotonic

from textual.events import Key

from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import Call, instruction, waiting
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.amount_prompt import AmountPrompt
from thirteen_tui.ui.canvas import BOLD, GOLD, LOSS, cells
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.reading import Topics
from thirteen_tui.ui.screens.table import TablePage
from thirteen_tui.ui.widgets.callout import CallOutView

_CONFIRM = {Phase.CAPITAL: N_("Open the bank"), Phase.CUT: N_("Cut"), Phase.STAKES: N_("Stake")}
PLAYING_HELP: Topics = (
    ("enter", N_("Confirm the amount or the cut on offer")),
    ("0-9", N_("Type an amount")),
    ("↑ ↓", N_("Raise or lower it by a step")),
    ("← →", N_("Halve or double it")),
    ("n m", N_("The least or the most allowed (also Home and End)")),
    ("space", N_("Turn a card when you hold the bank; skip an animation")),
    ("a", N_("Let your cards turn by themselves")),
)


class PlayingPage(TablePage):
    offer: AmountPrompt | None = None
    auto_turn = False

    def question(self) -> Question | None:
        """What this keyboard is asked, once the screen has caught up with it."""
        raise NotImplementedError

    def submit(self, question: Question, amount: int) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The game is over, and all of it has been shown."""
        raise NotImplementedError

    def present(self) -> None:
        question = self.question()
        if question is None:
            self.offer = None
        elif self.offer and self.offer.question.identity == question.identity:
            self.offer.narrow(question)
        else:
            self.offer = AmountPrompt(question, self.scene.game, self.ledger)
        super().present()

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if scene.game.ended and not self.playback.busy:
            self.finish()

    def on_screen_resume(self) -> None:
        # The Enter that closed a page over the table must not answer what was under it.
        if self.offer:
            self.offer.shown_at = monotonic()

    def asked(self) -> tuple[str, ...]:
        game = self.scene.game
        if game.phase is Phase.FLIP and self.holds_bank():
            return (game.banker,)  # For the whole run, or the seat would blink with every card.
        return (self.offer.question.player,) if self.offer else ()

    def call(self) -> Call:
        call = super().call()
        if self.playback.busy or self.scene.game.winner:
            return call
        wait = waiting(self.scene.game, self.me, self.translator)
        # The last call stays up beside its card until the next is made.
        mid_run = isinstance(self.scene.event, Flip) and self.scene.game.phase is Phase.FLIP
        return call._replace(line=wait.line or call.line) if mid_run else wait

    def announcement(self) -> CallOutView:
        shown, offer, _ = super().announcement(), self.offer, self.translator
        if not offer:
            return shown
        question = offer.question
        line = cells(instruction(question, self.scene.game, _), BOLD)
        if question.phase is Phase.FLIP:
            return shown._replace(line=line, calling=True)
        if offer.refused:
            refusal = question.out_of_range()
            line = cells(f" {self.thirteen.explain(refusal)} ", "reverse " + LOSS)
        ink = GOLD if offer.legal else LOSS
        return shown._replace(word=offer.field.text or " ", ink=ink, line=line, question=question)

    def table_keys(self) -> Iterator[Shortcut]:
        offer = self.offer
        if offer and offer.question.phase is Phase.FLIP:
            yield Shortcut("space", lambda: self._answer(offer, 0), N_("Turn"))
        elif offer:
            yield Shortcut("enter", lambda: self._confirm(offer), _CONFIRM[offer.question.phase])
            yield from offer.shortcuts()
        elif self.playback.busy:
            yield Shortcut("space enter", self.playback.hurry, N_("Skip"))
        if self.holds_bank():
            yield Shortcut("a", self._toggle_auto, N_("By hand") if self.auto_turn else N_("Auto"))

    def holds_bank(self) -> bool:
        return bool(self.me) and self.scene.game.banker == self.me

    def other_key(self, key: Key) -> None:
        offer = self.offer
        if offer and offer.question.phase is not Phase.FLIP:
            offer.type(key)

    def _confirm(self, offer: AmountPrompt) -> None:
        terminal = self.thirteen.terminal
        if self.thirteen.repeats.answers(offer.shown_at) and not (terminal and terminal.behind):
            self._answer(offer, offer.field.number or 0)

    def _answer(self, offer: AmountPrompt, amount: int) -> None:
        try:
            self.submit(offer.question, amount)
        except IllegalMove:
            offer.refuse()

    def _toggle_auto(self) -> None:
        self.auto_turn = not self.auto_turn
        self.playback.wake()
