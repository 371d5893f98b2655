"""One's games and matches: go on with one, replay it, review it, or delete it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.history import Summary
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, Cells, by_sign, cells, left
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.messages import ReviewAsked, SeriesOpened
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.games.replay import replay_of

_RESULT_WIDTH = 21


class HistoryScreen(PanelScreen):
    """The list of one's games, newest first, with one line for a whole match."""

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
        _, session, self._profile = self.translator, self.app.session, self.app.profile
        latest: dict[int, Summary] = {}
        for game in self._profile.history.summaries(lambda name: bot_name(name, _)):
            latest.setdefault(game.first_game, game)
        self._games = list(latest.values())
        self._places, self._hinted = self._profile.results.places(), self._profile.results.hinted()
        self._shared = session.shared_results() if session else {}

    @property
    def chosen(self) -> Summary | None:
        """Of a match, its latest game."""
        tables = self.query(RowTable)
        return self._games[tables.first().cursor_row] if tables and self._games else None

    def panel(self) -> ComposeResult:
        if self._games:
            yield RowTable(self._fill)
        else:
            yield Label(
                self.translator(N_("No games yet. Yours will be kept here.")), classes="empty"
            )

    def appearance(self) -> object:
        return super().appearance(), bool(self._games)

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key("enter")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.chosen
        own = game is not None and not game.shared
        possible = {"resume": own and game and game.goes_on, "delete": own}
        return bool(possible.get(action, game or action not in ("replay", "review")))

    def action_resume(self) -> None:
        assert self.chosen
        self.post_message(SeriesOpened(self._profile.resume(self.chosen.number)))

    def action_replay(self) -> None:
        self.app.push_screen(replay_of(self.app, self._recordings()))

    def action_review(self) -> None:
        assert self.chosen
        seat = self._shared.get(self.chosen.number)
        self.post_message(ReviewAsked(self._recordings(), seat.name if seat else ""))

    def action_delete(self) -> None:
        _, game = self.translator, self.chosen
        assert game
        question = N_("Delete game {number} for good? ({players})")
        if game.wins:
            question = N_("Delete match {number} for good? ({players})")
        text = _(question, number=str(game.first_game), players=game.players)
        self.app.push_screen(Dialog(text, lambda: self._delete(game)))

    def _delete(self, game: Summary) -> None:
        self._profile.history.delete(game.number)
        self._games.remove(game)
        if self._games:
            self.query_one(RowTable).refill()

    def _recordings(self) -> list[Recording]:
        assert self.chosen
        return self._profile.recordings(self._profile.history.games_of_series(self.chosen.number))

    def _fill(self, table: RowTable, width: int) -> None:
        _, app = self.translator, self.app
        # In a narrow window the time, the winner and then the players give way.
        pattern, date_width = ("%Y-%m-%d %H:%M", 16) if width >= 70 else ("%Y-%m-%d", 10)
        room = width - len(str(self._games[0].number)) - date_width - _RESULT_WIDTH - 8
        shares = [room - room * 2 // 5, room * 2 // 5 - 2] if room >= 44 else [room] * (room > 6)

        def row(game: Summary) -> list[Cells]:
            date = game.started.astimezone(app.zone).strftime(pattern) if game.started else "?"
            details = game.players, game.outcome(_) if game.chips and not game.wins else ""
            return [
                cells(str(game.first_game), FAINT),
                cells(date, FAINT),
                left(self._result(game), min(_RESULT_WIDTH, _RESULT_WIDTH + room + 2)),
                *(left(cells(d), share) for d, share in zip(details, shares, strict=False)),
            ]

        # Over SSH the visitor's own zone is unknown, so the server's is named.
        zone = f", {app.now().tzname()}" if app.session and not app.zone else ""
        titles = "", _("Date") + zone, _("Your result"), _("Players"), _("Winner")
        table.fill(titles[: 3 + len(shares)], map(row, self._games), 1 + app.touch, figures=[0])

    def _result(self, game: Summary) -> Cells:
        guided = game.rung is not None and RUNGS[game.rung].guided
        if game.wins and not guided and game.started:
            return self._series_result(game)
        _, seat = self.translator, self._shared.get(game.number)
        said, place = "" if game.chips else game.outcome(_), seat or self._places.get(game.number)
        if place and place.place:
            said = _("{place} of {seats}", place=place.place, seats=place.seats)
        elif seat and seat.net is not None:
            said = _("left early")
        if game.number in self._hinted:
            said = _("{result}, hints", result=said)
        result = cells(said, GOLD if place and place.place == 1 else TEXT)
        if seat and seat.net is not None:
            result += cells(" " + _.signed(seat.net), by_sign(seat.net))
        return result

    def _series_result(self, last: Summary) -> Cells:
        """The player's wins, and then those of their best rival."""
        _, profile = self.translator, self._profile
        numbers = profile.history.games_of_series(last.number)
        try:
            score, seat = profile.score(last.wins, numbers), self._shared.get(last.number)
            me = seat.name if seat else profile.saved(last.number).table.players[0]
        except Refusal:
            return cells(_("damaged"))
        rivals = (won for player, won in score.won.items() if player != me)
        figures = f"{score.won.get(me, 0)}:{max(rivals, default=0)}"
        if not score.winner:
            said = _("so far {score}", score=figures)
        else:
            said = _(N_("won {score}") if score.winner == me else N_("lost {score}"), score=figures)
        if not self._hinted.isdisjoint(numbers):
            said = _("{result}, hints", result=said)
        return cells(said, GOLD if score.winner == me else TEXT)
