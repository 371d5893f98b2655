"""The members' ratings, and what they have won."""

from itertools import count

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label, Static

from thirteen_tui.club.views import GAMES_FOR_A_PLACE, Leader
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import BOLD, FAINT, GOLD, TEXT, Cells, by_sign, cells, fit
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable


class LeaderboardScreen(PanelScreen):
    """The list of members: the best first, and then those who have no place yet."""

    TITLE = N_("Leaderboard")
    CSS_PATH = stylesheets("common/panel", "common/lists", "lobby/lobby")
    BINDINGS = [Binding("enter", "app.back", show=False, priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self._me, self._leaders = self.app.player_name, self.session.leaderboard()

    def panel(self) -> ComposeResult:
        _ = self.translator
        if self._leaders:
            yield RowTable(self._fill, cursor=False)
        else:
            yield Label(_("No members have played one another yet."), classes="empty")
        note = N_("A place takes {n} finished games against regular players.")
        yield Static(_(note, n=GAMES_FOR_A_PLACE), id="note")

    def _fill(self, table: RowTable, width: int) -> None:
        _ = self.translator
        titles = ["", _("Name"), _("Rating"), _("Winnings"), _("Games"), _("Runs")]
        titles = titles if width >= 66 else titles[:4]
        winnings = max(len(titles[3]), *(len(_.signed(leader.net)) for leader in self._leaders))
        name_width = max(4, min(20, width - winnings - len(titles[2]) - 11))

        def row(place: int, leader: Leader) -> list[Cells]:
            name, rating, games, runs, net = leader
            return [
                cells("–" if rating is None else str(place), FAINT),
                fit(cells(name, GOLD if name == self._me else TEXT), name_width),
                cells("" if rating is None else str(rating), BOLD),
                cells(_.signed(net), by_sign(net)),
                *(cells(_.number(n), FAINT) for n in (games, runs)),
            ]

        table.fill(titles, map(row, count(1), self._leaders), figures=(0, 2, 3, 4, 5))
