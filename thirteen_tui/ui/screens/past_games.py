"""A visitor's own games on this server."""

from dataclasses import dataclass
from datetime import datetime

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Label

from thirteen_tui.analysis.prospects import ordinal
from thirteen_tui.errors import N_
from thirteen_tui.store.past_games import PastGame
from thirteen_tui.ui.app import stylesheets
from thirteen_tui.ui.canvas import FAINT, GOLD, TEXT, by_sign, cells, fit
from thirteen_tui.ui.screens.panel import PanelScreen
from thirteen_tui.ui.widgets.rows import RowTable, figure


@dataclass
class ResultWanted(Message):
    """The final standings of a past game are to be shown."""

    game: PastGame


class PastGamesScreen(PanelScreen):
    """Newest first."""

    CSS_PATH = stylesheets("panel", "lists", "club")
    BINDINGS = [Binding("enter", "standings", N_("Standings"), priority=True)]

    def __init__(self, games: list[PastGame]) -> None:
        super().__init__()
        self._games = games

    @property
    def game(self) -> PastGame | None:
        tables = self.query(RowTable)
        return self._games[tables.first().cursor_row] if tables else None

    def panel_title(self) -> str:
        return self.translator(N_("Past games"))

    def panel(self) -> ComposeResult:
        _ = self.translator
        if self._games:
            yield RowTable(self._fill)
        else:
            yield Label(_("No games yet. Yours will be kept here."), classes="empty")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "standings" or bool(self.game and self.game.winners)

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.action_standings()

    def action_standings(self) -> None:
        if self.game and self.game.winners:
            self.post_message(ResultWanted(self.game))

    def _fill(self, table: RowTable, width: int) -> None:
        _, text = self.translator, self.app.palette.text
        self.set_subtitle(_.plural("{n} game", "{n} games", len(self._games)))
        date, columns = ("%Y-%m-%d %H:%M", 5) if width >= 66 else ("%Y-%m-%d", 4)

        def row(game: PastGame) -> list[Text]:
            place = (
                ordinal(game.place, _) if game.place else "" if game.winners else _("unfinished")
            )
            return [
                figure(text(cells(str(game.number), FAINT))),
                text(cells(datetime.fromtimestamp(game.started).strftime(date), FAINT)),
                text(cells(place, GOLD if game.place == 1 else TEXT if game.place else FAINT)),
                figure(
                    text(
                        cells(
                            "" if game.net is None else _.signed(game.net), by_sign(game.net or 0)
                        )
                    )
                ),
                text(fit(cells(game.winners or ""), 20)),
            ][:columns]

        titles = "", _("Date"), _("Place"), _("Result"), _("Winner")
        table.fill(titles[:columns], map(row, self._games), 2 if self.has_class("-upright") else 1)
