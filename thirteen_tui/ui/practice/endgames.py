"""The table's screen for a course of endgames."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import work
from textual.screen import Screen

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import Refusal
from thirteen_tui.play.endgame_words import habits
from thirteen_tui.play.endgames import Course, Endgame, Verdict
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.app import Commands
from thirteen_tui.ui.practice.verdict import VerdictScreen
from thirteen_tui.ui.table.prompt import Prompt
from thirteen_tui.ui.table.screen import TableScreen
from thirteen_tui.ui.table.title import Heading, heading_of


class EndgameScreen(TableScreen):
    """Sets each endgame out on the felt, and takes its answer as a game's own table would."""

    WANTS_A_PAUSE = True  # An answer cannot be taken back.

    def __init__(self, course: Course, then: Callable[[], Screen[None]] | None = None) -> None:
        """`then` gives the screen that follows the last endgame. With none, this one closes."""
        game = Game(Table(()), {self.app.player_name: Table.purse}, {})  # Until the first is found.
        super().__init__(game, Ledger(game))
        self.course, self._then = course, then
        self._endgame: Endgame | None = None
        self._trouble: Refusal | None = None
        """Why the next endgame could not be set out."""
        self._on_top = asyncio.Event()

    @property
    def coached(self) -> bool:
        return False

    def next_step(self) -> Step | None:
        return None

    def on_mount(self) -> None:
        self._put_next()

    def on_screen_resume(self) -> None:
        self._on_top.set()

    def follow_scene(self) -> None:
        _, endgame = self.translator, self._endgame
        title = self.course.title(endgame, _)
        self.heading, self.notice = Heading(title[0]), _("Setting out the chips…")
        if endgame:
            heading = heading_of(endgame.game, title, self.score, _, bare=True)
            self.heading = heading._replace(details=heading.details[:-1])  # The last is the run.
        if self._trouble:
            self.notice = self.app.explain(self._trouble)
        elif self.prompt:
            asked = _("Which amount gives the best chance of first place?")
            self.notice = f"{asked} {self.course.terms(_)}".rstrip()
        super().follow_scene()

    def commands(self) -> Commands:
        commands, prompt = super().commands(), self.prompt
        del commands["pace"], commands["odds"]
        if self._trouble:
            commands["try_again"] = self._put_next
        if prompt:
            commands["stake" if prompt.game.capital else "bank"] = partial(self._answer, prompt)
            commands["habits"] = partial(self._tell_habits, prompt)
        return commands

    @work(exclusive=True, group="endgame")
    async def _put_next(self) -> None:
        """Find the next endgame while the last one's verdict is being read, and then set it out."""
        _, self._trouble = self.translator, None
        try:
            endgame = await self.course.next(self.app.player_name, _)
        except Refusal as refusal:
            self._trouble = refusal
            self.app.say(self.app.explain(refusal))
            self.catch_up()
            return
        await self._on_top.wait()
        if not endgame:
            if self._then:
                self.app.switch_screen(self._then())
            else:
                await self.app.action_back()
            return
        self._endgame, self.people = endgame, (endgame.question.player,)
        self.ledger = Ledger(endgame.game)
        if verdict := await self.course.earlier_verdict(endgame, _):
            self._show_verdict(endgame, verdict)
            return
        self.prompt = Prompt(endgame.question, endgame.game, endgame.question.least)
        self.playback.cut_to(Scene(endgame.game))
        self.app.say(" ".join([self.course.introduction(endgame, _), *endgame.description(_)]))
        if (terminal := self.app.terminal) and terminal.narrator:
            terminal.narrator.question(endgame.question, endgame.game)

    def _tell_habits(self, prompt: Prompt) -> None:
        """Say how each bot plays, where a game's hint would stand. Once more takes it away."""
        told = "" if prompt.hint else " ".join(habits(prompt.game, self.translator))
        self.prompt = prompt._replace(hint=told)

    async def _answer(self, prompt: Prompt) -> None:
        assert self._endgame
        try:
            verdict = await self.course.answer(self._endgame, prompt.read(), self.translator)
        except Refusal as why:
            self.prompt = prompt.refused(why)
        else:
            self._show_verdict(self._endgame, verdict)

    def _show_verdict(self, endgame: Endgame, verdict: Verdict) -> None:
        self.prompt = None
        self.question = endgame.question  # The rivals' likely stakes stay on the felt.
        self.playback.cut_to(Scene(endgame.game))
        self._on_top.clear()
        self.app.push_screen(VerdictScreen(endgame, verdict))
        self._put_next()
