"""Keeps a visitor's app in step with their shared table, whichever screen is on top."""

from textual.screen import Screen

from thirteen_tui.club.session import Session
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.errors import sentence
from thirteen_tui.ui.common.app import UNTIL_CLEARED, BaseApp, Commands
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.games.standings import standings_of
from thirteen_tui.ui.lobby.alerts import Alerts
from thirteen_tui.ui.lobby.chat import ChatScreen, Draft
from thirteen_tui.ui.lobby.codes import PassScreen
from thirteen_tui.ui.lobby.people import PeopleScreen


class RoomFollower:
    """Opens the screens of the table that a visitor comes to, and passes on its news."""

    def __init__(self, app: BaseApp, session: Session, code: str | None) -> None:
        self._app, self._session, self._code = app, session, code
        self._alerts, self._draft = Alerts(app, session), Draft()
        self._game: SharedGame | None = None
        self._shown: object = None
        """The table that the screens were opened for, and whether it had yet to start."""
        self._unseen_move = False

    def take_up_table(self) -> SharedGame | None:
        """The handle on the game at the visitor's table, if any, whose screens are to be opened."""
        self._shown = self._stage()
        if not (self._game and self._game.is_open):
            self._game = SharedGame(self._session) if self._session.room() else None
        elif self._game:
            self._game.read()
        return self._game

    def open_chat(self) -> list[Screen[None]]:
        """The chat, if it is open, so that it stays open when the screen under it changes."""
        return [ChatScreen(self._draft)] if self._game and self._is_open(ChatScreen) else []

    def arrive(self) -> None:
        """Open on the table that was asked for, or on the visitor's place, or on the menu."""
        app, session = self._app, self._session
        with app.showing_refusals():
            if self._code:
                session.join(self._code, sit=not session.me().may_be_returning)
        if session.room():
            app.go_home()
        else:
            app.go_to_place(arriving=True)
        if session.me().may_be_returning:
            app.push_screen(PassScreen())
        with app.showing_refusals():
            if number := session.missed_game():
                app.push_screen(standings_of(app.profile, number))
        app.screen_change_signal.subscribe(app, lambda _screen: session.viewer.wake())
        app.run_worker(self._follow())

    def note_input(self) -> None:
        """Any key or tap shows that the player is here, and has seen what was done for them."""
        if self._unseen_move:
            self._unseen_move = False
            self._app.clear_notifications()
        self._session.stir()

    def commands(self) -> Commands:
        app, commands = self._app, Commands()
        if room := self._session.room():
            if not self._is_open(ChatScreen):
                commands["talk"] = lambda: app.push_screen(ChatScreen(self._draft))
            if not self._is_open(PeopleScreen):
                commands["people"] = lambda: app.push_screen(PeopleScreen(room))
        return commands

    def ask_to_quit(self) -> None:
        _ = self._app.translator
        if not self._is_open(Dialog):
            self._app.push_screen(Dialog(_("End your visit?"), self._app.exit))

    def _is_open(self, kind: type) -> bool:
        return any(isinstance(screen, kind) for screen in self._app.screen_stack)

    def _stage(self) -> object:
        room = self._session.room()
        return room and (room.code, room.stage == "waiting")

    async def _follow(self) -> None:
        app, session, changed = self._app, self._session, self._session.viewer.listen()
        while True:
            await session.until_change(changed)
            if self._stage() != self._shown:
                await app.go_home_between_keys()
            if room := session.room():
                for screen in app.screen_stack:
                    if isinstance(screen, BaseScreen) and screen.is_mounted and screen.is_attached:
                        screen.follow_room(room)
            self._alerts.update(room)
            self._pass_on_notices()

    def _pass_on_notices(self) -> None:
        app = self._app
        for kind, template, facts in self._session.notices():
            text = sentence(app.translator(template, **facts))
            if kind == "news":
                app.notify(text)
            elif kind == "gone":  # A dialog, since the rest of a line of chat may be on its way.
                app.push_screen(Dialog(text))
            else:  # The player may well be away, so it stays until their next key.
                app.clear_notifications()
                app.notify(text, severity="warning", timeout=UNTIL_CLEARED)
                self._unseen_move = True
