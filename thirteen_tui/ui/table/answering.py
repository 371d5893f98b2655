"""Putting a game's questions to the people at the keyboard, and taking their answers."""

from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.narration import Call, instruction, waiting
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.common.canvas import BOLD, GOLD, LOSS, cells
from thirteen_tui.ui.table.amount_prompt import AmountPrompt
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.coach import Coach
from thirteen_tui.ui.table.source import LiveSource

_CONFIRM = {Phase.CAPITAL: N_("Open the bank"), Phase.CUT: N_("Cut")}


class Answering:
    """The part of the table screen that a replay does not have."""

    def __init__(self, source: LiveSource, coach: Coach) -> None:
        self.source, self._coach, self._app = source, coach, source.app
        self.prompt: AmountPrompt | None = None
        self._auto = False

    def follow(self) -> None:
        """Have the prompt match the question that is open, if any is."""
        source, terminal = self.source, self._app.terminal
        if self._auto != (self._app.settings.auto == "on"):
            self._auto = not self._auto
            source.set_auto(self._auto)
        if not (question := source.question()):
            self.prompt = None
        elif self.prompt and self.prompt.question.identity == question.identity:
            self.prompt.question = question
        else:
            self.prompt = AmountPrompt(question, source.scene.game, source.ledger)
            self._app.keyboard.offer()
            if terminal and terminal.narrator and question.phase is not Phase.FLIP:
                terminal.narrator.question(question, source.scene.game)

    def allows(self, action: str) -> bool:
        phase = self.prompt.question.phase if self.prompt else None
        match action:
            case "turn":
                return phase is Phase.FLIP
            case "hint":
                return phase in WEIGHED and self.source.coached
            case "auto":
                return bool(self.source.people)
        return phase not in (None, Phase.FLIP)

    def offers_auto(self) -> bool:
        """Whether the key is worth a place in the footer now. It works at any time."""
        cutting = self.prompt is not None and self.prompt.question.phase is Phase.CUT
        return cutting or self.source.scene.game.banker in self.source.people

    def label(self, action: str) -> str:
        """For a key whose label changes with the game."""
        _, prompt = self._app.translator, self.prompt
        if action == "confirm" and prompt and prompt.question.phase in _CONFIRM:
            return _(_CONFIRM[prompt.question.phase])
        if action == "hint" and (best := self._coach.best(prompt)) is not None:
            return _("Take {n}", n=best)
        return _("By hand") if action == "auto" and self._auto else ""

    def asked(self) -> tuple[str, ...]:
        """Whose seats are lit."""
        game = self.source.scene.game
        if game.phase is Phase.FLIP and game.banker in self.source.people:
            return (game.banker,)  # For the whole run, or the seat would blink with every card.
        return (self.prompt.question.player,) if self.prompt else ()

    def call(self, call: Call) -> Call:
        """When nothing is moving, the line says whom the table is waiting for."""
        source, scene = self.source, self.source.scene
        if source.playback.busy or scene.game.winner:
            return call
        wait = waiting(scene.game, source.me, self._app.translator)
        # The last call stays up beside its card until the next is made.
        mid_run = isinstance(scene.event, Flip) and scene.game.phase is Phase.FLIP
        return call._replace(line=wait.line or call.line) if mid_run else wait

    def callout(self, view: CallOutView) -> CallOutView:
        """With the question in place of the call."""
        app, prompt, _ = self._app, self.prompt, self._app.translator
        if not prompt:
            return view
        question = prompt.question
        line = cells(instruction(question, self.source.scene.game, _, touch=app.touch), BOLD)
        if question.phase is Phase.FLIP:
            return view._replace(line=line, calling=True)
        if prompt.refusals:
            line = cells(f" {' '.join(map(app.explain, prompt.refusals))} ", "reverse " + LOSS)
        return view._replace(
            word=prompt.text or " ",
            ink=GOLD if prompt.legal else LOSS,
            line=line,
            question=question,
            prospect=prospect_line(self.source.game, question, prompt.amount or 0, _),
            hint=self._coach.hint(prompt, _),
        )

    async def confirm(self, prompt: AmountPrompt) -> None:
        """Give the amount on offer, but only if it is the one that the player has seen."""
        terminal = self._app.terminal
        amount, unseen = prompt.amount, bool(terminal and terminal.behind)
        confirmed = await self._app.keyboard.confirms()
        if confirmed and not unseen and prompt is self.prompt and prompt.amount == amount:
            self.answer(prompt)

    def answer(self, prompt: AmountPrompt) -> None:
        try:
            self.source.answer(prompt.question, prompt.read())
        except StoreError:
            raise
        except Refusal as why:
            if prompt.question.phase is not Phase.FLIP:
                prompt.refuse(why)
                self._app.keyboard.offer()
        else:
            self.source.playback.hurry()

    async def hint(self, prompt: AmountPrompt) -> None:
        """Show the hint or, if it is showing, put its amount on offer."""
        if (best := self._coach.best(prompt)) is not None:
            prompt.offer(best)
        else:
            self.source.mark_hinted()
            await self._coach.ask(self.source.game, prompt)
            self._app.say(self._coach.hint(prompt, self._app.translator))
