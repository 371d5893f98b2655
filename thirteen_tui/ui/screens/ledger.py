"""The full ledger: every transfer, every player, and at a shared table the chat."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import CHOSEN, FAINT, Cells, cells, right, wrap
from thirteen_tui.ui.entries import entry_line, standing_lines
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Header, Heading
from thirteen_tui.ui.widgets.ledger import LedgerView, chat_lines
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp

_TRANSFERS, _STANDINGS, _CHAT = N_("Transfers"), N_("Standings"), N_("Chat")


class LedgerPage(Page):
    def __init__(self, app: "ThirteenApp", books: LedgerView) -> None:
        self._books = books
        self._entries = list(books.ledger.latest(books.game))[::-1]
        self._standings = books.game.standings()
        self._tabs = [_TRANSFERS, _STANDINGS, *([_CHAT] if books.chat else [])]
        self.header, self.roll = Header(app.display_settings), Roll(app.display_settings, width=64)
        super().__init__(app, self.header, self.roll)
        self._open(_TRANSFERS)

    def shortcuts(self) -> Iterator[Shortcut]:
        at = self._tabs.index(self._tab)
        following = self._tabs[(at + 1) % len(self._tabs)]
        yield Shortcut("tab right", lambda: self._open(following), following)
        yield Shortcut("shift+tab left", lambda: self._open(self._tabs[at - 1]))
        yield from self.roll.shortcuts()
        yield Shortcut("l enter", self.thirteen.back)
        yield from super().shortcuts()

    def present(self) -> None:
        _ = self.translator
        self.header.show(Heading(_("Ledger")))
        self.roll.show(self._lines)

    def _open(self, tab: str) -> None:
        self._tab = tab
        self.roll.position = 0 if tab == _STANDINGS else sys.maxsize

    def _lines(self, width: int, _height: int) -> Lines:
        _, books = self.translator, self._books
        tabs: Cells = ()
        for tab in self._tabs:
            tabs += cells(f" {_(tab)} ", CHOSEN if tab == self._tab else FAINT) + cells(" ")
        heading: tuple[Cells, ...] = ((), tabs, ())
        if self._tab == _CHAT:
            said = chat_lines(books.chat, width)
            return Lines(len(said), said.__getitem__, heading)
        if self._tab == _STANDINGS:
            players = [standing.player for standing in self._standings]
            lines = standing_lines(books.game, players, books.me, width - 5, _)
            places = [right(cells(f"{s.place} ", FAINT), 5) for s in self._standings]
            return Lines(len(lines), lambda index: places[index] + lines[index], heading)
        if len(books.ledger.entries) == books.ledger.entries.maxlen:
            note = cells(_("The latest entries. The export command gives them all."), FAINT)
            heading += tuple(wrap(note, width))
        entries = self._entries
        return Lines(len(entries), lambda i: entry_line(entries[i], books.me, width, _), heading)
