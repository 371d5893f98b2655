"""The review of a game or a series: how the chances went, and the moments that moved them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import set_cell_size
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Label, ProgressBar, Static

from thirteen_tui.analysis import report
from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.prospects import name_of
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.analysis.review import Decision, Review, Turn, review
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    HEAT,
    LINE,
    LOSS,
    Cells,
    by_sign,
    cells,
    centre,
    left,
)
from thirteen_tui.ui.common.charts import Band, Chart, ChartView
from thirteen_tui.ui.common.figures import figure, first_fitting
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.reading import HelpScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.common.screen import HELP_KEYS, Topics
from thirteen_tui.ui.games.replay import replay_from

_MOST_CHARTED = 8
_GAMES_AT_ONCE = 10
_WORDS = 25
"""The columns that a mistake takes when it is told in full, apart from its two amounts."""
_HELP: Topics = (
    (N_("Replay"), N_("Replay the game from the chosen moment")),
    (N_("Chance"), N_("The chance of first place, with no mistakes from then on.")),
    (N_("Chart"), N_("Each player's chance of first place, run by run. ◆ is a turning point.")),
    (N_("Mistakes"), N_("The chance that your amounts gave away, beside the best ones.")),
    (N_("Luck"), N_("All the rest of the change: the cards, and what the others did.")),
)


class _Row(NamedTuple):
    """A row of the list: a moment in one of the games or, with no moment, that game's heading."""

    game: int
    moment: Decision | Turn | None


