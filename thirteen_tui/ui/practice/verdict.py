"""The verdict on an endgame's answer, shown over the foot of the table."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from thirteen_tui.analysis.background import think
from thirteen_tui.errors import N_
from thirteen_tui.play.endgames import Endgame, Verdict
from thirteen_tui.play.replay import Replay
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import BOLD, cells
from thirteen_tui.ui.common.charts import Band, Chart, ChartView
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.games.replay import replay_from


class VerdictScreen(PanelScreen):
    """Says whether an amount solved an endgame and why, over a chart of every amount's chance."""

    SEE_THROUGH = True
    CSS_PATH = stylesheets("common/panel", "practice/endgames")
    BINDINGS = [
        Binding("enter", "app.back", N_("Continue"), priority=True),
        Binding("b", "watch", N_("Watch the best")),
        Binding("escape", "leave", N_("Leave")),
    ]

    def __init__(self, endgame: Endgame, verdict: Verdict) -> None:
        super().__init__()
        self._endgame, self._verdict = endgame, verdict
        self.set_class(verdict.solved, "-solved")

    def panel_title(self) -> str:
        return self._verdict.headline

    def panel_subtitle(self) -> str:
        _, advice = self.translator, self._verdict.advice
        best = "▲ " + _("Best {amount}", amount=advice.best)
        yours = "● " + _("Yours {amount}", amount=advice.offered)
        return best if advice.offered == advice.best else f"{yours}  {best}"

    def panel(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._verdict.reasons, markup=False)
            yield Chart(self._chart_view())

    def on_screen_resume(self) -> None:
        self.call_later(self.app.say, self._verdict.reasons)

    async def action_leave(self) -> None:
        await self.app.pop_screen()
        await self.app.action_back()

    async def action_watch(self) -> None:
        events = await think(self._endgame.play_out, self._verdict.advice.best)
        self.app.push_screen(replay_from(self.app, Replay(self._endgame.game, events)))

    def _chart_view(self) -> ChartView:
        _, advice, curve = self.translator, self._verdict.advice, self._verdict.curve
        amounts, band = list(curve), Band.scaled(list(curve.values()), advice.best_chance, _)
        yours = {amounts.index(advice.offered): cells("●", BOLD)}
        ends = _.number(amounts[0]), _.number(amounts[-1])
        return ChartView([band], *ends, yours, amounts.index(advice.best))
