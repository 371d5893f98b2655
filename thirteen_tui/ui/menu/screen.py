"""The first screen."""

from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.history import History
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.messages import ItemPicked
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.rows import Menu
from thirteen_tui.ui.common.screen import HELP_KEYS, NO_WAY_BACK, BaseScreen
from thirteen_tui.ui.menu.hand import Hand

_GUIDE_OFFERED = "guide offered"
_ITEMS = {
    "play": (N_("Play"), N_("A new table, against bots or with friends at this keyboard.")),
    "continue": (N_("Continue"), N_("Go on with the game that you left.")),
    "guide": (N_("Guided game"), N_("Learn the game by playing it, in two minutes.")),
    "endgames": (N_("Endgames"), N_("The last bank, and one stake to find. Keep a streak.")),
    "replay": (N_("Replay"), N_("Watch your last game again.")),
    "history": (N_("History"), N_("Every game that you have played.")),
    "career": (N_("Career"), N_("Your first places, your rivals, and how your play is coming on.")),
    "friends": (N_("With friends"), N_("How to host a table, and how to join one.")),
    "rules": (N_("Rules"), N_("The whole game, and a tip.")),
    "settings": (N_("Settings"), N_("Language, pace and look.")),
}


class MenuScreen(BaseScreen):
    """Offers only what can be done: there is nothing to continue before a game has been left."""

    CSS_PATH = stylesheets("common/panel", "menu/menu")
    BINDINGS = [Binding(HELP_KEYS, "rules", N_("Rules")), NO_WAY_BACK]

    def __init__(self, history: History, preferences: Preferences) -> None:
        super().__init__()
        self._history, self._preferences = history, preferences
        self._items = self._possible()

    def content(self) -> ComposeResult:
        _ = self.translator
        yield Banner(BannerView(_("Thirteen"), _("A match takes all. Thirteen misses pay.")))
        with Horizontal():
            yield Hand(("Td", "Jc", "Qh", "Ks", "Ah"))
            yield Vertical(Menu(*(Option(_(_ITEMS[item][0]), id=item) for item in self._items)))
        yield Static(id="note", markup=False)
        yield KeyFooter()

    def appearance(self) -> object:
        return super().appearance(), self._items

    def on_mount(self) -> None:
        """A newcomer is offered the guided game, once."""
        with suppress(Refusal):  # If it cannot be saved that it was offered, it is not.
            if "history" not in self._items and _GUIDE_OFFERED not in self._preferences.load():
                self._preferences.save({_GUIDE_OFFERED: "yes"})
                text = self.translator(N_("New to Thirteen? A guided game takes two minutes."))
                accept = partial(self.app.post_message, ItemPicked("guide"))
                self.app.push_screen(Dialog(text, accept, classes="-offer"))

    def on_screen_resume(self) -> None:
        self._items = self._possible()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        note = self.translator(_ITEMS[str(event.option_id)][1])
        self.query_one("#note", Static).update(note, layout=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(ItemPicked(str(event.option_id)))

    def action_rules(self) -> None:
        self.post_message(ItemPicked("rules"))

    def _possible(self) -> list[str]:
        games = []
        with self.app.showing_refusals():
            games = self._history.summaries()
        needs = dict.fromkeys(("replay", "history", "career"), bool(games))
        needs["continue"] = any(game.started and not game.chips for game in games)
        return [item for item in _ITEMS if needs.get(item, True)]
