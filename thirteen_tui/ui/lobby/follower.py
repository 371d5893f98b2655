"""Keeps a visitor's app in step with their shared table, whichever screen is on top."""

import asyncio
from contextvars import copy_context

from textual.events import Key
from textual.message import Message
from textual.screen import Screen

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import RoomView
from thirteen_tui.engine.seating import holds_bank
from thirteen_tui.errors import sentence
from thirteen_tui.ui.common.app import UNTIL_CLEARED, BaseApp, Commands
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.games.standings import standings_of
from thirteen_tui.ui.lobby.alerts import Alerts
from thirteen_tui.ui.lobby.chat import ChatScreen, Draft
from thirteen_tui.ui.lobby.codes import PassScreen
from thirteen_tui.ui.lobby.evening import EveningScreen
from thirteen_tui.ui.lobby.people import PeopleScreen
from thirteen_tui.ui.lobby.shared import SharedSource
from thirteen_tui.ui.lobby.waiting import WaitingScreen
from thirteen_tui.ui.table.screen import TableScreen


class RoomFollower:
    """Changes screens as the table changes games, and passes on the session's notices."""

    def __init__(self, app: BaseApp, session: Session, code: str | None) -> None:
        self._app, self._session, self._code = app, session, code
        self._alerts, self._draft = Alerts(app, session), Draft()
        self._shown: object = None
        """The game and the stage that the screens were opened for."""
        self._due: asyncio.Handle | None = None
        self._next_second: asyncio.Handle | None = None
        self._unseen_move = False
        self._context = copy_context()

    @property
    def room(self) -> RoomView | None:
        return self._session.room()

    def arrive(self) -> None:
        """Open on the table that was asked for, or the one where a seat is kept, or the menu."""
        app, session = self._app, self._session
        self._context = copy_context()  # Another player's app may be the one to wake this.
        with app.showing_refusals():
            if self._code:
                session.join(self._code, sit=not session.me().may_be_returning)
        with app.showing_refusals():
            if not self.room and app.left_a_seat_last:
                session.return_to_seat()
        app.go_home()
        if session.me().may_be_returning:
            app.push_screen(PassScreen())
        with app.showing_refusals():
            if number := session.missed_game():
                app.push_screen(
                    standings_of(app.profile, number, session.shared_results()[number].name)
                )
        session.on_room_change = self._wake
        app.screen_change_signal.subscribe(app, lambda _screen: self._wake())
        self._wake()

    def stop(self) -> None:
        self._session.on_room_change = lambda: None
        for handle in filter(None, (self._due, self._next_second)):
            handle.cancel()

    def screens(self) -> list[Screen[None]]:
        """The table's screen, if the visitor is at one. An open chat stays open over it."""
        app, room = self._app, self.room
        self._shown = _stage_of(room)
        if not room:
            return []
        screen: Screen[None]
        if room.stage == "playing":
            screen = TableScreen(SharedSource(app, self._session, room))
        else:
            screen = WaitingScreen(room) if room.stage == "waiting" else EveningScreen(room)
        return [screen, ChatScreen(self._draft)] if self._is_open(ChatScreen) else [screen]

    def wakes_player(self, event: Message) -> bool:
        """Note a key. The one that brings a player back from sitting out is not an answer too."""
        if self._unseen_move:
            self._unseen_move = False
            self._app.clear_notifications()
        woke = self._session.stir() and isinstance(self._app.screen, TableScreen)
        return woke and isinstance(event, Key) and event.key in ("enter", "space")

    def commands(self) -> Commands:
        """A replay over the table is not the table, so it cannot be left from there."""
        app, commands = self._app, Commands()
        if room := self.room:
            if not self._is_open(ChatScreen):
                commands["talk"] = lambda: app.push_screen(ChatScreen(self._draft))
            if not self._is_open(PeopleScreen):
                commands["people"] = lambda: app.push_screen(PeopleScreen(room))
            if len(app.screen_stack) == 2:
                commands["leave"] = lambda: self._leave(room)
        return commands

    def _leave(self, room: RoomView) -> None:
        """A game against bots alone waits, as at home. Giving up a seat is asked about first."""
        _, session = self._app.translator, self._session
        turn = session.turn()
        if room.role != "player":
            session.leave()
        elif room.stage == "playing" and turn.alone and room.seat_name:
            session.step_away()
        else:
            text = [_("Leave the table?")]
            if room.stage == "playing" and room.seat_name:
                kept = _("Your chips stay in the standings.")
                text.append(kept if turn.game.table.circuits else _("You give up your chips."))
                if holds_bank(turn.game, room.seat_name):
                    text.append(_("Your bank plays on until it loses."))
            self._app.push_screen(Dialog(" ".join(text), session.leave))

    def ask_to_quit(self) -> None:
        _ = self._app.translator
        if not self._is_open(Dialog):
            self._app.push_screen(Dialog(_("End your visit?"), self._app.exit))

    def _is_open(self, kind: type) -> bool:
        return any(isinstance(screen, kind) for screen in self._app.screen_stack)

    def _wake(self) -> None:
        if not self._due:
            loop = asyncio.get_running_loop()
            self._due = loop.call_soon(self._app.guarded, self._look, context=self._context)

    def _look(self) -> None:
        app, room, self._due = self._app, self.room, None
        if _stage_of(room) != self._shown:
            app.go_home()
        elif room:
            for screen in app.screen_stack:
                if isinstance(screen, BaseScreen) and screen.is_mounted and screen.is_attached:
                    screen.follow_room(room)
        self._alerts.update(room)
        self._pass_on_notices()
        self._count_down(room)

    def _count_down(self, room: RoomView | None) -> None:
        """Look again when the seconds on the clock next change."""
        if self._next_second:
            self._next_second.cancel()
        if (
            room
            and (turn := self._session.turn()).deadline
            and (left := turn.seconds_left or 1) > 1
        ):
            when = turn.deadline - left + 1.001
            self._next_second = asyncio.get_running_loop().call_at(when, self._wake)

    def _pass_on_notices(self) -> None:
        app = self._app
        for kind, template, facts in self._session.notices():
            text = sentence(app.translator(template, **facts))
            if kind == "news":
                app.notify(text)
            else:  # The player may well be away, so it stays until their next key.
                app.clear_notifications()
                app.notify(text, severity="warning", timeout=UNTIL_CLEARED)
                self._unseen_move = True


def _stage_of(room: RoomView | None) -> object:
    """The end of a game is left out: the table's screen shows it out, and only then moves on."""
    return room and (room.number, room.stage == "waiting")
