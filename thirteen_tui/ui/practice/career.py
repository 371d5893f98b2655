"""The career: the rung, the wins, and the accuracy with its trend."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, Static

from thirteen_tui.errors import N_
from thirteen_tui.play.career import Career
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import BOLD, FAINT, cells
from thirteen_tui.ui.common.charts import Chart, ChartView, Series
from thirteen_tui.ui.common.panel import PanelScreen


class CareerScreen(PanelScreen):
    """The career's figures. The accuracy fills in as games not yet reviewed are weighed."""

    TITLE = N_("Career")
    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/career")

    def __init__(self) -> None:
        super().__init__()
        self._career, self._climbed = Career(self.app.profile), self.app.profile.rungs_climbed()

    def panel(self) -> ComposeResult:
        _, career = self.translator, self._career
        if not career.games:
            yield Label(_("Finish a game, and your career begins here."), classes="empty")
            return
        with Horizontal(id="totals"):
            yield Banner(BannerView(str(min(self._climbed + 1, len(RUNGS))), _("Rung")))
            yield Banner(BannerView(str(career.firsts), _("Wins")))
            yield Banner(self._accuracy())
        yield Static(self._meanings(), id="meanings")
        yield Chart(self._chart_view())

    def on_mount(self) -> None:
        self.run_worker(self._review())

    async def _review(self) -> None:
        for game in self._career.unreviewed:
            await self._career.review(game)
            for meanings in self.query("#meanings").results(Static):
                meanings.update(self._meanings())
                self.query(Banner).last().view = self._accuracy()
                self.query_one(Chart).view = self._chart_view()

    def _accuracy(self) -> BannerView:
        _, trend = self.translator, self._career.trend()
        return BannerView(_.percent(trend[-1].share, 0) if trend else "?", _("Accuracy"))

    def _meanings(self) -> Text:
        """What each of the three figures means."""
        _, career, trend = self.translator, self._career, self._career.trend()
        rung = _("You have climbed them all.")
        if self._climbed < len(RUNGS):
            rung = _(
                "“{title}”, on a ladder of {n}.", title=_(RUNGS[self._climbed].title), n=len(RUNGS)
            )
        accuracy = _("No decision has mattered yet.")
        if career.unreviewed:
            accuracy = _("Games still to review: {games}", games=len(career.unreviewed))
        elif trend:
            accuracy = _(
                "Of your latest decisions that mattered, {earned} in {mattered} were right "
                "with no hint. Luck plays no part.",
                earned=trend[-1].earned,
                mattered=trend[-1].mattered,
            )
        wins = _.plural(
            "In {n} game. Luck alone would give {share}.",
            "In {n} games. Luck alone would give {share}.",
            len(career.games),
            share=_.decimal(career.firsts_by_luck, 1),
        )
        meanings = {_("Rung"): rung, _("Wins"): wins, _("Accuracy"): accuracy}
        lines = (cells(f"{title}. ", BOLD) + cells(meaning) for title, meaning in meanings.items())
        return self.app.palette.text(*lines)

    def _chart_view(self) -> ChartView | None:
        _, shares = self.translator, [each.share for each in self._career.trend()]
        if not shares:
            return None
        top, bottom = _.percent(1, 0), _.percent(0, 0)
        series = Series(
            shares, FAINT, [cells(bottom.rjust(len(top)), FAINT)], top=cells(top, FAINT)
        )
        return ChartView([series], _("accuracy, game by game"), "", apart=True)
