"""The table for someone who plays at it: questions are put, and answered from the keyboard."""

from time import monotonic

from textual import on
from textual.events import Key, ScreenResume

from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.amounts import multiples
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.play.narration import Call, instruction, waiting
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.common.canvas import BOLD, GOLD, LOSS, cells
from thirteen_tui.ui.common.screen import Topics
from thirteen_tui.ui.table.amount_prompt import AmountPrompt
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.screen import TableScreen, key

ANSWER_KEYS = (
    key("enter", "confirm", N_("Stake")),
    key("space", "turn", N_("Turn")),
    key("space,enter", "hurry", N_("Skip")),
    key("down", "step(-1)", button="-"),
    key("up", "step(1)", N_("Step"), "↑↓", button="+"),
    key("i", "hint", N_("Hint")),
    key("a", "auto", N_("Auto")),
)
AMOUNT_KEYS = (
    key("left", "scale(0.5)", button="/2"),
    key("right", "scale(2)", button="×2"),
    key("home", "extreme(False)"),
    key("end", "extreme(True)"),
    key("n", "extreme_by_letter(False)"),
    key("m", "extreme_by_letter(True)"),
    key("backspace,ctrl+h", "erase(False)"),
    key("delete,ctrl+u,ctrl+w,alt+backspace", "erase(True)"),
    *(key(digit, f"type('{digit}')") for digit in "0123456789"),
)
PLAYING_HELP: Topics = (
    ("enter", N_("Confirm the amount or the cut on offer")),
    ("0-9", N_("Type an amount. 2k is 2,000")),
    ("↑ ↓", N_("Raise or lower it by a step")),
    ("← →", N_("Halve or double it")),
    ("n m", N_("The least or the most allowed (also Home and End)")),
    ("i", N_("A hint: the best amount, and why")),
    ("space", N_("Turn a card when you hold the bank; skip an animation")),
    ("a", N_("Let your cards turn by themselves")),
)
_CONFIRM = {Phase.CAPITAL: N_("Open the bank"), Phase.CUT: N_("Cut")}


