"""The net winnings of players known by key."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import FAINT, GOLD, TEXT, Cells, by_sign, cells, centre, left, right
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Header, Heading
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.visitor_app import VisitorApp

_LISTED = 1000


class LeaderboardPage(Page):
    def __init__(self, app: "VisitorApp") -> None:
        self._me, self._members = app.visitor.name, app.club.roster.leaderboard(_LISTED)
        self.header, self.roll = Header(app.display_settings), Roll(app.display_settings, width=56)
        super().__init__(app, self.header, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield from self.roll.shortcuts()
        yield Shortcut("enter", self.thirteen.back)
        yield from super().shortcuts()

    def present(self) -> None:
        self.header.show(Heading(self.translator(N_("Leaderboard"))))
        self.roll.show(self._lines)

    def _lines(self, width: int, _height: int) -> Lines:
        _ = self.translator
        if not self._members:
            nobody = centre(cells(_("Nobody with a key has played here yet."), FAINT), width)
            return Lines(0, lambda _index: (), ((), (), nobody))

        def row(place: str, name: Cells, runs: str, net: Cells) -> Cells:
            start = right(cells(f"{place}  ", FAINT), 6) + left(name, width - 32)
            return start + right(cells(runs, FAINT), 10) + right(net, 16)

        def line(index: int) -> Cells:
            name, runs, net = self._members[index]
            name_ink = GOLD if name == self._me else TEXT
            return row(
                str(index + 1),
                cells(name, name_ink),
                _.number(runs),
                cells(_.signed(net), by_sign(net)),
            )

        titles = row("", cells(_("Name"), FAINT), _("Runs"), cells(_("Winnings"), FAINT))
        return Lines(len(self._members), line, ((), titles))
