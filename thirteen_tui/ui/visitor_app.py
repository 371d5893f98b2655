"""The app that a visitor gets: the lobby and shared tables, and nothing of the server's own."""

import logging

from thirteen_tui.club.club import Club
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.app import ThirteenApp
from thirteen_tui.ui.screens.lobby import LobbyPage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.screens.shared import SharedPage

log = logging.getLogger(__name__)


def for_visitors(refusal: Refusal) -> Refusal:
    """The store's troubles name the server's files, so they go to the log instead."""
    if not isinstance(refusal, StoreError):
        return refusal
    log.error("%s", refusal)
    return Refusal(N_("the server cannot save just now"))


class VisitorApp(ThirteenApp):
    SETTINGS = ("language", "look", "colours")

    def __init__(self, terminal: Terminal | None, club: Club, visitor: Visitor) -> None:
        preferences = Preferences(club.roster.database, visitor.key) if visitor.key else None
        super().__init__(terminal, preferences)
        self.club, self.visitor = club, visitor

    def home_page(self) -> Page:
        room = self.club.room_of(self.visitor)
        return SharedPage(self, room) if room else LobbyPage(self)

    def explain(self, refusal: Refusal) -> str:
        return super().explain(for_visitors(refusal))

    def watch_room(self, room: Room) -> None:
        self.go(SharedPage(self, room))

    def join_room(self, room: Room) -> None:
        room.sit(self.visitor)
        self.watch_room(room)
