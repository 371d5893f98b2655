"""The menu: the items, and beside them a hand of cards or a server's tables."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.errors import N_
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.rows import Menu
from thirteen_tui.ui.common.screen import HELP_KEYS, NO_WAY_BACK, BaseScreen
from thirteen_tui.ui.menu.group import GroupScreen
from thirteen_tui.ui.menu.hand import Hand
from thirteen_tui.ui.menu.items import GROUPS, ITEMS, has_tables, items_in, open_item


class MenuScreen(BaseScreen):
    """The menu. It offers only what can be done now: Continue, for one, needs a game."""

    CSS_PATH = stylesheets("common/panel", "menu/menu")
    AUTO_FOCUS = "#items, #continue, #play"
    BINDINGS = [
        Binding("right,left", "switch", N_("Tables"), key_display="←→", priority=True),
        Binding(HELP_KEYS, "open('rules')", N_("Rules")),
        NO_WAY_BACK,
    ]

    def __init__(self) -> None:
        super().__init__(classes="-server" if self.app.session else "")
        self._items = self._offered()

    def content(self) -> ComposeResult:
        _, session = self.translator, self.app.session
        line = _("A match takes all. Thirteen misses pay.")
        if session:
            line = _("Welcome, {name}.", name=session.me().name)
        yield Banner(BannerView(_("Thirteen"), line))
        with Container(id="hall"):
            if not session:
                yield Hand(("Td", "Jc", "Qh", "Ks", "Ah"))
            labels = {item: _(ITEMS[item].label) for item in self._items}
            if self.app.touch:
                buttons = (Button(label, id=item) for item, label in labels.items())
                yield Grid(*buttons, classes="buttons")
            else:
                yield Menu(*(Option(label, id=item) for item, label in labels.items()), id="items")
            if session:
                from thirteen_tui.ui.lobby.lobby import LobbyPane

                yield LobbyPane(session)
        yield Static(self._word_to_visitor() if self.app.touch else "", id="note", markup=False)
        yield KeyFooter()

    def appearance(self) -> object:
        return super().appearance(), self._items, self.app.player_name

    def on_screen_resume(self) -> None:
        _, self._items = self.translator, self._offered()
        self.app.say(_("Menu") + ": " + ", ".join(_(ITEMS[item].label) for item in self._items))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_id in ITEMS:
            note = self._note(event.option_id)
            self.query_one("#note", Static).update(note, layout=False)
            self.app.say(f"{event.option.prompt}. {note}")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_open(str(event.option_id))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_open(str(event.button.id))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch" or len(self.focus_chain) > 1

    def action_switch(self) -> None:
        self.focus_next()

    def action_open(self, item: str) -> None:
        with self.app.showing_refusals():
            if item in GROUPS:
                self.app.push_screen(GroupScreen(item))
            else:
                open_item(item, self.app)

    def _offered(self) -> list[str]:
        with self.app.showing_refusals():
            return items_in("", self.app)
        return ["rules", "settings"]

    def _note(self, item: str) -> str:
        _, app = self.translator, self.app
        if item != "play":
            return _(ITEMS[item].note)
        if has_tables(app):
            return f"{_(ITEMS[item].note)}\n{self._word_to_visitor()}"
        rung = app.profile.next_rung()
        if RUNGS[rung].guided:
            return _("New to Thirteen? Your first game is guided, and takes two minutes.")
        title, lesson = _(RUNGS[rung].title), _(RUNGS[rung].lesson)
        return _("Rung {n}: {title}.", n=rung + 1, title=title) + " " + lesson

    def _word_to_visitor(self) -> str:
        _, me = self.translator, self.session.me()
        if me.wanted:
            return _("The name {name} is taken, so yours has a number.", name=me.wanted)
        if not self.app.profile.has_played():
            return _("New to Thirteen? Try the guided game, under Practice.")
        if not me.kept_by:
            return _("You are a guest. With an SSH key, your name and games would be kept.")
        return _("Your name, games and rating are kept for you.")
