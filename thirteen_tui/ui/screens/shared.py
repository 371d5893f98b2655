"""A shared table, as one visitor sees it."""

import asyncio
from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from textual.events import Key

from thirteen_tui.club.room import LONGEST_REMARK, Room
from thirteen_tui.club.seating import Sitter, is_seated
from thirteen_tui.engine.events import Seating, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import holds_bank, may_refill
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.ui.canvas import BOLD, GOLD, LOSS, cells
from thirteen_tui.ui.keys import Field, Shortcut
from thirteen_tui.ui.screens.notice import NoticePage
from thirteen_tui.ui.screens.playing import PLAYING_HELP, PlayingPage
from thirteen_tui.ui.screens.standings import StandingsPage
from thirteen_tui.ui.widgets.bars import Heading, typed
from thirteen_tui.ui.widgets.callout import CallOutView
from thirteen_tui.ui.widgets.ledger import LedgerView

if TYPE_CHECKING:
    from thirteen_tui.ui.visitor_app import VisitorApp


class SharedPage(PlayingPage):
    HELP_TOPICS = (
        *PLAYING_HELP,
        ("t", N_("Say something to the table")),
        ("esc", N_("Give up your seat and go back to the lobby")),
        ("q  ctrl+c", N_("Disconnect. If you came with a key, your seat is kept")),
    )

    def __init__(self, app: "VisitorApp", room: Room) -> None:
        self._visit, self.room, self._who = app, room, app.visitor.name
        self._remark: Field | None = None
        self._chat_seen = room.chat
        self._hushed: Refusal | None = None
        self._second: asyncio.TimerHandle | None = None
        super().__init__(app, room.game, room.host.ledger)
        self._viewer = Viewer(self._who, self.playback.wake_soon)
        room.watch(self._viewer)

    @property
    def field(self) -> Field | None:
        return self._remark

    @property
    def sitter(self) -> Sitter | None:
        sitter = self.room.people.get(self._who)
        return sitter if sitter and not sitter.leaving else None

    def leave(self) -> None:
        super().leave()
        self.room.unwatch(self._viewer)
        if self._second:
            self._second.cancel()

    def next_step(self) -> Step | None:
        return self._viewer.steps.popleft() if self._viewer.steps else None

    def slowness(self) -> float:
        """A viewer who has fallen behind is shown the steps faster."""
        return PACES[self.room.pace] / (1 + len(self._viewer.steps))

    def show(self, scene: Scene) -> None:
        self.me = self.viewpoint = self._who if is_seated(scene.game, self._who) else ""
        super().show(scene)
        if self.playback.busy or scene.game.ended:
            return
        if self.room.closed:
            self._visit.go(NoticePage(self._visit, self.translator(N_("The table has closed."))))
        elif self.auto_turn and (question := self.question()) and question.phase is Phase.FLIP:
            self.submit(question, 0)

    def question(self) -> Question | None:
        question, scene = self.room.question_for(self._who), self.scene
        if not question or question.turn != scene.game.turn or not self.me:
            return None
        # Other people's stakes and arrivals do not interrupt one's own stake.
        aside = question.phase is Phase.STAKES and isinstance(scene.event, Stake | Seating)
        return question if aside or not (self.playback.busy or self._viewer.steps) else None

    def submit(self, question: Question, amount: int) -> None:
        self.room.answer(question, amount)

    def finish(self) -> None:
        self._visit.go(StandingsPage(self._visit, self.books()))

    def press(self, key: Key) -> None:
        # The key that brings a player back is not an answer too.
        woke = self.sitter and self.sitter.idle
        self._chat_seen = self.room.chat
        self.room.stirred_by(self._who)
        if not (woke and key.key in ("enter", "space")):
            super().press(key)

    def books(self) -> LedgerView:
        return super().books()._replace(chat=self.room.chat)

    def heading(self) -> Heading:
        _, room, heading = self.translator, self.room, super().heading()
        code = (_("code {code}", code=room.terms.code),) if room.terms.code else ()
        if room.chat and self.has_class("-narrow") and self._chat_seen is not room.chat:
            return Heading("{}: {}".format(*room.chat[-1]))  # The ledger is folded away.
        title = _("Table {number}", number=str(room.number))
        return heading._replace(title=title, details=(*code, *heading.details))

    def call(self) -> Call:
        call, line = super().call(), self._standing_notice()
        if not self.room.started:
            call = call._replace(
                word=self.room.terms.code or self.translator(N_("Welcome")), tone="grand"
            )
        return call._replace(line=line) if line else call

    def announcement(self) -> CallOutView:
        shown = super().announcement()._replace(clock=self._clock())
        if self._hushed:
            return shown._replace(line=cells(self._visit.explain(self._hushed), LOSS))
        if self._remark:
            prompt = cells(self.translator(N_("Say:")) + " ", GOLD)
            room = self.callout.outer_size.width - len(prompt) - 10
            return shown._replace(line=prompt + typed(self._remark, max(10, room)))
        if not self.room.started:
            return shown._replace(line=cells(self.call().line, BOLD))
        return shown

    def shortcuts(self) -> Iterator[Shortcut]:
        if self._remark:
            yield Shortcut("enter", self._send, N_("Send"))
            yield Shortcut("escape", self._stop_talking, N_("Cancel"))
            yield self.quit_key()
        else:
            yield from super().shortcuts()

    def table_keys(self) -> Iterator[Shortcut]:
        room, sitter = self.room, self.sitter
        if not sitter:
            yield Shortcut("j", lambda: room.sit(self._visit.visitor), N_("Join"))
        elif not room.started:
            yield Shortcut("enter", self._start, N_("Start"))
        elif self._is_broke() and not sitter.wants_purse:
            yield Shortcut("enter", lambda: room.ask_for_purse(self._who), N_("Fresh purse"))
        yield from super().table_keys()
        yield Shortcut("t", self._talk, N_("Chat"))

    def leaving_keys(self) -> Iterator[Shortcut]:
        yield Shortcut("escape", self._ask_to_leave if self.sitter else self._leave, N_("Leave"))

    def edited(self) -> None:
        self._hushed = None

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
        if not self.me or self._who in self.scene.game.away or sitter.wants_purse:
            return _("You will be dealt in after this run.")
        return _("You have no chips. Press Enter for a fresh purse.") if self._is_broke() else ""

    def _is_broke(self) -> bool:
        return all(may_refill(game, self._who) for game in (self.scene.game, self.room.game))

    def _clock(self) -> int | None:
        """The seconds left, with a timer set for when they next change."""
        if self._second:
            self._second.cancel()
        deadline, loop = self.room.deadline, asyncio.get_running_loop()
        if deadline is None or self.scene.game.turn != self.room.game.turn:
            return None
        seconds = max(1, ceil(deadline - loop.time()))
        if seconds > 1:
            self._second = loop.call_at(
                deadline - seconds + 1.001, self._visit.guarded, self.repaint
            )
        return seconds

    def _start(self) -> None:
        if self._visit.repeats.answers(self.opened_at):
            self.room.start()

    def _talk(self) -> None:
        self._remark = Field(most=LONGEST_REMARK)

    def _send(self) -> None:
        assert self._remark
        try:
            self.room.say(self._visit.visitor, self._remark.text)
        except Refusal as refusal:
            self._hushed = refusal
        else:
            self._stop_talking()

    def _stop_talking(self) -> None:
        self._remark = self._hushed = None

    def _ask_to_leave(self) -> None:
        _ = self.translator
        text = _("Give up your seat, and your place in this game?")
        if holds_bank(self.room.game, self._who):
            text += " " + _("Your bank plays on until it loses.")
        self._visit.push_screen(NoticePage(self._visit, text, self._leave))

    def _leave(self) -> None:
        self.room.stand(self._who)
        self._visit.go_home()
