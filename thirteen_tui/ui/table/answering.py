"""Putting a game's questions to the people at the keyboard, and taking their answers."""

from functools import partial

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.play.narration import Call, instruction, waiting
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.common.app import Commands
from thirteen_tui.ui.common.canvas import BOLD, GOLD, LOSS, cells
from thirteen_tui.ui.table.amount_prompt import AmountPrompt
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.source import LiveSource

_CONFIRM = {Phase.CAPITAL: "bank", Phase.CUT: "cut", Phase.STAKES: "stake"}


class Answering:
    """The part of the table screen that a replay does not have."""

    def __init__(self, source: LiveSource) -> None:
        self._source, self._app = source, source.app
        self.prompt: AmountPrompt | None = None
        self._auto = False

    def follow(self) -> None:
        """Have the prompt match the question that is open, if any is."""
        source, terminal = self._source, self._app.terminal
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

    def commands(self) -> Commands:
        """The keys that answer, and that work now."""
        source, prompt = self._source, self.prompt
        commands: Commands = {}
        if source.people:
            commands["by_hand" if self._auto else "auto"] = self._toggle_auto
        if not prompt:
            return commands
        if (phase := prompt.question.phase) is Phase.FLIP:
            return commands | {"turn": partial(self._answer, prompt)}
        if prompt.advice:
            commands["take"] = partial(prompt.offer, prompt.advice.best)
        elif phase in WEIGHED and source.coached:
            commands["hint"] = partial(self._ask_for_hint, prompt)
        return commands | prompt.commands() | {_CONFIRM[phase]: partial(self._confirm, prompt)}

    def offers_auto(self) -> bool:
        """Whether the key is worth a place in the footer now. It works at any time."""
        cutting = self.prompt is not None and self.prompt.question.phase is Phase.CUT
        return cutting or self._source.scene.game.banker in self._source.people

    def asked(self) -> tuple[str, ...]:
        """Whose seats are lit."""
        game = self._source.scene.game
        if game.phase is Phase.FLIP and game.banker in self._source.people:
            return (game.banker,)  # For the whole run, or the seat would blink with every card.
        return (self.prompt.question.player,) if self.prompt else ()

    def call(self, call: Call) -> Call:
        """When nothing is moving, the line says whom the table is waiting for."""
        source, scene = self._source, self._source.scene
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
        line = cells(instruction(question, self._source.scene.game, _, touch=app.touch), BOLD)
        if question.phase is Phase.FLIP:
            return view._replace(line=line, calling=True)
        if prompt.refusals:
            line = cells(f" {' '.join(map(app.explain, prompt.refusals))} ", "reverse " + LOSS)
        return view._replace(
            word=prompt.text or " ",
            ink=GOLD if prompt.legal else LOSS,
            line=line,
            question=question,
            prospect=prospect_line(self._source.game, question, prompt.amount or 0, _),
            hint=prompt.hint(_),
        )

    def _toggle_auto(self) -> None:
        _, on = self._app.translator, not self._auto
        self._app.change_settings(auto="on" if on else "off")
        if not self.offers_auto():
            self._app.mention(_("Auto is on.") if on else _("Auto is off."))

    async def _confirm(self, prompt: AmountPrompt) -> None:
        """Give the amount on offer, but only if it is the one that the player has seen."""
        terminal = self._app.terminal
        amount, unseen = prompt.amount, bool(terminal and terminal.behind)
        confirmed = await self._app.keyboard.confirms()
        if confirmed and not unseen and prompt is self.prompt and prompt.amount == amount:
            self._answer(prompt)

    def _answer(self, prompt: AmountPrompt) -> None:
        try:
            self._source.answer(prompt.question, prompt.read())
        except StoreError:
            raise
        except Refusal as why:
            if prompt.question.phase is not Phase.FLIP:
                prompt.refuse(why)
                self._app.keyboard.offer()
        else:
            self._source.playback.hurry()

    async def _ask_for_hint(self, prompt: AmountPrompt) -> None:
        if warning := self._source.hint_warning():
            from thirteen_tui.ui.common.dialog import Dialog

            self._app.push_screen(Dialog(warning, partial(self._hint, prompt)))
        else:
            await self._hint(prompt)

    async def _hint(self, prompt: AmountPrompt) -> None:
        """Work out a hint. The amount on offer stays as it is."""
        self._source.mark_hinted()
        prompt.game = self._source.game
        prompt.advice = await think(advise, prompt.game, prompt.question, prompt.amount or 0)
        self._app.say(prompt.hint(self._app.translator))
        self._source.playback.wake()
