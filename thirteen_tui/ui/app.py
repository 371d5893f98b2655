"""The app, at home and on a server alike: which screen comes when."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from thirteen_tui.play.handle import GameHandle
from thirteen_tui.play.own_game import OwnGame
from thirteen_tui.play.place import return_to_place
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.terminal.driver import Ended, Terminal
from thirteen_tui.terminal.page import Presence
from thirteen_tui.ui.common.app import BaseApp, Commands
from thirteen_tui.ui.common.messages import CourseOpened, ReviewAsked, SeriesOpened
from thirteen_tui.ui.table.game_screen import GameScreen

if TYPE_CHECKING:
    from thirteen_tui.club.session import Session
    from thirteen_tui.ui.lobby.follower import RoomFollower

Opening = Callable[[BaseApp], Screen[None]]


def fast_terminal() -> Terminal | None:
    """This process's own terminal, or None where Textual's driver is to be used."""
    if sys.platform != "win32" and not os.environ.get("TEXTUAL_DRIVER"):
        from thirteen_tui.terminal.local import LocalTerminal

        return LocalTerminal()
    return None


def table_for(app: BaseApp, series: Series) -> GameScreen:
    return GameScreen(OwnGame(series, app.translator))


class ThirteenApp(BaseApp):
    """The app for one profile. Given a session too, it reaches a server's shared tables.

    Screens with stock widgets are imported when they are opened, so that a first frame at the
    table waits for none of them.
    """

    BINDINGS = [Binding("ctrl+z", "suspend_process", show=False, priority=True)]

    def __init__(
        self,
        profile: Profile,
        terminal: Terminal | None = None,
        opening: Opening | None = None,
        *,
        session: "Session | None" = None,
        code: str | None = None,
    ) -> None:
        """`opening` gives the first screen. `code` is what a visitor came with, if anything."""
        super().__init__(profile, terminal, session)
        self._opening = opening
        self._follower: RoomFollower | None = None
        if session:
            from thirteen_tui.ui.lobby import follower

            self._follower = follower.RoomFollower(self, session, code)

    def on_mount(self) -> None:
        opening, self._opening = self._opening, None
        if self._follower:
            self._follower.arrive()
        else:
            self._open(opening(self) if opening else self._menu())
        # Textual's own driver would let a signal end the process with the terminal still raw.
        if sys.platform != "win32" and not (self.terminal or self.is_headless):
            from thirteen_tui.terminal.local import report_endings

            report_endings(self.post_message)

    def go_home(self) -> None:
        """Open the screens of the game that the player is at, or else the menu.

        A table's screen lasts from game to game, with the standings over it in between.
        """
        shared = self._follower.take_up_table() if self._follower else None
        table = next((each for each in self.screen_stack if isinstance(each, GameScreen)), None)
        if not (table and table.handle.is_open):
            table = None
        screens: list[Screen[None]]
        if shared and shared.room.stage == "waiting":
            from thirteen_tui.ui.lobby.waiting import WaitingScreen

            screens = [WaitingScreen(shared)]
        elif table := table or (GameScreen(shared) if shared else None):
            screens = self._with_standings(table)
        else:
            screens = [self._menu()]
        self.go(screens + (self._follower.open_chat() if self._follower else []))

    def go_to_place(self, *, arriving: bool = False) -> None:
        with self.showing_refusals():
            if series := return_to_place(self.profile, self.session, arriving=arriving):
                self._open(table_for(self, series))
                return
        self.go_home()

    def leave(self, handle: GameHandle) -> None:
        from thirteen_tui.ui.common.dialog import Dialog

        def go() -> None:
            winnings = handle.winnings(self.translator)
            handle.leave()
            self.go_home()
            if winnings:
                self._once_built(partial(self.push_screen, Dialog(winnings)))

        if warning := handle.leaving_warning(self.translator):
            self.push_screen(Dialog(warning, go))
        else:
            go()

    def on_game_screen_moved(self, moved: GameScreen.Moved) -> None:
        if moved.table in self.screen_stack:
            self.run_worker(self.go_home_between_keys())

    def input_arrived(self, event: Message) -> bool:
        if self._follower:
            self._follower.note_input()
        return super().input_arrived(event)

    def on_series_opened(self, opened: SeriesOpened) -> None:
        self._open(table_for(self, opened.series))

    def on_course_opened(self, opened: CourseOpened) -> None:
        from thirteen_tui.ui.practice.endgames import EndgameScreen

        self.push_screen(EndgameScreen(opened.course))

    def on_review_asked(self, asked: ReviewAsked) -> None:
        from thirteen_tui.ui.games.review import ReviewScreen

        self.push_screen(ReviewScreen(asked.recordings, asked.player))

    def on_devices_asked(self) -> None:
        from thirteen_tui.ui.lobby.devices import DevicesScreen

        with self.showing_refusals():
            self.push_screen(DevicesScreen(self._begin_as_member))

    def on_presence(self, presence: Presence) -> None:
        if self.session:
            self.session.set_connected(presence.connected)

    def on_ended(self, ended: Ended) -> None:
        self.exit(return_code=ended.status)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command":
            return parameters[0] in self.commands()
        return action != "suspend_process" or not self.session

    def commands(self) -> Commands:
        return self._follower.commands() if self._follower else {}

    def action_command(self, name: str) -> None:
        self.commands()[name]()

    def action_ask_to_quit(self) -> None:
        """Quit, but let a server's visitor be asked first. At home nothing is lost by quitting."""
        if self._follower:
            self._follower.ask_to_quit()
        else:
            self.exit()

    def action_suspend_process(self) -> None:
        if suspend := getattr(self.terminal, "suspend", None):
            suspend()
        else:
            super().action_suspend_process()

    def _begin_as_member(self) -> None:
        """Take up the settings of the member that this device has become, and close all else."""
        assert self.session
        self.change_settings(**self.profile.preferences.load())
        self.go([self._menu()])
        self.notify(self.session.devices.welcome(self.translator))

    def _open(self, screen: Screen[None]) -> None:
        self.go(self._with_standings(screen) if isinstance(screen, GameScreen) else [screen])

    def _with_standings(self, table: GameScreen) -> list[Screen[None]]:
        if not (table.scene.game.ended and table.handle.game.ended):
            return [table]
        if self.session and self.session.room():
            from thirteen_tui.ui.lobby.evening import EveningScreen

            return [table, EveningScreen(table.handle)]
        from thirteen_tui.ui.games.standings import GameStandings

        return [table, GameStandings(table.handle)]

    def _menu(self) -> Screen[None]:
        from thirteen_tui.ui.menu.screen import MenuScreen

        return MenuScreen()
