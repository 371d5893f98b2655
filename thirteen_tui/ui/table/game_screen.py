"""The table's screen for a game that is going on. It knows the game only by its handle."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from textual.message import Message

from thirteen_tui.engine.events import Bank, Seating, Stake
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import Refusal
from thirteen_tui.play.handle import GameHandle
from thirteen_tui.play.pace import PACES, Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.common.app import Commands
from thirteen_tui.ui.table.prompt import Prompt
from thirteen_tui.ui.table.screen import TableScreen
from thirteen_tui.ui.table.title import heading_of

_CONFIRM = {Phase.CAPITAL: "bank", Phase.CUT: "cut", Phase.STAKES: "stake"}


class GameScreen(TableScreen):
    """Shows a handle's steps, puts its questions, and gives it the answers, game after game."""

    @dataclass
    class Moved(Message):
        """The game has been shown to its end, or the next one has been dealt."""

        table: "GameScreen"

    def __init__(self, handle: GameHandle) -> None:
        super().__init__(handle.starting_game, handle.ledger)
        self.handle, self._number = handle, handle.number
        self._auto, self._shown_out = False, self.scene.game.ended
        self._forced = ""
        """What is said of an amount that was put down unasked, until the cards begin to turn."""

    @property
    def coached(self) -> bool:
        return self.handle.coached

    @property
    def own_pace(self) -> bool:
        return self.handle.own_pace

    def on_mount(self) -> None:
        self.run_worker(self._follow_handle())

    def on_unmount(self) -> None:
        self.handle.close()

    def next_step(self) -> Step | None:
        if step := self.handle.next_step():
            earlier = self._forced if isinstance(step.event, Stake | Bank) else ""
            self._forced = self.handle.word_on_forced(step, self.translator) or earlier
        return step

    def expects_step(self) -> bool:
        before_the_lot = not self.scene.game.length
        if self.in_view and not (before_the_lot and self._teach()):
            self.handle.seen()
        return self.handle.expects_step

    def slowness(self) -> float:
        """How long a beat lasts, beside the normal pace.

        A screen that has fallen behind goes faster.
        """
        return PACES[self.handle.pace(self.app.settings.pace)] / (1 + self.handle.steps_waiting)

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if scene.game.ended and not (self.playback.busy or self._shown_out):
            self._shown_out = True
            self.post_message(self.Moved(self))
        elif self.in_view:
            self._teach()

    def follow_scene(self) -> None:
        _, handle, shown = self.translator, self.handle, self.scene.game
        if self._auto != (self.app.settings.auto == "on"):
            self._auto = not self._auto
            handle.set_auto(self._auto)
        self.people = tuple(p for p in handle.people if p in shown.purses and p not in shown.bots)
        self.prompt = self._prompt_for(self._question_in_view())
        self.waiting = not self.playback.busy
        forced = "" if self.prompt else self._forced
        self.notice = "" if shown.ended else handle.notice(shown, _) or forced
        self.score = handle.score(shown)
        self.heading = heading_of(shown, handle.title(_), self.score, _, bare=handle.is_first_sight)
        self._follow_company()
        super().follow_scene()

    async def weigh(self, game: Game) -> Mapping[str, float]:
        return await self.handle.chances(game)

    def commands(self) -> Commands:
        handle, prompt, commands = self.handle, self.prompt, super().commands()
        del commands["back"]
        commands["leave"] = partial(self.app.leave, handle)
        if not self.scene.game.ended:
            commands.update(handle.actions(self.scene.game).items())
        if self.people:
            commands["by_hand" if self._auto else "auto"] = self._toggle_auto
        if not prompt:
            return commands | ({"hurry": self.playback.hurry} if self.playback.busy else {})
        if (phase := prompt.question.phase) is Phase.FLIP:
            return commands | {"turn": partial(self._answer, prompt)}
        if not (prompt.hint or handle.why_no_hint()):
            commands["hint"] = partial(self._ask_for_hint, prompt)
        return commands | {_CONFIRM[phase]: partial(self._answer, prompt)}

    def listed_commands(self) -> set[str]:
        return super().listed_commands() - (set() if self._auto_matters() else {"auto", "by_hand"})

    def take_as_amount(self, text: str) -> bool:
        """Put text that was typed elsewhere on offer, if it is an amount and one is asked for."""
        asked = self.prompt and self.prompt.question.phase is not Phase.FLIP
        if not (self.prompt and asked) or (prompt := self.prompt.reading(text)).amount is None:
            return False
        self.prompt = prompt
        return True

    async def _follow_handle(self) -> None:
        """Wake the playback at each change in the game, for as long as it is open."""
        handle = self.handle
        while handle.is_open:
            try:
                await handle.changed()
            except Refusal as refusal:
                self._stop_to_say(self.app.explain(refusal))
                continue
            if handle.number != self._number:
                self._take_up_next_game()
            if not handle.own_pace:
                self.playback.resume()  # The others do not wait for a screen that is covered.
            self._follow_company()
            self.playback.wake()

    def _teach(self) -> bool:
        """Stop for a lesson if one is due, and say whether one was."""
        if lesson := self.handle.take_lesson(self.scene, self.question, self.translator):
            self.follow_scene()  # What the lesson explains may now be shown.
            self._stop_to_say(lesson, lesson=True)
        return bool(lesson)

    def _take_up_next_game(self) -> None:
        self._number, self._shown_out, self._forced = self.handle.number, False, ""
        self.ledger, self.chances, self.remark = self.handle.ledger, {}, None
        self.scene = Scene(self.handle.starting_game)
        self.playback.cut_to(self.scene)
        self.post_message(self.Moved(self))

    def _follow_company(self) -> None:
        """Bring the chat, the other people and the clock up to date. They change between frames."""
        handle = self.handle
        self.company = handle.company
        is_current = self.scene.game.turn == handle.game.turn and not handle.game.ended
        self.clock = handle.seconds_left if is_current else None

    def _question_in_view(self) -> Question | None:
        """The handle's question, once the screen has caught up with it."""
        question, scene = self.handle.question, self.scene
        if not question or question.turn != scene.game.turn:
            return None
        # Other people's stakes and arrivals do not interrupt one's own stake.
        aside = (
            isinstance(event := scene.event, Stake | Seating) and event.player not in self.people
        )
        if aside and question.phase is Phase.STAKES:
            return question
        # Nor need the pause after a card be sat out.
        landed = scene.motion is Motion.REST and scene.game.run and scene.game.phase is Phase.FLIP
        caught_up = scene.game is self.handle.game and (landed or not self.playback.busy)
        return question if caught_up else None

    def _prompt_for(self, question: Question | None) -> Prompt | None:
        """The prompt that puts a question. It stays as it was typed while its question is open."""
        handle, terminal, held = self.handle, self.app.terminal, self.handle.company.held
        if not question:
            return None
        if self.prompt and self.prompt.question.identity == question.identity:
            return self.prompt._replace(question=question, game=handle.game, held=held)
        if terminal and terminal.narrator and question.phase is not Phase.FLIP:
            terminal.narrator.question(question, self.scene.game)
        return Prompt(question, handle.game, handle.offer(question), held=held)

    def _auto_matters(self) -> bool:
        cutting = self.question is not None and self.question.phase is Phase.CUT
        return cutting or self.scene.game.banker in self.people

    def _toggle_auto(self) -> None:
        _, on = self.translator, not self._auto
        self.app.change_settings(auto="on" if on else "off")
        if not self._auto_matters():
            self.app.mention(_("Auto is on.") if on else _("Auto is off."))

    def _answer(self, prompt: Prompt) -> None:
        try:
            self.handle.answer(prompt.question, prompt.read())
        except StoreError:
            raise
        except Refusal as why:
            if prompt.question.phase is not Phase.FLIP:
                self.prompt = prompt.refused(why)
        else:
            if held := self.handle.company.held:
                self.prompt = prompt.offering(held)  # So that typing begins another amount.
                self.app.say(self.handle.notice(self.scene.game, self.translator))
            self.playback.hurry()

    async def _ask_for_hint(self, prompt: Prompt) -> None:
        if warning := self.handle.hint_warning(self.translator):
            from thirteen_tui.ui.common.dialog import Dialog

            self.app.push_screen(Dialog(warning, partial(self._show_hint, prompt)))
        else:
            await self._show_hint(prompt)

    async def _show_hint(self, prompt: Prompt) -> None:
        """Get a hint, and show it if its question is still open.

        The amount on offer stays as it is.
        """
        best, hint = await self.handle.hint(prompt.amount or 0, self.translator)
        if self.prompt and self._is_open(prompt.question):
            self.prompt = self.prompt._replace(hint=hint, best=best)
            self.app.say(hint)
            self.catch_up()

    def _is_open(self, question: Question) -> bool:
        return self.question is not None and self.question.identity == question.identity

    def _stop_to_say(self, text: str, *, lesson: bool = False) -> None:
        # Imported late, so that the first frame does not wait for Textual's buttons.
        from thirteen_tui.ui.common.dialog import Dialog, Lesson

        self.playback.pause()
        if not self.handle.is_open:
            self.app.go_home()
        self.app.push_screen(Lesson(text) if lesson else Dialog(text))
