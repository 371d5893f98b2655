"""The full ledger: every transfer, and every player."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TabbedContent, TabPane, Tabs

from thirteen_tui.errors import N_
from thirteen_tui.play.ledger import Entry, NewRun
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import FAINT, cells
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.table.entries import LedgerView, entry_line, standing_lines


class LedgerScreen(PanelScreen):
    """The ledger as it stood when it was opened."""

    TITLE = N_("Ledger")
    CSS_PATH = stylesheets("common/panel", "common/lists")
    AUTO_FOCUS = "RowTable"
    BINDINGS = [
        Binding("tab,right", "tab(1)", N_("Next page"), key_display="tab", priority=True),
        Binding("shift+tab,left", "tab(-1)", show=False, priority=True),
        Binding("l,enter", "app.back", show=False, priority=True),
    ]

    def __init__(self, view: LedgerView) -> None:
        super().__init__()
        self._view = view
        oldest_first = list(view.ledger.latest(view.game))[::-1]
        self._entries = sorted(oldest_first, key=_place_in_list)

    def panel(self) -> ComposeResult:
        _ = self.translator
        with TabbedContent():
            yield TabPane(_("Transfers"), RowTable(self._fill_transfers, cursor=False))
            yield TabPane(_("Standings"), RowTable(self._fill_standings, cursor=False))

    def action_tab(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self.set_focus(event.pane.children[0])

    def _fill_transfers(self, table: RowTable, width: int) -> None:
        _, ledger = self.translator, self._view.ledger
        if len(ledger.entries) == ledger.entries.maxlen:
            self.set_subtitle(_("The export command gives the older ones."))
        rows = ([entry_line(entry, self._view, width - 2, _)] for entry in self._entries)
        table.fill([""], rows)

    def _fill_standings(self, table: RowTable, width: int) -> None:
        places, players, _chips = zip(*self._view.game.standings(), strict=True)
        lines = standing_lines(self._view, players, width - 8, self.translator)
        numbers = (cells(str(place), FAINT) for place in places)
        title = self.translator(N_("Chance of first place")) if self._view.chances else ""
        table.fill(["", title], zip(numbers, lines, strict=True), figures=(0, 1))


def _place_in_list(entry: Entry) -> tuple[int, bool]:
    """The sort key of an entry in the full ledger.

    The latest run is on top, each under its heading. The lot is listed with the first.
    """
    return -max(1, entry.run), not isinstance(entry.what, NewRun)
