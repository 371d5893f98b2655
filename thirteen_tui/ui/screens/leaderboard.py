"""The net winnings of players known by key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from thirteen_tui.errors import N_
from thirteen_tui.store.roster import Roster
from thirteen_tui.ui.app import stylesheets
from thirteen_tui.ui.canvas import FAINT, GOLD, TEXT, by_sign, cells
from thirteen_tui.ui.screens.panel import PanelScreen
from thirteen_tui.ui.widgets.rows import RowTable, figure

_LISTED = 1000


class LeaderboardScreen(PanelScreen):
    """Best first."""

    CSS_PATH = stylesheets("panel", "lists")
    BINDINGS = [Binding("enter", "app.back", show=False, priority=True)]

    def __init__(self, roster: Roster, me: str) -> None:
        super().__init__()
        self._me, self._members = me, roster.leaderboard(_LISTED)

    def panel_title(self) -> str:
        return self.translator(N_("Leaderboard"))

    def panel(self) -> ComposeResult:
        _ = self.translator
        if self._members:
            yield RowTable(self._fill, cursor=False)
        else:
            yield Label(_("Nobody with a key has played here yet."), classes="empty")

    def _fill(self, table: RowTable, _width: int) -> None:
        _, text = self.translator, self.app.palette.text
        rows = (
            (
                figure(text(cells(str(place), FAINT))),
                text(cells(name, GOLD if name == self._me else TEXT)),
                figure(text(cells(_.number(runs), FAINT))),
                figure(text(cells(_.signed(net), by_sign(net)))),
            )
            for place, (name, runs, net) in enumerate(self._members, 1)
        )
        table.fill(("", _("Name"), _("Runs"), _("Winnings")), rows)
