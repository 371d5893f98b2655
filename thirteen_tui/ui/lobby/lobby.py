"""Where a visitor arrives: play now, or pick a table, and see who is here."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.club.club import Club
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import SMALLEST, stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.reading import RulesScreen
from thirteen_tui.ui.common.rows import Menu
from thirteen_tui.ui.common.screen import HELP_KEYS, NO_WAY_BACK, BaseScreen
from thirteen_tui.ui.common.settings import SettingsScreen
from thirteen_tui.ui.lobby.codes import CodeScreen
from thirteen_tui.ui.lobby.leaderboard import LeaderboardScreen
from thirteen_tui.ui.lobby.name import NameScreen
from thirteen_tui.ui.lobby.new_table import OpenTableScreen
from thirteen_tui.ui.lobby.past_games import PastGamesScreen
from thirteen_tui.ui.lobby.sitting import RoomChosen
from thirteen_tui.ui.lobby.waiting import terms_of

_REFRESH_SECONDS = 1.0
_NAMES_LISTED = 50
_ITEMS = {
    "play": N_("Play now"),
    "open": N_("Open a table"),
    "code": N_("Enter a code"),
    "leaderboard": N_("Leaderboard"),
    "rules": N_("Rules"),
    "settings": N_("Settings"),
    "games": N_("Past games"),
    "name": N_("Your name"),
}
_FOR_THE_INVITED = "rules", "settings", "games", "name"


class LobbyScreen(BaseScreen):
    """The things to do are a menu, or upright a grid of buttons. Beside them are the tables."""

    CSS_PATH = stylesheets("common/panel", "lobby/club", "lobby/lobby")
    AUTO_FOCUS = "#items, Button"
    BINDINGS = [
        Binding("w", "watch", N_("Watch")),
        Binding("right,left", "app.focus_next", N_("Tables"), key_display="←→"),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False),
        Binding(HELP_KEYS, "pick('rules')", N_("Rules")),
        NO_WAY_BACK,
    ]

    class Outdated(Message):
        """Someone has come or gone, or a table has changed."""

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self._club, self._visitor = club, visitor
        self._outdated = False
        self._listed: list[tuple[int, Content]] | None = None

    @property
    def room(self) -> Room | None:
        """The table under the cursor."""
        tables = self.focused
        option = (
            tables.highlighted_option
            if isinstance(tables, Menu) and tables.id == "tables"
            else None
        )
        return self._club.rooms.get(int(option.id or 0)) if option else None

    def content(self) -> ComposeResult:
        _, visitor, self._listed = self.translator, self._visitor, None
        items = _FOR_THE_INVITED if visitor.only_table else _ITEMS
        yield Banner(BannerView(_("Thirteen"), _("Welcome, {name}.", name=visitor.name)))
        with Container(id="hall"):
            if self.app.size.width < SMALLEST.width:
                yield Grid(
                    *(Button(_(_ITEMS[item]), name=item) for item in items), classes="buttons"
                )
            else:
                yield Menu(*(Option(_(_ITEMS[item]), id=item) for item in items), id="items")
            with Vertical():
                yield Menu(id="tables")
                yield VerticalScroll(Static(id="names"), classes="pane", id="here", can_focus=False)
        yield Static(self._note(), id="note", markup=False)
        yield KeyFooter()
        self.call_after_refresh(self._list)

    def appearance(self) -> object:
        return super().appearance(), self._visitor.name, self.app.size.width < SMALLEST.width

    def on_mount(self) -> None:
        self._club.house.listeners.add(self._changed)

    def on_unmount(self) -> None:
        self._club.house.listeners.discard(self._changed)

    def on_resize(self) -> None:
        self.call_next(self.follow_settings)
        self._changed()

    def on_lobby_screen_outdated(self) -> None:
        self.set_timer(_REFRESH_SECONDS, self._list)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_pick(str(event.button.name))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list.id == "items":
            self.action_pick(str(event.option_id))
        elif room := self._club.rooms.get(int(event.option_id or 0)):
            self.post_message(RoomChosen(room, sit=True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        focused = self.focused
        if action == "move" and isinstance(focused, Menu):
            # Down from the last item leads on to the tables.
            at_the_end = focused.highlighted == focused.option_count - 1
            return at_the_end and bool(self._listed)
        return action != "watch" or self.room is not None

    def action_move(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def action_watch(self) -> None:
        assert self.room
        self.post_message(RoomChosen(self.room))

    def action_pick(self, item: str) -> None:
        club, visitor, push = self._club, self._visitor, self.app.push_screen
        with self.app.showing_refusals():
            match item:
                case "play":
                    self.post_message(RoomChosen(club.play_now(visitor)))
                case "open":
                    push(OpenTableScreen(club, visitor))
                case "code":
                    push(CodeScreen(club, visitor))
                case "leaderboard":
                    push(LeaderboardScreen(club.house.ratings, visitor.name))
                case "games":
                    push(PastGamesScreen(club.house.past_games.of(visitor.identity)))
                case "name":
                    push(NameScreen(club.reception, visitor))
                case "rules":
                    push(RulesScreen())
                case "settings":
                    push(SettingsScreen())

    def _note(self) -> str:
        _, visitor = self.translator, self._visitor
        if visitor.wanted:
            return _("The name {name} is taken, so yours has a number.", name=visitor.wanted)
        if not visitor.member:
            return _("You are a guest. With an SSH key you would keep your name and get a rating.")
        if visitor.identity.startswith("web:"):
            return _("This browser keeps your name, seat and rating.")
        return _("You are known by your key: your name, seat and rating are kept.")

    def _changed(self) -> None:
        if not self._outdated:
            self._outdated = True
            self.post_message(self.Outdated())

    def _list(self) -> None:
        _, self._outdated = self.translator, False
        if not self.query("#names"):
            return
        visitors = {self._visitor} if self._visitor.only_table else self._club.visitors
        names = sorted({visitor.name for visitor in visitors}, key=str.casefold)
        here = Content(", ".join(names[:_NAMES_LISTED]) + ", …" * (len(names) > _NAMES_LISTED))
        self.query_one("#here").border_title = _("Here now: {n}", n=len(names))
        if (shown := self.query_one("#names", Static)).content != here:
            shown.update(here)
        rooms = self._club.public_rooms(self._visitor)
        if (listed := [(room.evening, self._describe(room)) for room in rooms]) != self._listed:
            self._listed = listed
            self._list_tables(self.query_one("#tables", Menu), listed)

    def _list_tables(self, menu: Menu, listed: list[tuple[int, Content]]) -> None:
        _, chosen = self.translator, menu.highlighted_option and menu.highlighted_option.id
        options = [Option(text, id=str(number)) for number, text in listed]
        menu.border_title, menu.can_focus = _("Tables"), bool(options)
        menu.set_options(options or [Option(_("No table is open yet."), disabled=True)])
        if options:
            menu.highlighted = next((n for n, each in enumerate(options) if each.id == chosen), 0)
        elif menu.has_focus:
            self.focus_next()

    def _describe(self, room: Room) -> Content:
        _ = self.translator
        states = {
            _("locked"): room.access.locked,
            _("paused"): room.paused,
            _("waiting"): not room.started,
            _("between games"): room.game.ended,
        }
        state = next((state for state in states if states[state]), _("playing"))
        title = _("Table {number}", number=str(room.number))
        terms = terms_of(room, self.query_one("#tables").size.width - 3, _)
        return Content.assemble(
            (title, "bold"), f" · {state} · {', '.join(room.players[:8])}\n{terms}"
        )