class PlayingScreen(TableScreen):
    """A viewer of a game loop, which also answers its questions."""

    prompt: AmountPrompt | None = None

    def __init__(self, loop: GameLoop, name: str) -> None:
        super().__init__(loop.game, loop.host.ledger, name)
        self.loop = loop
        self.viewer = Viewer(name, self.playback.wake)

    def question(self) -> Question | None:
        """What this keyboard is asked, once the screen has caught up with it."""
        raise NotImplementedError

    def finish(self) -> None:
        """The game is over, and all of it has been shown."""
        raise NotImplementedError

    def people(self) -> list[str]:
        """Who plays at this keyboard."""
        return [self.me] if self.me else []

    @property
    def entry(self) -> AmountPrompt:
        """For the keys that work only while an amount is asked for."""
        assert self.prompt
        return self.prompt

    def next_step(self) -> Step | None:
        return self.viewer.steps.popleft() if self.viewer.steps else None

    def expects_step(self) -> bool:
        return not (self.loop.waiting or self.loop.game.ended)

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if scene.game.ended and not self.playback.busy:
            self.playback.pause()
            self.finish()

    def present(self) -> None:
        question = self.question() if self.is_attached else None
        if question is None:
            self.prompt = None
        elif self.prompt and self.prompt.question.identity == question.identity:
            self.prompt.question = question
        else:
            self.prompt = AmountPrompt(question, self.scene.game, self.ledger)
        super().present()

    @on(ScreenResume)
    def show_prompt_afresh(self) -> None:
        """The Enter that closed a screen or a field must not bounce, and answer the question."""
        if self.prompt:
            self.prompt.shown_at = monotonic()

    def asked(self) -> tuple[str, ...]:
        game = self.scene.game
        if game.phase is Phase.FLIP and game.banker in self.people():
            return (game.banker,)  # For the whole run, or the seat would blink with every card.
        return (self.prompt.question.player,) if self.prompt else ()

    def call(self) -> Call:
        call = super().call()
        if self.playback.busy or self.scene.game.winner:
            return call
        wait = waiting(self.scene.game, self.me, self.translator)
        # The last call stays up beside its card until the next is made.
        mid_run = isinstance(self.scene.event, Flip) and self.scene.game.phase is Phase.FLIP
        return call._replace(line=wait.line or call.line) if mid_run else wait

    def callout_view(self) -> CallOutView:
        _, view, prompt = self.translator, super().callout_view(), self.prompt
        if not prompt:
            return view
        question = prompt.question
        line = cells(instruction(question, self.scene.game, _), BOLD)
        if question.phase is Phase.FLIP:
            return view._replace(line=line, calling=True)
        if prompt.refusals:
            line = cells(f" {' '.join(map(self.app.explain, prompt.refusals))} ", "reverse " + LOSS)
        return view._replace(
            word=prompt.text or " ",
            ink=GOLD if prompt.legal else LOSS,
            line=line,
            question=question,
            prospect=prospect_line(self.loop.game, question, prompt.amount or 0, _),
            hint=self.coach.hint(prompt, _),
        )

    def label(self, action: str) -> str:
        _ = self.translator
        if action == "confirm" and (label := _CONFIRM.get(self.entry.question.phase)):
            return _(label)
        if action == "auto" and self.scene.game.banker in self.loop.auto_turn:
            return _("By hand")
        return super().label(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        turning = self.prompt is not None and self.prompt.question.phase is Phase.FLIP
        choosing = self.prompt is not None and not turning
        match action:
            case "turn":
                return turning
            case "hurry":
                return self.playback.busy and not self.prompt
            case "hint":
                return choosing and self.entry.question.phase in WEIGHED and self.is_coached()
            case "auto":
                return self.scene.game.banker in self.people()
            case "confirm" | "step" | "scale" | "extreme" | "erase" | "type":
                return choosing
            case "extreme_by_letter":
                # After a digit, m is millions. After a letter, it is part of a stray word.
                in_word = self.app.keyboard.letter_before not in ("", "n", "m")
                return choosing and not self.entry.typed and not in_word
        return super().check_action(action, parameters)

    def on_key(self, key: Key) -> None:
        if (
            key.key == "i"
            and self.prompt
            and not (self.prompt.typed or self.app.keyboard.letter_before)
        ):
            self.notify(self.translator(N_("There is no hint here.")), markup=False)
        elif self.check_action("type", ()) and key.is_printable and key.character != " ":
            self.entry.type(key.key if key.key in multiples() else key.character or "")
            self.present()

    async def action_confirm(self) -> None:
        prompt, terminal = self.entry, self.app.terminal
        seen = prompt.amount, bool(terminal and terminal.behind)
        confirmed = await self.app.keyboard.confirms(prompt.shown_at)
        if confirmed and prompt is self.prompt and seen == (prompt.amount, False):
            self._answer(prompt)

    def action_turn(self) -> None:
        self._answer(self.entry)

    def action_hurry(self) -> None:
        self.playback.hurry()

    def action_hint(self) -> None:
        self.loop.host.mark_hinted()
        self.coach.ask(self.loop.game, self.entry)

    def action_auto(self) -> None:
        on = self.scene.game.banker not in self.loop.auto_turn
        for player in self.people():
            self.loop.set_auto_turn(player, on)

    def action_step(self, by: int) -> None:
        self.entry.step(by)

    def action_scale(self, by: float) -> None:
        self.entry.scale(by)

    def action_extreme(self, most: bool) -> None:
        self.entry.offer(self.entry.question.most if most else self.entry.question.least)

    action_extreme_by_letter = action_extreme

    def action_erase(self, whole: bool) -> None:
        self.entry.erase(whole=whole)

    def action_type(self, digit: str) -> None:
        self.entry.type(digit)

    def _answer(self, prompt: AmountPrompt) -> None:
        try:
            self.loop.answer(prompt.question, prompt.read())
        except StoreError:
            raise
        except Refusal as why:
            if prompt.question.phase is not Phase.FLIP:
                prompt.refuse(why)
        else:
            self.playback.hurry()
