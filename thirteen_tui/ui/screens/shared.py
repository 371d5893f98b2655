"""A shared table, as one visitor sees it."""

import asyncio
from math import ceil
from time import monotonic

from textual.app import ComposeResult
from textual.events import Event, Key

from thirteen_tui.club.room import LONGEST_REMARK, Room
from thirteen_tui.club.seating import Sitter, is_seated
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Seating, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import holds_bank, may_refill
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.app import stylesheets
from thirteen_tui.ui.screens.dialog import Dialog
from thirteen_tui.ui.screens.playing import AMOUNT_KEYS, ANSWER_KEYS, PLAYING_HELP, PlayingScreen
from thirteen_tui.ui.screens.standings import StandingsScreen
from thirteen_tui.ui.screens.table import LAST_KEYS, WATCHING_KEYS, key
from thirteen_tui.ui.widgets.bars import Heading
from thirteen_tui.ui.widgets.callout import CallOutView
from thirteen_tui.ui.widgets.fields import TextField
from thirteen_tui.ui.widgets.ledger import LedgerView


class SharedScreen(PlayingScreen):
    """The room moves the game on by its own clock, whatever this screen is doing."""

    CSS_PATH = stylesheets("table", "shared")
    BINDINGS = [
        key("enter", "send", N_("Send")),
        key("escape", "stop_talking", N_("Cancel"), "esc"),
        key("j", "join", N_("Join")),
        key("enter", "start", N_("Start")),
        key("enter", "refill", N_("Fresh purse")),
        *ANSWER_KEYS,
        key("t", "talk", N_("Chat")),
        *AMOUNT_KEYS,
        *WATCHING_KEYS,
        key("escape", "leave", N_("Leave"), "esc"),
        *LAST_KEYS,
    ]
    HELP_TOPICS = (
        *PLAYING_HELP,
        ("t", N_("Say something to the table")),
        ("esc", N_("Give up your seat and go back to the lobby")),
        ("q  ctrl+c", N_("Disconnect. If you came with a key, your seat is kept")),
    )

    def __init__(self, room: Room, visitor: Visitor) -> None:
        super().__init__(room, visitor.name)
        self.room, self.visitor = room, visitor
        self.me = self.viewpoint = ""
        self.chat_field = TextField(most=LONGEST_REMARK, id="chat")
        self._chat_seen, self._opened_at = room.chat, monotonic()
        self._second: asyncio.TimerHandle | None = None

    @property
    def sitter(self) -> Sitter | None:
        sitter = self.room.people.get(self.visitor.name)
        return sitter if sitter and not sitter.leaving else None

    def content(self) -> ComposeResult:
        yield from super().content()
        yield self.chat_field

    def on_mount(self) -> None:
        self.room.watch(self.viewer)
        self.playback.cut_to(Scene(self.room.game))

    def on_unmount(self) -> None:
        self.room.unwatch(self.viewer)
        self.room.set_auto_turn(self.visitor.name, False)
        if self._second:
            self._second.cancel()

    def input_arrived(self, event: Event) -> bool:
        """The key that brings a player back is not an answer too."""
        woke = self.sitter and self.sitter.idle
        self._chat_seen = self.room.chat
        self.room.stirred_by(self.visitor.name)
        return not (woke and isinstance(event, Key) and event.key in ("enter", "space"))

    def slowness(self) -> float:
        """A viewer who has fallen behind is shown the steps faster."""
        return PACES[self.room.pace] / (1 + len(self.viewer.steps))

    def expects_step(self) -> bool:
        return super().expects_step() and not self.room.closed

    def show(self, scene: Scene) -> None:
        name = self.visitor.name
        self.me = self.viewpoint = name if is_seated(scene.game, name) else ""
        super().show(scene)
        if self.room.closed and not (self.playback.busy or scene.game.ended):
            self.playback.pause()
            self.app.go(Dialog(self.translator(N_("The table has closed."))))

    def question(self) -> Question | None:
        question, scene = self.room.question_for(self.visitor.name), self.scene
        if not question or question.turn != scene.game.turn or not self.me:
            return None
        # Other people's stakes and arrivals do not interrupt one's own stake.
        aside = question.phase is Phase.STAKES and isinstance(scene.event, Stake | Seating)
        return question if aside or not (self.playback.busy or self.viewer.steps) else None

    def finish(self) -> None:
        self.app.go(StandingsScreen(self.ledger_view()))

    def ledger_view(self) -> LedgerView:
        return super().ledger_view()._replace(chat=self.room.chat)

    def heading(self) -> Heading:
        _, room, heading = self.translator, self.room, super().heading()
        code = (_("code {code}", code=room.terms.code),) if room.terms.code else ()
        if room.chat and self.has_class("-narrow") and self._chat_seen is not room.chat:
            return Heading("{}: {}".format(*room.chat[-1]))  # The ledger is folded away.
        title = _("Table {number}", number=str(room.number))
        return heading._replace(title=title, details=(*code, *heading.details))

    def call(self) -> Call:
        _, call, line = self.translator, super().call(), self._standing_notice()
        if not self.room.started:
            call = call._replace(word=self.room.terms.code or _("Welcome"), tone="grand")
        return call._replace(line=line) if line else call

    def callout_view(self) -> CallOutView:
        return super().callout_view()._replace(clock=self._clock())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        talking, sitter = self.focused is self.chat_field, self.sitter
        if talking or action in ("send", "stop_talking"):
            return talking and action in ("send", "stop_talking")
        match action:
            case "join":
                return not sitter
            case "start":
                return bool(sitter) and not self.room.started
            case "refill":
                return sitter is not None and self._is_broke() and not sitter.wants_purse
        return super().check_action(action, parameters)

    def action_join(self) -> None:
        self.room.sit(self.visitor)

    async def action_start(self) -> None:
        if await self.app.keyboard.confirms(self._opened_at):
            self.room.start()

    def action_refill(self) -> None:
        self.room.ask_for_purse(self.visitor.name)

    def action_talk(self) -> None:
        self.chat_field.placeholder = self.translator(N_("Say something to the table"))
        self.chat_field.display = True
        self.set_focus(self.chat_field)

    def action_send(self) -> None:
        self.room.say(self.visitor, self.chat_field.value)
        self.chat_field.clear()
        self.action_stop_talking()

    def action_stop_talking(self) -> None:
        self.set_focus(None)
        self.chat_field.display = False

    def action_leave(self) -> None:
        _ = self.translator
        text = _("Give up your seat, and your place in this game?")
        if holds_bank(self.room.game, self.visitor.name):
            text += " " + _("Your bank plays on until it loses.")
        if self.sitter:
            self.app.push_screen(Dialog(text, self._leave))
        else:
            self._leave()

    def _leave(self) -> None:
        self.room.stand(self.visitor.name)
        self.app.go_home()

    def _standing_notice(self) -> str:
        """What this visitor needs to know more than the run's own story."""
        _, sitter = self.translator, self.sitter
        if self.room.stalled:
            return _("The server cannot save just now. The table waits.")
        if not self.room.started:
            return _("Press Enter to start when your friends are in.") if sitter else ""
        if not sitter:
            return ""
        if sitter.idle:
            return _("You are sitting out. Press any key to play again.")
        if not self.me or self.me in self.scene.game.away or sitter.wants_purse:
            return _("You will be dealt in after this run.")
        return _("You have no chips. Press Enter for a fresh purse.") if self._is_broke() else ""

    def _is_broke(self) -> bool:
        games = self.scene.game, self.room.game
        return all(may_refill(game, self.visitor.name) for game in games)

    def _clock(self) -> int | None:
        """The seconds left, with a timer set for when they next change."""
        if self._second:
            self._second.cancel()
        deadline, loop = self.room.deadline, asyncio.get_running_loop()
        if deadline is None or self.scene.game.turn != self.room.game.turn:
            return None
        seconds = max(1, ceil(deadline - loop.time()))
        if seconds > 1:
            self._second = loop.call_at(deadline - seconds + 1.001, self.app.guarded, self.present)
        return seconds
