"""The review of a game: how the chances went, what was luck, and which decisions cost most."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import Enum, auto

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label, ProgressBar, Static

from thirteen_tui.analysis import report
from thirteen_tui.analysis.reasons import reason
from thirteen_tui.analysis.review import Decision, Review, Turn, review
from thirteen_tui.bots.characters import bot_name
from thirteen_tui.engine.events import Event, Table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.replay import Replay
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    HEAT,
    LOSS,
    Cells,
    by_sign,
    cells,
    fit,
    left,
)
from thirteen_tui.ui.common.charts import Chart, ChartView, Series
from thirteen_tui.ui.common.figures import chance_figure, figure
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.reading import HelpScreen
from thirteen_tui.ui.common.rows import RowTable, flush_right
from thirteen_tui.ui.common.screen import HELP_KEYS, Topics
from thirteen_tui.ui.games.replay import ReplayScreen

Moment = Decision | Turn

_MOST_CHARTED = 8
_HELP: Topics = (
    ("enter", N_("Replay the game from the chosen moment")),
    (N_("Chart"), N_("Each player's chance of first place, run by run. ◆ is a turning point.")),
    (N_("Choices"), N_("The points of chance that your mistakes cost, added up.")),
    (N_("Luck"), N_("All the rest of the change: the cards, and what the others did.")),
    (N_("Best"), N_("The amount with the best chance, given good play afterwards.")),
    (N_("Points"), N_("What a mistake cost. A difference too small to be sure of is not listed.")),
)


class _Detail(Enum):
    """How much a row says. It says less rather than have a figure cut."""

    BARE = auto()
    BRIEF = auto()
    FULL = auto()


class ReviewScreen(PanelScreen):
    """Shows its progress until the game has been weighed. `player` is whose review comes first."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "games/review")
    BINDINGS = [
        Binding("enter", "replay", N_("Replay"), priority=True),
        Binding("tab", "next_person", N_("Next player"), priority=True),
        Binding(HELP_KEYS, "help", N_("Help")),
    ]

    def __init__(self, table: Table, events: Sequence[Event], player: str = "") -> None:
        super().__init__()
        self._table, self._events, self._player = table, events, player
        self._review: Review | None = None
        self._refusal: Refusal | None = None
        self._moments: list[Moment] = []

    def panel_title(self) -> str:
        _ = self.translator
        return (
            " · ".join([_("Review"), _("Chance of first place")]) if self._review else _("Review")
        )

    def panel(self) -> ComposeResult:
        _ = self.translator
        self.call_after_refresh(self.refresh_bindings)
        if self._review:
            self._moments = [*self._review.mistakes(self._player), *self._review.turning_points()]
            yield Chart(self._chart_view(self._review, None))
            yield Static(id="legend", markup=False)
            if self._player:
                yield Static(self._account(self._review), id="account")
            yield RowTable(self._fill)
            yield Static(id="note", markup=False)
        elif self._refusal:
            yield Label(self.app.explain(self._refusal), classes="empty")
        else:
            yield Label(_("Weighing every decision…"), classes="empty")
            yield ProgressBar(total=1, show_eta=False)

    def appearance(self) -> object:
        return super().appearance(), self._review is None, self._refusal, self._player

    def on_mount(self) -> None:
        self.run_worker(self._weigh())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        several = self._review is not None and len(self._review.people) > 1
        listed = bool(self._moments and self.query(RowTable))
        return {"replay": listed, "next_person": several}.get(action, True)

    def on_data_table_row_highlighted(self, event: RowTable.RowHighlighted) -> None:
        if not (self._review and 0 <= event.cursor_row < len(self._moments)):
            return
        _, moment = self.translator, self._moments[event.cursor_row]
        for chart in self.query(Chart):
            chart.view = self._chart_view(self._review, moment)
        if isinstance(moment, Turn):
            note = report.turn_line(moment, self._name_of(moment.player), _)
        else:
            note = reason(*moment, _)
        for line in self.query("#note").results(Static):
            line.update(note, layout=False)
        for line in self.query("#legend").results(Static):
            line.update(self._legend(moment), layout=False)

    def on_data_table_row_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        moment = self._moments[self.query_one(RowTable).cursor_row]
        replay = Replay(self._table, self._events)
        replay.seek(moment.before.length if isinstance(moment, Turn) else moment.game.length)
        self.app.push_screen(ReplayScreen(replay))

    async def action_next_person(self) -> None:
        assert self._review
        people = self._review.people
        self._player = people[(people.index(self._player) + 1) % len(people)]
        await self.follow_settings()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(_HELP))

    async def _weigh(self) -> None:
        try:
            self._review = await review(self._table, self._events, self._show_progress)
        except Refusal as refusal:
            self._refusal = refusal
        else:
            if self._player not in self._review.people:
                self._player = next(iter(self._review.people), "")
        self.call_next(self.follow_settings)

    def _show_progress(self, done: int, total: int) -> None:
        for bar in self.query(ProgressBar):
            bar.update(progress=done / total)

    def _name_of(self, player: str) -> str:
        is_bot = self._review is not None and player not in self._review.people
        return bot_name(player, self.translator) if is_bot else player

    def _chart_view(self, found: Review, moment: Moment | None) -> ChartView:
        _, runs = self.translator, [point.runs for point in found.points]
        players = sorted(report.charted(found, _MOST_CHARTED), key=lambda p: p != self._player)
        chosen = None
        if moment:
            run = moment.after.runs if isinstance(moment, Turn) else moment.run - 1
            chosen = min(bisect_left(runs, run), len(runs) - 1)

        def series(player: str) -> Series:
            line, mine = found.line_of(player), player == self._player
            then = chance_figure(line[-1 if chosen is None else chosen], _).rjust(4)
            name = cells(self._name_of(player), BOLD if mine else FAINT)
            return Series(line, "gain on room" if mine else FAINT, [name], cells(then, GOLD))

        turns = {runs.index(turn.after.runs): cells("◆", HEAT) for turn in found.turning_points()}
        return ChartView(list(map(series, players)), "", "", turns, chosen)

    def _legend(self, moment: Moment) -> Text:
        """It stands under the figures at the right of the chart, and says when they are from."""
        _ = self.translator
        if isinstance(moment, Turn):
            when = _("after run {run}", run=moment.after.runs)
        else:
            when = _("before run {run}", run=moment.run)
        turn = cells("◆ ", HEAT) + cells(_("turning point"), FAINT)
        return self.app.palette.text(turn + cells(f"  ▲ {when}", GOLD))

    def _account(self, found: Review) -> Text:
        _, account = self.translator, found.account(self._player)
        line = cells(" → ".join(_.percent(n / 100, 0) for n in (account.start, account.end)), BOLD)
        if len(found.people) > 1:
            line = cells(f"{self._player}: ", GOLD) + line
        for title, points in ((_("Choices"), -account.lost), (_("Luck"), account.luck)):
            line += cells(f"  {title} ", FAINT) + cells(_.signed(points), by_sign(points))
        line += cells(" " + _("pts"), FAINT)
        return Text("\n").join([self.app.palette.text(line), Text(report.verdict(account, _))])

    def _fill(self, table: RowTable, width: int) -> None:
        _, text = self.translator, self.app.palette.text
        assert self._review
        game = self._review.game
        played = _.plural("{n} run", "{n} runs", game.runs_done)
        self.set_subtitle(played if game.ended else f"{played}, {_('unfinished')}")
        titles = _("Run"), _("What happened"), _("Best"), _("Points")
        for detail in reversed(_Detail):
            lines = [self._row(moment, detail) for moment in self._moments]
            widths = [max(map(len, column)) for column in zip(titles, *lines, strict=True)]
            spare = width - sum(widths) - 2 * len(titles)
            if spare >= 0:
                break
        shared = max(0, spare // 2)
        room, best_room = widths[1] + spare - shared, widths[2] + shared
        table.fill(
            (
                titles[0],
                text(left(cells(titles[1], FAINT), room)),
                titles[2].ljust(best_room),
                titles[3],
            ),
            (
                (flush_right(text(run)), text(left(what, room)), text(best), flush_right(text(n)))
                for run, what, best, n in lines
            ),
        )

    def _row(self, moment: Moment, detail: _Detail) -> tuple[Cells, Cells, Cells, Cells]:
        _, spacious, bare = self.translator, detail is _Detail.FULL, detail is _Detail.BARE

        def chance(share: float) -> Cells:
            return cells(f" ({chance_figure(share, _)})" * spacious, FAINT)

        if isinstance(moment, Turn):
            before, after = (round(100 * share) for share in moment.span)
            span = f" {before}% → {after}%" if spacious else f" {before}→{after}%"
            name = fit(cells(self._name_of(moment.player)), 14 if spacious else 5)
            what = cells("◆ ", HEAT) + name + cells("" if bare else span, FAINT)
            rise = cells(_.signed(after - before), FAINT)
            return cells(_.number(moment.after.runs), FAINT), what, (), rise
        advice, digits = moment.advice, 13 if spacious else 5
        amount = figure(advice.offered, digits, _)
        deed = amount if bare else report.deed(moment, amount, _)
        return (
            cells(_.number(moment.run), FAINT),
            cells(deed) + chance(advice.chance),
            cells(figure(advice.best, digits, _), BOLD) + chance(advice.best_chance),
            cells(_.decimal(-100 * advice.loss, 1), LOSS),
        )
