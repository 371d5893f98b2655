"""The history's screen: go on with a game or a series, replay it, review it, or delete it."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from thirteen_tui.errors import N_
from thirteen_tui.play.history import HistoryLine, history_lines
from thirteen_tui.play.place import return_to
from thirteen_tui.play.replay import Recordings
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, Cells, by_sign, cells, left
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.messages import ReviewAsked, SeriesOpened
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.games.replay import replay_of

_RESULT_WIDTH = 21
_WINNER_WIDTH = 13


class HistoryScreen(PanelScreen):
    """The list of one's games, newest first, with one line for a whole series."""

    TITLE = N_("History")
    CSS_PATH = stylesheets("common/panel", "common/lists")
    BINDINGS = [
        Binding("enter", "resume", N_("Continue"), priority=True),
        Binding("enter", "replay", N_("Replay"), priority=True),
        Binding("r", "replay", N_("Replay")),
        Binding("v", "review", N_("Review")),
        Binding("d,delete", "delete", N_("Delete")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._profile = self.app.profile
        self._lines: list[HistoryLine] = []
        """The lines that have been read. The table asks for more as it is scrolled."""
        self._unread = history_lines(self._profile, self.translator)
        self._is_empty = self._profile.history.is_empty()

    @property
    def chosen(self) -> HistoryLine | None:
        tables = self.query(RowTable)
        return self._lines[tables.first().cursor_row] if tables and self._lines else None

    def panel(self) -> ComposeResult:
        if self._is_empty:
            text = self.translator(N_("No games yet. Yours will be kept here."))
            yield Label(text, classes="empty")
        else:
            yield RowTable(self._fill)

    def appearance(self) -> object:
        return super().appearance(), self._is_empty

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key("enter")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        line = self.chosen
        possible = {"resume": line and line.goes_on, "delete": line and line.is_own}
        return bool(possible.get(action, line or action not in ("replay", "review")))

    def action_resume(self) -> None:
        assert self.chosen
        if series := return_to(self.chosen, self._profile, self.app.session):
            self.post_message(SeriesOpened(series))

    def action_replay(self) -> None:
        self.app.push_screen(replay_of(self.app, self._recordings()))

    def action_review(self) -> None:
        assert self.chosen
        self.post_message(ReviewAsked(self._recordings(), self.chosen.name))

    def action_delete(self) -> None:
        line = self.chosen
        assert line
        text = line.question_for_deleting(self.translator)
        self.app.push_screen(Dialog(text, lambda: self._delete(line)))

    def _delete(self, line: HistoryLine) -> None:
        self._profile.history.delete(line.last_game)
        self._lines.remove(line)
        self._is_empty = self._profile.history.is_empty()
        if not self._is_empty:
            self.query_one(RowTable).refill()

    def _recordings(self) -> Recordings:
        assert self.chosen
        profile = self._profile
        return profile.recordings(profile.history.games_of_series(self.chosen.last_game))

    def _all_lines(self) -> Iterator[HistoryLine]:
        yield from self._lines
        for line in self._unread:
            self._lines.append(line)
            yield line

    def _fill(self, table: RowTable, width: int) -> None:
        _, app = self.translator, self.app
        # In a narrow window the time, the winner and then the players give way.
        pattern, date_width = ("%Y-%m-%d %H:%M", 16) if width >= 70 else ("%Y-%m-%d", 10)
        digits = len(str(newest.number)) if (newest := next(self._all_lines(), None)) else 1
        room = width - digits - date_width - _RESULT_WIDTH - 8
        for_winner = max(_WINNER_WIDTH, room // 3)
        shares = (
            [room - for_winner - 2, for_winner]
            if room >= 2 * _WINNER_WIDTH
            else [room] * (room > 6)
        )

        def row(line: HistoryLine) -> list[Cells]:
            date = line.started.astimezone(app.zone).strftime(pattern) if line.started else "?"
            result = cells(line.result, GOLD if line.won else TEXT)
            if line.net is not None:
                result += cells(" " + _.signed(line.net), by_sign(line.net))
            details = line.players, line.winner
            return [
                cells(str(line.number), FAINT),
                cells(date, FAINT),
                left(result, min(_RESULT_WIDTH, _RESULT_WIDTH + room + 2)),
                *(left(cells(d), share) for d, share in zip(details, shares, strict=False)),
            ]

        # Over SSH the visitor's own zone is unknown, so the server's is named.
        zone = f", {app.now().tzname()}" if app.session and not app.zone else ""
        titles = "", _("Date") + zone, _("Your result"), _("Players"), _("Winner")
        rows = map(row, self._all_lines())
        table.fill(titles[: 3 + len(shares)], rows, 1 + app.touch, figures=[0])
