"""The app on one's own machine, with its saved games."""

import os
import sys
from collections.abc import Sequence

from textual.binding import Binding
from textual.screen import Screen

from thirteen_tui.engine.events import Table
from thirteen_tui.play.host import Host
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import Journal, SavedGame
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Ended, Terminal
from thirteen_tui.ui.common.app import ThirteenApp
from thirteen_tui.ui.common.messages import (
    GamePicked,
    ItemPicked,
    ReplayAsked,
    ReviewAsked,
    TableLaid,
)
from thirteen_tui.ui.table.local import LocalScreen


def fast_terminal() -> Terminal | None:
    """None where Textual's own driver is to be used."""
    if sys.platform != "win32" and not os.environ.get("TEXTUAL_DRIVER"):
        from thirteen_tui.terminal.local import LocalTerminal

        return LocalTerminal()
    return None


def _replay_of(recordings: Sequence[Recording]) -> Screen[None]:
    from thirteen_tui.ui.games.replay import ReplayScreen

    return ReplayScreen(Replay(*recordings[0]), recordings[1:])


class HomeApp(ThirteenApp):
    """Opens on a game, on a replay, or on the menu."""

    BINDINGS = [Binding("ctrl+z", "suspend_process", show=False, priority=True)]

    def __init__(
        self,
        database: Database,
        terminal: Terminal | None = None,
        opening: Host | Sequence[Recording] | None = None,
    ) -> None:
        super().__init__(
            terminal, terminal.environ if terminal else os.environ, Preferences(database)
        )
        self._database, self._history, self._opening = database, History(database), opening

    def on_mount(self) -> None:
        # Textual's own driver would let a signal end the process with the terminal still raw.
        if sys.platform != "win32" and not (self.terminal or self.is_headless):
            from thirteen_tui.terminal.local import report_endings

            report_endings(self.post_message)

    def home_screen(self) -> Screen[None]:
        from thirteen_tui.ui.menu.screen import MenuScreen

        return MenuScreen(self._history, Preferences(self._database))

    def first_screen(self) -> Screen[None]:
        opening, self._opening = self._opening, None
        if isinstance(opening, Host):
            return LocalScreen(opening)
        return _replay_of(opening) if opening else self.home_screen()

    def on_table_laid(self, laid: TableLaid) -> None:
        with self.showing_refusals():
            self.go(LocalScreen(self._begin(laid.table, laid.seed)))

    def on_game_picked(self, picked: GamePicked) -> None:
        with self.showing_refusals():
            if picked.purpose == "resume":
                self.go(LocalScreen(Host.of(self._history.reopen(picked.number))))
                return
            recording = SavedGame(self._database, picked.number).recording()
            if picked.purpose == "replay":
                self.push_screen(_replay_of([recording]))
            else:
                self.post_message(ReviewAsked(recording))

    def on_replay_asked(self, asked: ReplayAsked) -> None:
        from thirteen_tui.ui.games.replay import ReplayScreen

        self.push_screen(ReplayScreen(asked.replay))

    def on_review_asked(self, asked: ReviewAsked) -> None:
        from thirteen_tui.ui.games.review import ReviewScreen

        self.push_screen(ReviewScreen(*asked.recording, asked.player))

    def on_item_picked(self, picked: ItemPicked) -> None:
        # These bring in most of Textual's widgets, which the first frame should not wait for.
        from thirteen_tui.play import guide
        from thirteen_tui.store.results import Results
        from thirteen_tui.ui.common.reading import FriendsScreen, RulesScreen
        from thirteen_tui.ui.common.settings import SettingsScreen
        from thirteen_tui.ui.games.history import HistoryScreen
        from thirteen_tui.ui.games.setup import SetupScreen
        from thirteen_tui.ui.practice.career import CareerScreen
        from thirteen_tui.ui.practice.endgames import EndgamesScreen
        from thirteen_tui.ui.practice.guided import GuidedScreen

        with self.showing_refusals():
            match picked.item:
                case "play":
                    self.push_screen(SetupScreen(Preferences(self._database)))
                case "continue":
                    self.post_message(GamePicked(self._history.unfinished() or 0, "resume"))
                case "guide":
                    _ = self.translator
                    table = guide.guided_table(self.settings.name or _("Player"), _)
                    self.go(GuidedScreen(self._begin(table, guide.SEED)))
                case "replay":
                    self.post_message(GamePicked(self._history.latest(), "replay"))
                case "history":
                    self.push_screen(
                        HistoryScreen(self._history, Results(self._database), self.translator)
                    )
                case "endgames":
                    self.push_screen(EndgamesScreen(Profile(self._database)))
                case "career":
                    self.push_screen(CareerScreen(Profile(self._database)))
                case "friends":
                    self.push_screen(FriendsScreen())
                case "rules":
                    self.push_screen(RulesScreen())
                case "settings":
                    self.push_screen(SettingsScreen())

    def action_suspend_process(self) -> None:
        if suspend := getattr(self.terminal, "suspend", None):
            suspend()
        else:
            super().action_suspend_process()

    def on_ended(self, ended: Ended) -> None:
        self.exit(return_code=ended.status)

    def _begin(self, table: Table, seed: str | None) -> Host:
        return Host.of(Journal.begin(self._database, table, seed))
