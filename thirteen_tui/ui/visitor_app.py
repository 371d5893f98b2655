"""The app that a visitor gets: the lobby and shared tables, and nothing of the server's own."""

import logging

from textual.events import Event
from textual.screen import Screen

from thirteen_tui.club.club import Club
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.settings import SETTINGS
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.app import ThirteenApp
from thirteen_tui.ui.screens.lobby import LobbyScreen
from thirteen_tui.ui.screens.new_table import RoomChosen
from thirteen_tui.ui.screens.shared import SharedScreen

log = logging.getLogger(__name__)


def for_visitors(refusal: Refusal) -> Refusal:
    """The store's troubles name the server's files, so they go to the log instead."""
    if not isinstance(refusal, StoreError):
        return refusal
    log.error("%s", refusal)
    return Refusal(N_("the server cannot save just now"))


class VisitorApp(ThirteenApp):
    """Opens on the visitor's table if they have a seat, and otherwise on the lobby."""

    def __init__(self, terminal: Terminal, club: Club, visitor: Visitor) -> None:
        preferences = Preferences(club.roster.database, visitor.key) if visitor.key else None
        super().__init__(terminal, terminal.environ, preferences)
        self.club, self.visitor = club, visitor

    def offered_settings(self) -> list[str]:
        return [name for name, setting in SETTINGS.items() if setting.on_server]

    def home_screen(self) -> Screen[None]:
        room = self.club.room_of(self.visitor)
        return SharedScreen(room, self.visitor) if room else LobbyScreen(self.club, self.visitor)

    def explain(self, refusal: Refusal) -> str:
        return super().explain(for_visitors(refusal))

    def input_arrived(self, event: Event) -> bool:
        if isinstance(self.screen, SharedScreen) and not self.screen.input_arrived(event):
            return False
        return super().input_arrived(event)

    def on_room_chosen(self, chosen: RoomChosen) -> None:
        self.go(SharedScreen(chosen.room, self.visitor))
