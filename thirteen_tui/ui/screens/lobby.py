"""Where a visitor arrives: play now, or pick a table."""

import asyncio
from collections.abc import Callable, Iterator
from contextvars import copy_context
from typing import TYPE_CHECKING

from thirteen_tui.club.room import Room
from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import BOLD, FAINT, GOLD, Cells, cells, left, spread
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.leaderboard import LeaderboardPage
from thirteen_tui.ui.screens.new_table import CodePage, OpenTablePage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.screens.reading import RulesPage
from thirteen_tui.ui.screens.settings import SettingsPage
from thirteen_tui.ui.widgets.bars import Banner, Note, Proclamation
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.visitor_app import VisitorApp

_REFRESH_SECONDS = 0.3
_ITEMS = {
    N_("Play now"): N_("a seat at the busiest open table"),
    N_("Open a table"): N_("your own settings, public or private"),
    N_("Enter a code"): N_("to a friend's private table"),
    N_("Leaderboard"): "",
    N_("Rules"): "",
    N_("Settings"): "",
}


class LobbyPage(Page):
    def __init__(self, app: "VisitorApp") -> None:
        self._visit, self._club = app, app.club
        self._actions: list[Callable[[], object]] = [
            lambda: app.watch_room(app.club.play_now(app.visitor)),
            lambda: app.push_screen(OpenTablePage(app)),
            lambda: app.push_screen(CodePage(app)),
            lambda: app.push_screen(LeaderboardPage(app)),
            lambda: app.push_screen(RulesPage(app)),
            lambda: app.push_screen(SettingsPage(app)),
        ]
        self._rooms = app.club.public_rooms()
        self._refreshing: asyncio.TimerHandle | None = None
        self._own_context = copy_context()
        self.banner, self.note = Banner(app.display_settings), Note(app.display_settings)
        self.roll = Roll(app.display_settings, cursor=True)
        super().__init__(app, self.banner, self.roll, self.note)
        app.club.listeners.add(self._rooms_changed)

    def leave(self) -> None:
        self._club.listeners.discard(self._rooms_changed)
        if self._refreshing:
            self._refreshing.cancel()

    def shortcuts(self) -> Iterator[Shortcut]:
        if room := self._chosen_room():
            yield Shortcut("enter", lambda: self._visit.join_room(room), N_("Join"))
            yield Shortcut("w", lambda: self._visit.watch_room(room), N_("Watch"))
        else:
            yield Shortcut("enter", self._actions[self.roll.position], N_("Open"))
        yield from self.roll.shortcuts()
        yield Shortcut(
            "? h f1", lambda: self._visit.push_screen(RulesPage(self._visit)), N_("Rules")
        )
        yield self.quit_key()

    def present(self) -> None:
        _, visitor = self.translator, self._visit.visitor
        self.banner.show(Proclamation(_("Thirteen"), _("Welcome, {name}.", name=visitor.name)))
        self.roll.show(self._lines)
        if visitor.key:
            note = _("You are known by your key: your name, seat and winnings are kept.")
        elif visitor.renamed:
            note = _("That name is taken. With an SSH key you would keep a name of your own.")
        else:
            note = _("You are a guest. Connect with an SSH key to keep your name and seat.")
        self.note.show(cells(note, FAINT))

    def _chosen_room(self) -> Room | None:
        index = self.roll.position - len(_ITEMS)
        return self._rooms[index] if index >= 0 else None

    def _lines(self, width: int, _height: int) -> Lines:
        _ = self.translator
        items = [
            left(cells(f" {_(name)}", BOLD), 20) + cells(_(hint) if hint else "", FAINT)
            for name, hint in _ITEMS.items()
        ]

        def line(index: int) -> Cells:
            if index < len(items):
                return items[index]
            return self._room_line(self._rooms[index - len(items)], width)

        return Lines(len(items) + len(self._rooms), line)

    def _room_line(self, room: Room, width: int) -> Cells:
        _, table = self.translator, room.game.table
        length = (
            _.plural("{n} circuit", "{n} circuits", table.circuits)
            if table.circuits
            else _("endless")
        )
        terms = _("minimum {amount}", amount=table.minimum) + f" · {length} "
        title = cells(" " + _("Table {number}", number=str(room.number)), GOLD)
        return spread(left(title, 20) + cells(", ".join(room.players)), cells(terms, FAINT), width)

    def _rooms_changed(self) -> None:
        if not self._refreshing:
            self._refreshing = asyncio.get_running_loop().call_later(
                _REFRESH_SECONDS, self._visit.guarded, self._list_rooms, context=self._own_context
            )

    def _list_rooms(self) -> None:
        self._refreshing = None
        chosen, self._rooms = self._chosen_room(), self._club.public_rooms()
        if chosen:
            self.roll.position = (
                len(_ITEMS) + self._rooms.index(chosen) if chosen in self._rooms else 0
            )
        self.repaint()
