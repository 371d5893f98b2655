"""The career's screen: how someone is coming on, their games, and their dailies."""

from datetime import date
from itertools import zip_longest

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static, TabbedContent, TabPane, Tabs
from textual.widgets.option_list import Option

from thirteen_tui.errors import N_
from thirteen_tui.play.career import Career
from thirteen_tui.play.daily import past_dailies
from thirteen_tui.play.history import HistoryLine
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import GOLD, cells
from thirteen_tui.ui.common.charts import Band, Chart, ChartView
from thirteen_tui.ui.common.rows import Menu
from thirteen_tui.ui.games.history import HistoryScreen
from thirteen_tui.ui.practice.daily import daily_screen

_MOST_FIGURES = 3


class CareerScreen(HistoryScreen):
    """The history between two more tabs. The accuracy fills in as new games are reviewed."""

    TITLE = N_("Career")
    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/career")
    BINDINGS = [
        Binding("tab,right", "tab(1)", N_("Next page"), key_display="tab", priority=True),
        Binding("shift+tab,left", "tab(-1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._career, self._page = Career(self.app.profile), "progress"

    @property
    def chosen(self) -> HistoryLine | None:
        return super().chosen if self._page == "games" else None

    def panel(self) -> ComposeResult:
        _ = self.translator
        with TabbedContent(initial=self._page):
            with TabPane(_("Progress"), id="progress"), VerticalScroll():
                yield Horizontal(*(Banner() for _each in range(_MOST_FIGURES)), id="totals")
                yield Static(id="lines")
                yield Chart()
            with TabPane(_("History"), id="games"):
                yield from super().panel()
            if days := past_dailies(self.app.profile, _):
                options = (Option(words, id=str(day)) for day, words in days.items())
                yield TabPane(_("Dailies"), Menu(*options), id="dailies")
        self.call_after_refresh(self._show_progress)

    def appearance(self) -> object:
        return super().appearance(), self.has_class("-upright")

    def on_mount(self) -> None:
        self.run_worker(self._review())

    def action_tab(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self._page = event.pane.id or ""
        self.set_focus(event.pane.children[0])
        self.refresh_bindings()
        self.app.say(str(event.tab.label))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(daily_screen(self.app, date.fromisoformat(event.option.id or "")))

    async def _review(self) -> None:
        for game in self._career.unreviewed:
            await self._career.review(game)
            self._show_progress()
        lines = self._career.lines(self.app.now().date(), self.translator)
        self.app.say(" ".join(map(str, lines)))

    def _figures(self) -> list[BannerView]:
        lines = self._career.lines(self.app.now().date(), self.translator)
        return [BannerView(line.figure, line.title) for line in lines if line.figure]

    def _show_progress(self) -> None:
        text, grid = self.app.palette.text, Table.grid(padding=(0, 2))
        for line in self._career.lines(self.app.now().date(), self.translator):
            if self.has_class("-upright"):  # It has no room for large figures.
                grid.add_row(Text.assemble(text(cells(f"{line.title}: ", GOLD)), line.in_full))
            else:
                grid.add_row(text(cells(line.title, GOLD)), Text(line.words))
        for banner, view in zip_longest(self.query(Banner), self._figures()):
            if banner:
                banner.view, banner.display = view, view is not None
        for lines in self.query("#lines").results(Static):
            lines.update(grid)
        for chart in self.query(Chart):
            chart.view = self._chart_view()

    def _chart_view(self) -> ChartView | None:
        _, shares = self.translator, [each.share for each in self._career.trend()]
        if len(shares) < 2:
            return None
        band = Band.scaled(shares, 1, _)
        return ChartView([band], _("accuracy, game by game"), "", apart=True)
