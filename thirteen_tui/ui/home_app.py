"""The app on one's own machine, with its saved games."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from textual.events import Key

from thirteen_tui.engine.events import Table
from thirteen_tui.play.host import Host
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import Journal, SavedGame
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.local import Ended, LocalTerminal
from thirteen_tui.ui.app import ThirteenApp
from thirteen_tui.ui.screens.local import LocalPage
from thirteen_tui.ui.screens.menu import MenuPage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.screens.replay import ReplayPage


class HomeApp(ThirteenApp):
    def __init__(
        self,
        database: Database,
        terminal: LocalTerminal | None = None,
        first_page: Callable[["HomeApp"], Page] | None = None,
    ) -> None:
        super().__init__(terminal, Preferences(database), first_page and partial(first_page, self))
        self.history = History(database)
        self._database = database

    def play(self) -> None:
        """Run until the player quits."""
        asyncio.run(self.run_async())

    def home_page(self) -> Page:
        return MenuPage(self)

    def table_page(self, host: Host) -> Page:
        return LocalPage(self, host)

    def replay_page(self, recordings: Sequence[Recording]) -> Page:
        return ReplayPage(self, recordings)

    def begin(self, table: Table, seed: str | None = None) -> None:
        self.go(self.table_page(Host.of(Journal.begin(self._database, table, seed))))

    def resume(self, number: int) -> None:
        self.go(self.table_page(Host.of(self.history.reopen(number))))

    def replay(self, number: int) -> None:
        self.push_screen(self.replay_page([SavedGame(self._database, number).recording()]))

    def press(self, key: Key) -> None:
        if key.key == "ctrl+z" and isinstance(self.terminal, LocalTerminal):
            self.terminal.suspend()
        else:
            super().press(key)

    def on_ended(self, ended: Ended) -> None:
        self.exit(return_code=ended.status)
