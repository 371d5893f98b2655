"""The app, at home and on a server alike: which screen comes when."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from thirteen_tui.play.profile import Profile
from thirteen_tui.terminal.driver import Ended, Terminal
from thirteen_tui.terminal.page import Presence
from thirteen_tui.ui.common.app import BaseApp, Commands
from thirteen_tui.ui.common.messages import ReviewAsked, SeriesOpened
from thirteen_tui.ui.games.solo import table_for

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
            self.push_screen(opening(self) if opening else self._menu())
        # Textual's own driver would let a signal end the process with the terminal still raw.
        if sys.platform != "win32" and not (self.terminal or self.is_headless):
            from thirteen_tui.terminal.local import report_endings

            report_endings(self.post_message)

    def on_unmount(self) -> None:
        if self._follower:
            self._follower.stop()

    def go_home(self) -> None:
        at_table = self._follower.screens() if self._follower else []
        self.go(at_table or [self._menu()])

    def input_arrived(self, event: Message) -> bool:
        woke = self._follower and self._follower.wakes_player(event)
        return not woke and super().input_arrived(event)

    def on_series_opened(self, opened: SeriesOpened) -> None:
        self.go([table_for(self, opened.series)])

    def on_review_asked(self, asked: ReviewAsked) -> None:
        from thirteen_tui.ui.games.review import ReviewScreen

        self.push_screen(ReviewScreen(asked.recordings, asked.player))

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
        """At home nothing is lost by quitting, so there is nothing to ask."""
        if self._follower:
            self._follower.ask_to_quit()
        else:
            self.exit()

    def action_suspend_process(self) -> None:
        if suspend := getattr(self.terminal, "suspend", None):
            suspend()
        else:
            super().action_suspend_process()

    def _menu(self) -> Screen[None]:
        from thirteen_tui.ui.menu.screen import MenuScreen

        return MenuScreen()
