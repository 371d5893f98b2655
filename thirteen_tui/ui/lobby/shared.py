"""The game at a shared table, as one visitor sees it."""

import asyncio
from math import ceil

from textual.app import ComposeResult

from thirteen_tui.club.clock import now
from thirteen_tui.club.seating import is_seated
from thirteen_tui.engine.events import Seating, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import may_refill
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.lobby.chat import ChatField
from thirteen_tui.ui.lobby.evening import EveningScreen
from thirteen_tui.ui.lobby.seated import SeatedScreen
from thirteen_tui.ui.lobby.sitting import Sitting
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.ledger import Chat, LedgerView
from thirteen_tui.ui.table.playing import AMOUNT_KEYS, ANSWER_KEYS, PLAYING_HELP, PlayingScreen
from thirteen_tui.ui.table.screen import LAST_KEYS, WATCHING_KEYS, key
from thirteen_tui.ui.table.table import TableView
from thirteen_tui.ui.table.title import Heading

_REMARK_SHOWN_FOR = 8.0
"""Seconds, in the top row, when the ledger that holds the chat is folded away."""


class SharedScreen(PlayingScreen, SeatedScreen):
    """The room moves the game on by its own clock, whatever this screen is doing."""

    CSS_PATH = stylesheets("table/table", "lobby/shared")
    KEEPS_TALKING = False
    BINDINGS = [
        key("enter", "send", N_("Send")),
        key("escape", "stop_talking", N_("Cancel"), "esc"),
        key("j", "join", N_("Join")),
        key("enter", "refill", N_("Fresh purse")),
        *ANSWER_KEYS,
        key("t", "talk", N_("Chat")),
        *AMOUNT_KEYS,
        key("w", "people", N_("Who")),
        key("escape", "leave", N_("Leave"), "esc"),
        *WATCHING_KEYS,
        *LAST_KEYS,
    ]
    HELP_TOPICS = (
        *PLAYING_HELP,
        ("t", N_("Say something to the table")),
        ("w", N_("Who is here: mute, invite, and the owner's powers")),
        ("esc", N_("Give up your seat and go back to the lobby")),
        ("q  ctrl+c", N_("Disconnect. Your seat is kept for your key or your pass")),
    )

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.room, sitting.visitor.name)
        self.sitting, self.room, self.viewer = sitting, sitting.room, sitting.viewer
        self.me = self.viewpoint = ""
        self._number = self.room.number
        self._chat = self._heard()
        self._dropped: frozenset[str] = frozenset()
        self._remark_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def content(self) -> ComposeResult:
        yield from super().content()
        yield ChatField(self.sitting)

    def on_mount(self) -> None:
        steps = self.viewer.steps
        self.playback.cut_to(Scene(steps[0].before if steps else self.room.game))

    def on_unmount(self) -> None:
        if self._timer:
            self._timer.cancel()

    def follow(self) -> None:
        chat, dropped = self._heard(), frozenset(self.room.players) - set(self.room.present)
        if (chat, dropped) != (self._chat, self._dropped):
            if chat[-1:] != self._chat[-1:]:
                self._remark_until = now() + _REMARK_SHOWN_FOR
            self._chat, self._dropped = chat, dropped
            self.present()
        self.playback.wake()

    def next_step(self) -> Step | None:
        """The steps of a rematch are for the screen that is about to replace this one."""
        return super().next_step() if self.room.number == self._number else None

    def slowness(self) -> float:
        """A viewer who has fallen behind is shown the steps faster."""
        return PACES[self.room.pace] / (1 + len(self.viewer.steps))

    def expects_step(self) -> bool:
        return super().expects_step() and not self.room.closed

    def coaching_allowed(self) -> bool:
        return self.room.terms.advice or self.room.host.people == [self.me]

    def show(self, scene: Scene) -> None:
        name = self.sitting.visitor.name
        self.me = self.viewpoint = name if is_seated(scene.game, name) else ""
        super().show(scene)

    def question(self) -> Question | None:
        question, scene = self.room.question_for(self.me), self.scene
        if not question or question.turn != scene.game.turn:
            return None
        # Other people's stakes and arrivals do not interrupt one's own stake.
        aside = question.phase is Phase.STAKES and isinstance(scene.event, Stake | Seating)
        return question if aside or not (self.playback.busy or self.viewer.steps) else None

    def finish(self) -> None:
        if self.room.number == self._number and self in self.app.screen_stack:
            self.app.go(EveningScreen(self.sitting))

    def table_view(self) -> TableView:
        return super().table_view()._replace(dropped=self._dropped)

    def ledger_view(self) -> LedgerView:
        return super().ledger_view()._replace(chat=self._chat, dropped=self._dropped)

    def heading(self) -> Heading:
        _, room, heading = self.translator, self.room, super().heading()
        if self._chat and self.has_class("-narrow") and now() < self._remark_until:
            return Heading("{}: {}".format(*self._chat[-1]))
        details = heading.details
        if guest_pass := self.sitting.sitter and self.sitting.visitor.guest_pass:
            details = (_("your pass {letters}", letters=guest_pass), *details)
        elif not room.terms.walk_in:
            details = (_("code {code}", code=room.terms.code), *details)
        return heading._replace(title=_("Table {number}", number=str(room.number)), details=details)

    def call(self) -> Call:
        call, line = super().call(), self._standing_notice()
        return call._replace(line=line) if line else call

    def callout_view(self) -> CallOutView:
        return super().callout_view()._replace(clock=self._clock())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.allows(action):
            return False
        if action == "refill":
            sitter = self.sitting.sitter
            return bool(sitter and not sitter.wants_purse and self._is_broke())
        return super().check_action(action, parameters)

    def action_stop_talking(self) -> None:
        super().action_stop_talking()
        self.show_prompt_afresh()

    def action_refill(self) -> None:
        self.room.ask_for_purse(self.me)

    def _heard(self) -> Chat:
        return tuple((line.name, line.text) for line in self.sitting.heard() if line.speaker)

    def _standing_notice(self) -> str:
        """What this visitor needs to know more than the run's own story."""
        _, sitter = self.translator, self.sitting.sitter
        if self.room.stalled:
            return _("The server cannot save just now. The table waits.")
        if self.sitting.is_knocking:
            return _("You have asked the owner for a seat.")
        if not sitter:
            return _("The game is paused until a player is back.") if self.room.paused else ""
        if sitter.idle:
            return _("You are sitting out. Press any key to play again.")
        if self.room.paused:
            return _("The game is paused. Press any key to go on.")
        if not self.me or self.me in self.scene.game.away or sitter.wants_purse:
            return _("You will be dealt in after this run.")
        return _("You have no chips. Press Enter for a fresh purse.") if self._is_broke() else ""

    def _is_broke(self) -> bool:
        return all(may_refill(game, self.me) for game in (self.scene.game, self.room.game))

    def _clock(self) -> int | None:
        """The seconds left, with a timer set for when they next change."""
        if self._timer:
            self._timer.cancel()
        deadline = self.room.deadline
        if deadline is None or self.scene.game.turn != self.room.game.turn:
            return None
        seconds = max(1, ceil(deadline - now()))
        if seconds > 1:
            loop, when = asyncio.get_running_loop(), deadline - seconds + 1.001
            self._timer = loop.call_at(when, self.app.guarded, self.present)
        return seconds
