"""The first screen."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import cells, centre
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.history import HistoryPage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.screens.reading import RulesPage
from thirteen_tui.ui.screens.settings import SettingsPage
from thirteen_tui.ui.screens.setup import SetupPage
from thirteen_tui.ui.widgets.marquee import Marquee
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.home_app import HomeApp


class MenuPage(Page):
    def __init__(self, app: "HomeApp") -> None:
        self._items: dict[str, Callable[[], object]] = {
            N_("Play"): lambda: app.push_screen(SetupPage(app)),
            N_("Continue"): lambda: app.resume(app.history.latest_unfinished()),
            N_("Replay"): lambda: app.replay(app.history.latest()),
            N_("History"): lambda: app.push_screen(HistoryPage(app)),
            N_("Rules"): lambda: app.push_screen(RulesPage(app)),
            N_("Settings"): lambda: app.push_screen(SettingsPage(app)),
        }
        self.marquee = Marquee(app.display_settings)
        self.roll = Roll(app.display_settings, width=22, cursor=True, centred=True)
        super().__init__(app, self.marquee, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut("enter space", list(self._items.values())[self.roll.position], N_("Open"))
        yield from self.roll.shortcuts()
        yield Shortcut("? h f1", self._items["Rules"], N_("Rules"))
        yield self.quit_key()

    def present(self) -> None:
        _ = self.translator
        self.marquee.show(_("Thirteen"))
        self.roll.show(self._lines)

    def _lines(self, width: int, _height: int) -> Lines:
        names = [centre(cells(self.translator(name)), width) for name in self._items]
        return Lines(len(names), names.__getitem__)
