"""Final standings: who won, how each player's chips rose and fell, and the score of a series."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from thirteen_tui.analysis.prospects import has_chances, name_of
from thirteen_tui.bots.characters import character_of
from thirteen_tui.engine.game import Standing
from thirteen_tui.engine.score import Score
from thirteen_tui.errors import N_
from thirteen_tui.play.endgames import SecondTry
from thirteen_tui.play.handle import Action, GameHandle
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.ui.art.chart import chart
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import BOLD, FAINT, GOLD, TEXT, Cells, by_sign, cells, fit
from thirteen_tui.ui.common.messages import CourseOpened, ReviewAsked
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import Field, RowTable
from thirteen_tui.ui.table.entries import LedgerView
from thirteen_tui.ui.table.full_ledger import LedgerScreen

_NARROWEST_CHART = 8
_NO_SCORE = Score()


def standings_of(profile: Profile, number: int) -> "StandingsScreen":
    """The standings of a shared game that ended while this person was away."""
    me = result.name if (result := profile.shared_result(number)) else ""
    recording = profile.recording(number)
    replay = Replay(*recording)
    replay.to_end()
    return StandingsScreen(LedgerView(replay.game, replay.ledger, me), lambda: [recording])


class StandingsScreen(PanelScreen):
    """The last screen of a game."""

    TITLE = N_("Final standings")
    WANTS_A_PAUSE = True
    CSS_PATH = stylesheets("common/panel", "common/lists", "games/standings")
    BINDINGS = [
        Binding("enter", "next_game", N_("Next game"), priority=True),
        Binding("v", "review", N_("Review")),
        Binding("l", "ledger", N_("Ledger")),
    ]

    def __init__(
        self,
        view: LedgerView,
        recordings: Callable[[], Sequence[Recording]] | None = None,
        next_game: Callable[[], object] | None = None,
        score: Score = _NO_SCORE,
    ) -> None:
        """`recordings` gives what the review is to cover. It is called only if that is wanted."""
        super().__init__()
        self._view, self._recordings, self._next_game = view, recordings, next_game
        self._game, self._standings, self._score = view.game, view.game.standings(), score
        moments, purse = [*view.ledger.fortunes, view.game.holdings()], view.game.table.purse
        self._fortunes = {
            player: [chips.get(player, purse) for chips in moments] for player in view.game.purses
        }
        # One scale for all, from the poorest moment to the richest.
        curves = self._fortunes.values()
        self._scale = range(min(map(min, curves)), max(map(max, curves)) + 1)

    def panel(self) -> ComposeResult:
        yield Banner(proclamation := self._proclamation())
        yield RowTable(self._fill, cursor=False)
        if status := self.status():
            yield Static(status, id="status", markup=False)
        self.app.say(f"{proclamation.line} {status}")

    def status(self) -> str:
        """What comes next."""
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        reviewable = self._recordings and has_chances(self._game)
        return bool({"next_game": self._next_game, "review": reviewable}.get(action, True))

    def action_review(self) -> None:
        assert self._recordings
        self.post_message(ReviewAsked(self._recordings(), self._view.me))

    def action_next_game(self) -> None:
        assert self._next_game
        self._next_game()

    def action_ledger(self) -> None:
        self.app.push_screen(LedgerScreen(self._view))

    def _proclamation(self) -> BannerView:
        _, chips, champion = self.translator, self._standings[0].chips, self._score.winner
        winners = [champion] if champion else self._game.leaders()
        names = ", ".join(name_of(self._game, name, _) for name in winners)
        if len(winners) > 1:
            return BannerView(_("A tie"), _("{names} share first place.", names=names))
        line = _.plural(
            "{name} wins with {n} chip.", "{name} wins with {n} chips.", chips, name=names
        )
        if champion:
            line = _("{name} takes the series.", name=names)
        if winners == [self._view.me]:
            return BannerView(_("You win!"), line, festive=True)
        return BannerView(names, line, festive=winners[0] not in self._game.bots)

    def _fill(self, table: RowTable, width: int) -> None:
        _, standings = self.translator, self._standings
        self.set_subtitle(_.plural("{n} run", "{n} runs", self._game.runs_done))
        titles = [_("Wins")] * bool(self._score.games) + [_("Chips"), _("Result")]
        figures = {standing.player: self._figures(standing.player) for standing in standings}
        widths = [
            max(map(len, column)) + 2 for column in zip(titles, *figures.values(), strict=True)
        ]
        name_width = max(9, min(20, width // 6, max(len(cells(s.player)) for s in standings)))
        room = width - len(str(len(standings))) - name_width - 6
        while len(widths) >= len(titles) and room - sum(widths) < _NARROWEST_CHART:
            widths.pop()
        chart_width = max(1, room - sum(widths))
        # Each player gets as many rows as can be spared, one of them blank if there are three.
        height = max(1, min(6, (table.size.height - 1) // len(standings)))
        chart_height = height - (height > 2)

        def row(standing: Standing) -> list[Field]:
            place, player, _chips = standing
            ink = GOLD if place == 1 else BOLD if player == self._view.me else TEXT
            character = character_of(self._game, player)
            name = [
                cells(name_of(self._game, player, _), ink),
                cells(_(character.title) if character else "", FAINT),
            ]
            purse = self._game.table.purse
            bars = chart(self._fortunes[player], purse, self._scale, chart_width, chart_height)
            lines = [fit(line, name_width) for line in name[:height]]
            return [cells(str(place), ink), lines, *figures[player][: len(widths)], bars]

        over = _("Over the game")
        headings = "", "", *titles[: len(widths)], over * (len(over) <= chart_width)
        table.fill(headings, map(row, standings), height, figures=range(2, 2 + len(widths)))

    def _figures(self, player: str) -> list[Cells]:
        _, net, score = self.translator, self._game.net(player), self._score
        won = score.won.get(player, 0)
        wins = _("{n} of {all}", n=won, all=score.wins) if score.wins else str(won)
        return [
            *[cells(wins, GOLD if won else FAINT)] * bool(score.games),
            cells(_.number(self._game.chips(player)), BOLD),
            cells(_.signed(net), by_sign(net)),
        ]


class GameStandings(StandingsScreen):
    """The standings of a game that has just been played. Its handle says what may come next.

    A rematch has a key of its own, so that an Enter meant to hurry the end starts nothing.
    """

    BINDINGS = [
        Binding("enter", "go_on('next_game')", N_("Next game"), priority=True),
        Binding("enter", "go_on('next_rung')", N_("Next game"), priority=True),
        Binding("enter", "go_on('not_yet')", N_("Not yet"), priority=True),
        Binding("r", "go_on('rematch')", N_("Rematch")),
        Binding("e", "second_try", N_("Try that move again")),
        Binding("escape", "leave", N_("Leave")),
    ]

    def __init__(self, handle: GameHandle) -> None:
        self.handle, game = handle, handle.game
        view = LedgerView(game, handle.ledger, handle.me, handle.company)
        super().__init__(
            view, handle.recordings if handle.people else None, score=handle.score(game)
        )
        self._second_try: SecondTry | None = None
        handle.seen()

    def on_screen_resume(self) -> None:
        self.run_worker(self._find_second_try())

    def appearance(self) -> object:
        return super().appearance(), self._second_try

    def status(self) -> str:
        _, seconds = self.translator, self.handle.seconds_left
        when = _("Next game in {n} s", n=seconds) if seconds else ""
        mistake = self._second_try and self._second_try.story(_)
        return " · ".join(filter(None, (when, mistake or self.handle.notice(self._game, _))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "second_try":
            return self._second_try is not None
        if action == "go_on":
            return parameters[0] in self.handle.actions(self._game)
        return super().check_action(action, parameters)

    def action_go_on(self, action: Action) -> None:
        self.handle.actions(self._game)[action]()

    def action_second_try(self) -> None:
        assert self._second_try
        self.post_message(CourseOpened(self._second_try))

    def action_leave(self) -> None:
        self.app.leave(self.handle)

    async def _find_second_try(self) -> None:
        self._second_try = await self.handle.second_try()
        self.follow_appearance()
