"""What the history at home and a server's past games have in common."""

from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import Label

from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable

Listed = TypeVar("Listed")


class GameListScreen(PanelScreen, Generic[Listed]):
    """Games, newest first. A click on the chosen one is the same as Enter."""

    CSS_PATH = stylesheets("common/panel", "common/lists")

    def __init__(self, games: list[Listed]) -> None:
        super().__init__()
        self.games = games

    @property
    def game(self) -> Listed | None:
        """The one that is chosen."""
        tables = self.query(RowTable)
        return self.games[tables.first().cursor_row] if tables and self.games else None

    def fill(self, table: RowTable, width: int) -> None:
        raise NotImplementedError

    def panel(self) -> ComposeResult:
        _ = self.translator
        if self.games:
            yield RowTable(self.fill)
        else:
            yield Label(_("No games yet. Yours will be kept here."), classes="empty")

    def panel_subtitle(self) -> str:
        return self.translator.plural("{n} game", "{n} games", len(self.games))

    def appearance(self) -> object:
        return super().appearance(), len(self.games)

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key("enter")