class ReviewScreen(PanelScreen):
    """Lists the moments of the games, ten games at a time, and charts the chosen one's game."""

    TITLE = N_("Review")
    CSS_PATH = stylesheets("common/panel", "common/lists", "games/review")
    BINDINGS = [
        Binding("enter", "replay", N_("Replay"), priority=True),
        Binding("tab", "next_person", N_("Next player"), priority=True),
        Binding("e", "earlier", N_("Earlier games")),
        Binding(HELP_KEYS, "help", N_("Help")),
    ]

    def __init__(self, recordings: Sequence[Recording], player: str = "") -> None:
        """`player` is the person whose decisions are shown first."""
        super().__init__()
        self._recordings, self._player = recordings, player
        self._games = range(len(recordings))[-_GAMES_AT_ONCE:]
        self._reviews: dict[int, Review] = {}
        self._people: list[str] = []
        self._refusal: Refusal | None = None
        self._rows: list[_Row] = []

    def panel_subtitle(self) -> str:
        unfinished = any(not each.game.ended for each in self._reviews.values())
        return self.translator(N_("unfinished")) if unfinished else ""

    def panel(self) -> ComposeResult:
        _ = self.translator
        self.call_after_refresh(self.refresh_bindings)
        if self._reviews:
            with Vertical(id="course"):
                yield Static(id="caption", markup=False)
                yield Chart()
                yield Static(id="account")
            with Vertical(id="moments"):
                yield RowTable(self._fill)
                yield Static(id="note", markup=False)
        elif self._refusal:
            yield Label(self.app.explain(self._refusal), classes="empty")
        else:
            yield Label(_("Weighing every decision…"), classes="empty")
            yield ProgressBar(total=len(self._games), show_eta=False)

    def appearance(self) -> object:
        return super().appearance(), bool(self._reviews), self._refusal, self._player

    def on_mount(self) -> None:
        self.run_worker(self._weigh())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listed = bool(self._rows and self.query(RowTable))
        earlier = self._games.start > 0
        works = {"replay": listed, "next_person": len(self._people) > 1, "earlier": earlier}
        return works.get(action, True)

    def on_data_table_row_highlighted(self, event: RowTable.RowHighlighted) -> None:
        if not (event.data_table.is_attached and 0 <= event.cursor_row < len(self._rows)):
            return
        _, row = self.translator, self._rows[event.cursor_row]
        caption = _("Chance of first place")
        if len(self._recordings) > 1:
            caption = _("Game {number}: chance of first place", number=row.game + 1)
        self.query_one("#caption", Static).update(caption, layout=False)
        self.query_one(Chart).view = self._chart_view(row)
        self.query_one("#account", Static).update(self._account(row), layout=False)
        self._explain(row)

    def on_data_table_row_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        game, moment = self._rows[self.query_one(RowTable).cursor_row]
        with self.app.showing_refusals():
            replay = Replay(*self._recordings[game])
            replay.seek(moment.game.length if moment else 0)
            self.app.push_screen(replay_from(self.app, replay))

    def action_earlier(self) -> None:
        self.app.push_screen(ReviewScreen(self._recordings[: self._games.start], self._player))

    def action_next_person(self) -> None:
        people = self._people
        self._player = people[(people.index(self._player) + 1) % len(people)]
        self.follow_appearance()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(_HELP))

    async def _weigh(self) -> None:
        try:
            self._reviews = {
                game: await review(*self._recordings[game], partial(self._show_progress, game))
                for game in self._games
            }
        except Refusal as refusal:
            self._refusal = refusal
        people = (name for each in self._reviews.values() for name in each.people)
        self._people = list(dict.fromkeys(people))
        if self._player not in self._people:
            self._player = next(iter(self._people), "")
        self.follow_appearance()

    def _show_progress(self, game: int, done: int, total: int) -> None:
        for bar in self.query(ProgressBar):
            bar.update(progress=game - self._games.start + done / total)

    def _chart_view(self, row: _Row) -> ChartView:
        _, found = self.translator, self._reviews[row.game]
        runs, winners = [point.runs for point in found.points], found.winners
        bands = []
        for player in sorted(report.charted(found, _MOST_CHARTED), key=lambda p: p != self._player):
            mine = player == self._player
            name = cells(name_of(found.game, player, _), BOLD if mine else FAINT)
            won = cells(_("won"), GOLD) if player in winners else ()
            ink = "gain on room" if mine else FAINT
            bands.append(Band(found.line_of(player), ink, [name], won))
        chosen = None
        if row.moment:
            shown = row.moment.run if isinstance(row.moment, Turn) else row.moment.run - 1
            chosen = min(bisect_left(runs, shown), len(runs) - 1)
        turns = {runs.index(turn.run): cells("◆", HEAT) for turn in found.turning_points()}
        return ChartView(bands, _("start"), _("run {n}", n=runs[-1]), turns, chosen)

    def _account(self, row: _Row) -> Text:
        """How the player's chance went in a game: start, mistakes, luck and end, under headings."""
        if not self._player:
            return Text()
        _, found = self.translator, self._reviews[row.game]
        account = found.account(self._player)
        inks = BOLD, by_sign(-account.lost), by_sign(account.luck), BOLD
        headings: Cells = ()
        figures: Cells = ()
        for (heading, amount), ink in zip(
            report.account_parts(found, account, _), inks, strict=True
        ):
            headings += centre(cells(heading, FAINT), len(heading) + 2)
            figures += centre(cells(amount, ink), len(heading) + 2)
        return self.app.palette.text(headings, figures)

    @work(group="note", exclusive=True)
    async def _explain(self, row: _Row) -> None:
        note = await think(self._note, row)
        self.app.say(note)
        for widget in self.query("#note").results(Static):
            widget.update(note, layout=False)

    def _note(self, row: _Row) -> str:
        _, found, moment = self.translator, self._reviews[row.game], row.moment
        if isinstance(moment, Decision):
            return hint_line(moment.game, moment.question, moment.advice, _)
        if isinstance(moment, Turn):
            return _(
                "A turning point: {player} went from {before} chips to {after}.",
                player=name_of(found.game, moment.player, _),
                before=moment.game.holdings().get(moment.player, 0),
                after=moment.after.game.chips(moment.player),
            )
        return report.verdict(found.account(self._player), _)

    def _fill(self, table: RowTable, width: int) -> None:
        _, is_new = self.translator, not table.row_count
        self._rows = rows = [
            _Row(game, moment)
            for game, found in self._reviews.items()
            for moment in (None, *found.moments(self._player))
        ]
        whose = self._player if len(self._people) > 1 else _("What happened")
        runs = [cells(_.number(row.moment.run) if row.moment else "", FAINT) for row in rows]
        changes = list(map(self._change, rows))
        titles = _("Run"), whose, _("Chance")
        taken = max(len(titles[0]), *map(len, runs)) + max(len(titles[2]), *map(len, changes))
        room = width - taken - 2 * table.cell_padding * len(titles)
        stories = [left(self._story(row, room), room) for row in rows]
        table.fill(
            (titles[0], set_cell_size(whose, room), titles[2]),
            zip(runs, stories, changes, strict=True),
            figures=(0, 2),
        )
        if is_new:
            losses = [each.advice.loss if isinstance(each, Decision) else 0 for _game, each in rows]
            table.move_cursor(row=losses.index(max(losses)))

    def _story(self, row: _Row, width: int) -> Cells:
        """A row's mistake or turning point, told in as many words as fit."""
        _, found, moment = self.translator, self._reviews[row.game], row.moment
        if isinstance(moment, Turn):
            gain = moment.after.game.chips(moment.player) - moment.game.holdings().get(
                moment.player, 0
            )
            brief = (
                f"{name_of(found.game, moment.player, _)} {'+' * (gain > 0)}{figure(gain, 5, _)}"
            )
            told = (cells(words, FAINT) for words in (report.upset(moment, _), brief))
            return cells("◆ ", HEAT) + first_fitting(tuple(told), width - 2)
        if isinstance(moment, Decision):
            digits = max(5, (width - _WORDS) // 2)
            amount = figure(moment.advice.offered, digits, _)
            best = figure(moment.advice.best, digits, _)
            full = report.deed(moment, amount, best, _)
            brief = _("{amount}, not {best}", amount=amount, best=best)
            told = (
                cells(f"! {words}", "bold " + LOSS) for words in (full, brief, f"{amount}/{best}")
            )
            return first_fitting(tuple(told), width)
        title = _("Game {number}", number=row.game + 1)
        heading = cells(title if len(self._recordings) > 1 else _("The game"), GOLD)
        if self._player:
            count = len(found.mistakes(self._player))
            tally = _.plural("{n} mistake", "{n} mistakes", count) if count else _("no mistakes")
            heading = first_fitting((heading + cells(": " + tally, GOLD), heading), width)
        return (heading + cells(" " + "─" * width, LINE))[:width]

    def _change(self, row: _Row) -> Cells:
        """The chance before and after the moment."""
        if row.moment is None:
            return cells("─" * len("99% →  99%"), LINE)
        before, after = report.span_figures(row.moment, self.translator)
        ink = "bold " + LOSS if isinstance(row.moment, Decision) else FAINT
        return cells(f"{before} → {after:>4}", ink)
