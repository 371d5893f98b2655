"""Final standings: who won, how each player's chips rose and fell, and who was lucky."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from thirteen_tui.bots.characters import character_of
from thirteen_tui.engine.game import Standing
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import name_of
from thirteen_tui.play.replay import Recording
from thirteen_tui.ui.art.chart import chart
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import BOLD, FAINT, GOLD, TEXT, Cells, by_sign, cells, fit
from thirteen_tui.ui.common.messages import ReviewAsked
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.reading import HelpScreen
from thirteen_tui.ui.common.rows import RowTable, flush_right
from thirteen_tui.ui.common.screen import HELP_KEYS, Topics
from thirteen_tui.ui.table.full_ledger import LedgerScreen
from thirteen_tui.ui.table.ledger import LedgerView

_NARROWEST_CHART = 8
_COLUMNS: Topics = (
    (N_("Chips"), N_("What each player ended with. Most chips wins.")),
    (N_("Result"), N_("The chips won or lost since sitting down.")),
    (N_("Luck"), N_("The result, less what was expected.")),
    (N_("Expected"), N_("What the odds predicted for the stakes that were made and covered.")),
)


class StandingsScreen(PanelScreen):
    """The last screen of a game."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "games/standings")
    BINDINGS = [
        Binding("r", "rematch", N_("Rematch")),
        Binding("v", "review", N_("Review")),
        Binding("n", "next_game", N_("Next game")),
        Binding("l", "ledger", N_("Ledger")),
        Binding(HELP_KEYS, "help", N_("Help")),
    ]

    def __init__(
        self,
        view: LedgerView,
        rematch: Callable[[], object] | None = None,
        next_game: Callable[[], None] | None = None,
        recording: Callable[[], Recording] | None = None,
    ) -> None:
        super().__init__()
        self._view, self._rematch, self._next_game = view, rematch, next_game
        self._recording = recording
        self._game, self._standings = view.game, view.game.standings()
        moments, purse = [*view.ledger.fortunes, view.game.holdings()], view.game.table.purse
        self._fortunes = {
            player: [chips.get(player, purse) for chips in moments] for player in view.game.purses
        }
        # One scale for all, from the poorest moment to the richest.
        curves = self._fortunes.values()
        self._scale = range(min(map(min, curves)), max(map(max, curves)) + 1)

    def panel_title(self) -> str:
        return self.translator(N_("Final standings"))

    def panel(self) -> ComposeResult:
        yield Banner(self._proclamation())
        yield RowTable(self._fill, cursor=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        ways = {"rematch": self._rematch, "next_game": self._next_game, "review": self._recording}
        return bool(ways.get(action, True))

    def action_review(self) -> None:
        assert self._recording
        self.post_message(ReviewAsked(self._recording(), self._view.me))

    def action_rematch(self) -> None:
        assert self._rematch
        self._rematch()

    def action_next_game(self) -> None:
        assert self._next_game
        self._next_game()

    def action_ledger(self) -> None:
        self.app.push_screen(LedgerScreen(self._view))

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(_COLUMNS))

    def _proclamation(self) -> BannerView:
        _, winners = self.translator, self._game.leaders()
        chips, names = (
            self._standings[0].chips,
            ", ".join(name_of(self._game, name, _) for name in winners),
        )
        if len(winners) > 1:
            return BannerView(_("A tie"), _("{names} share first place.", names=names))
        line = _.plural(
            "{name} wins with {n} chip.", "{name} wins with {n} chips.", chips, name=names
        )
        if winners == [self._view.me]:
            return BannerView(_("You win!"), line, festive=True)
        return BannerView(names, line, festive=winners[0] not in self._game.bots)

    def _fill(self, table: RowTable, width: int) -> None:
        _, text, standings = self.translator, self.app.palette.text, self._standings
        self.set_subtitle(_.plural("{n} run", "{n} runs", self._game.runs_done))
        titles = [_(title) for title, _meaning in _COLUMNS]
        figures = {standing.player: self._figures(standing.player) for standing in standings}
        widths = [
            max(map(len, column)) + 2 for column in zip(titles, *figures.values(), strict=True)
        ]
        name_width = max(9, min(20, width // 6, max(len(cells(s.player)) for s in standings)))
        room = width - len(str(len(standings))) - name_width - 6
        while len(widths) > 1 and room - sum(widths) < _NARROWEST_CHART:
            widths.pop()
        chart_width = max(1, room - sum(widths))
        # Each player gets as many rows as can be spared, one of them blank if there are three.
        height = max(1, min(6, (table.size.height - 1) // len(standings)))
        chart_height = height - (height > 2)

        def row(standing: Standing) -> list[Text]:
            place, player, _chips = standing
            ink = GOLD if place == 1 else BOLD if player == self._view.me else TEXT
            character = character_of(self._game, player)
            name = [
                cells(name_of(self._game, player, _), ink),
                cells(_(character.title) if character else "", FAINT),
            ]
            purse = self._game.table.purse
            bars = chart(self._fortunes[player], purse, self._scale, chart_width, chart_height)
            return [
                text(cells(str(place), ink)),
                Text("\n").join(text(fit(line, name_width)) for line in name[:height]),
                *(flush_right(text(number)) for number in figures[player][: len(widths)]),
                Text("\n").join(map(text, bars)),
            ]

        over = _("Over the game")
        headings = [flush_right(Text(title)) for title in titles[: len(widths)]]
        table.fill(
            ("", "", *headings, over * (len(over) <= chart_width)), map(row, standings), height
        )

    def _figures(self, player: str) -> list[Cells]:
        _, net = self.translator, self._game.net(player)
        expected = round(self._view.ledger.expected.get(player, 0))
        return [
            cells(_.number(self._game.chips(player)), BOLD),
            cells(_.signed(net), by_sign(net)),
            cells(_.signed(net - expected), by_sign(net - expected)),
            cells(_.signed(expected), FAINT),
        ]
