"""The career: games, first places, results against each character, and the trend of one's play."""

from statistics import fmean

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, Static

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.errors import N_
from thirteen_tui.play.career import Career
from thirteen_tui.play.profile import Profile
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import BOLD, FAINT, LINE, by_sign, cells, left
from thirteen_tui.ui.common.charts import Chart, ChartView, Series
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable, flush_right

_LATELY = 5
"""Games."""
_LABELLED = 8
"""Up to so many games, each bar has its figure under it."""


class CareerScreen(PanelScreen):
    """The trend fills in while the games that have never been reviewed are weighed."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/career")

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._career = career = Career(profile.database)
        self._rivalries = career.rivalries()
        self._met = [key for key in CHARACTERS if key in self._rivalries]

    def panel_title(self) -> str:
        return self.translator(N_("Career"))

    def panel(self) -> ComposeResult:
        _, career = self.translator, self._career
        if not career.games:
            yield Label(_("Finish a game, and your career begins here."), classes="empty")
            return
        with Horizontal(id="totals"):
            yield Banner(BannerView(str(len(career.games)), _("Games")))
            yield Banner(BannerView(str(career.firsts), _("Wins")))
            yield Banner(BannerView(_.percent(career.firsts / len(career.games), 0), _("Win rate")))
        if self._met:
            rivals = RowTable(self._fill, cursor=False)
            rivals.styles.height = len(self._met) + 1
            yield rivals
        yield Static(self._heading(), id="trend")
        yield Chart(self._chart_view())
        self.call_after_refresh(self.set_subtitle, self._footnote())

    def on_mount(self) -> None:
        self.run_worker(self._fill_trend())

    async def _fill_trend(self) -> None:
        async for _game in self._career.fill_trend():
            for heading in self.query("#trend").results(Static):
                heading.update(self._heading())
            for chart in self.query(Chart):
                chart.view = self._chart_view()

    def _footnote(self) -> str:
        _, career = self.translator, self._career
        even = _("Pure luck wins {share}", share=_.percent(career.even_share, 0))
        hinted = _("With hints: {games}", games=career.hinted)
        return f"{even}. {hinted}" if career.hinted else even

    def _heading(self) -> Text:
        _, text, trend = self.translator, self.app.palette.text, self._career.trend
        if self._career.unreviewed:
            state = _("Games still to review: {games}", games=self._career.unreviewed)
        elif len(trend) > _LATELY:
            state = _(
                "Lately {lately} a game; before that, {earlier}.",
                lately=round(100 * fmean(trend[-_LATELY:])),
                earlier=round(100 * fmean(trend[:-_LATELY])),
            )
        elif trend:
            state = _("On average {points} a game.", points=round(100 * fmean(trend)))
        else:
            state = _("Only a game with a circuit limit can be reviewed.")
        return Text("\n").join(
            [text(cells(_("Points of chance lost to mistakes"), BOLD)), Text(state)]
        )

    def _chart_view(self) -> ChartView | None:
        _, trend = self.translator, self._career.trend
        if not trend:
            return None
        top, points = max(0.1, *trend), [_.number(round(100 * lost)) for lost in trend]
        bars = [lost / top for lost in trend] + [0.0] * (_LABELLED - len(trend))
        scale = cells(_.number(round(100 * top)), FAINT)
        series = Series(bars, "heat on room", [cells("0".rjust(len(scale)), FAINT)], top=scale)
        if len(trend) > _LABELLED:
            return ChartView([series], _("earlier"), _("last game"), apart=True)
        figures = {at: cells(lost, BOLD) for at, lost in enumerate(points)}
        return ChartView([series], "", "", figures, apart=True)

    def _fill(self, table: RowTable, width: int) -> None:
        _, text = self.translator, self.app.palette.text
        titles = _("Games"), _("Wins"), _("Beaten")
        room = width - sum(map(len, titles)) - 8
        gauge = max(0, room - 21)

        def row(key: str) -> list[Text]:
            character, rivalry = CHARACTERS[key], self._rivalries[key]
            portrait = cells(f"{character.portrait} " * (room >= 16), FAINT)
            ink, filled = by_sign(rivalry.ahead - 0.5), round(rivalry.ahead * gauge)
            share = cells(_.percent(rivalry.ahead, 0).rjust(len(titles[2])), ink)
            bar = cells(" " + "═" * filled, ink) + cells("─" * (gauge - filled), LINE)
            return [
                text(left(portrait + cells(_(character.title)), min(room, 20))),
                flush_right(text(cells(_.number(rivalry.games)))),
                flush_right(text(cells(_.number(rivalry.firsts)))),
                text(share + bar if gauge else share),
            ]

        table.fill((_("Against"), *titles), map(row, self._met))
