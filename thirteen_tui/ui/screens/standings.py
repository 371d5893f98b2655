"""Final standings: who won, how each player's chips rose and fell, and who was lucky."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.ui.art.chart import chart
from thirteen_tui.ui.canvas import BOLD, FAINT, GOLD, TEXT, Cells, by_sign, cells, left, right
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Banner, Header, Heading, Proclamation
from thirteen_tui.ui.widgets.ledger import LedgerView
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp

_NARROWEST_CHART = 8


class StandingsPage(Page):
    def __init__(self, app: "ThirteenApp", books: LedgerView, *onward: Shortcut) -> None:
        self._game, self._ledger, self._me = books[:3]
        self._onward = onward
        self._standings = self._game.standings()
        moments, purse = [*self._ledger.fortunes, self._game.holdings()], self._game.table.purse
        self._fortunes = {
            player: [chips.get(player, purse) for chips in moments] for player in self._game.purses
        }
        # One scale for all, from the poorest moment to the richest.
        curves = self._fortunes.values()
        self._scale = range(min(map(min, curves)), max(map(max, curves)) + 1)
        self.header, self.banner = Header(app.display_settings), Banner(app.display_settings)
        self.roll = Roll(app.display_settings, width=130)
        super().__init__(app, self.header, self.banner, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield from self._onward
        yield from self.roll.shortcuts()
        yield from super().shortcuts()

    def present(self) -> None:
        _ = self.translator
        runs = _.plural("{n} run", "{n} runs", self._game.runs_done)
        self.header.show(Heading(_("Final standings"), (runs,)))
        self.banner.show(self._proclamation())
        self.roll.show(self._lines)

    def _proclamation(self) -> Proclamation:
        _, winners = self.translator, self._game.leaders()
        chips, names = self._standings[0].chips, ", ".join(winners)
        if len(winners) > 1:
            return Proclamation(_("A tie"), _("{names} share first place.", names=names))
        line = _.plural(
            "{name} wins with {n} chip.", "{name} wins with {n} chips.", chips, name=names
        )
        if winners == [self._me]:
            return Proclamation(_("You win!"), line, festive=True)
        return Proclamation(names, line, festive=names not in self._game.bots)

    def _lines(self, width: int, height: int) -> Lines:
        _, standings = self.translator, self._standings
        titles = [
            cells(title, FAINT) for title in (_("Chips"), _("Result"), _("Expected"), _("Luck"))
        ]
        figures = [self._figures(standing.player) for standing in standings]
        widths = [max(map(len, column)) + 2 for column in zip(titles, *figures, strict=True)]
        place_width = len(str(len(standings))) + 2
        name_width = max(9, min(20, width // 6, max(len(cells(s.player)) for s in standings)))
        while width - place_width - name_width - sum(widths) - 2 < _NARROWEST_CHART:
            widths.pop()
        chart_width = width - place_width - name_width - sum(widths) - 2
        # Each player gets as many rows as can be spared, one of them blank if there are three.
        pitch = max(1, min(6, (height - 1) // len(standings)))
        chart_height = pitch - (pitch > 2)

        def row(place: Cells, name: Cells, numbers: Sequence[Cells]) -> Cells:
            columns = sum((right(n, w) for n, w in zip(numbers, widths, strict=False)), ())
            start = left(place, place_width) + left(name, name_width) + columns
            return left(start, width - chart_width)

        def line(index: int) -> Cells:
            rank, down = divmod(index, pitch)
            place, player, _chips = standings[rank]
            text = row((), (), ())
            first = max(0, chart_height - 2)
            if down == first:
                ink = GOLD if place == 1 else BOLD if player == self._me else TEXT
                text = row(cells(str(place), ink), cells(player, ink), figures[rank])
            elif down == first + 1 and (
                character := CHARACTERS.get(self._game.bots.get(player, ""))
            ):
                text = row((), cells(_(character.title), FAINT), ())
            if down >= chart_height:
                return text
            purse = self._game.table.purse
            bars = chart(self._fortunes[player], purse, self._scale, chart_width, chart_height)
            return text + bars[down]

        heading = row((), (), titles) + cells(_("Over the game"), FAINT)
        return Lines(len(standings) * pitch, line, (heading,))

    def _figures(self, player: str) -> list[Cells]:
        """Luck is the result less what the odds predicted for the same stakes."""
        _, net = self.translator, self._game.net(player)
        expected = round(self._ledger.expected.get(player, 0))
        return [
            cells(_.number(self._game.chips(player)), BOLD),
            cells(_.signed(net), by_sign(net)),
            cells(_.signed(expected), FAINT),
            cells(_.signed(net - expected), by_sign(net - expected)),
        ]
