"""Where a visitor arrives: play now, or pick a table."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.club.club import Club
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_
from thirteen_tui.ui.app import stylesheets
from thirteen_tui.ui.screens.base import HELP_KEYS, NO_WAY_BACK, BaseScreen
from thirteen_tui.ui.screens.leaderboard import LeaderboardScreen
from thirteen_tui.ui.screens.new_table import CodeScreen, OpenTableScreen, RoomChosen
from thirteen_tui.ui.screens.panel import KeyFooter
from thirteen_tui.ui.screens.reading import RulesScreen
from thirteen_tui.ui.screens.settings import SettingsScreen
from thirteen_tui.ui.widgets.banner import Banner, BannerView
from thirteen_tui.ui.widgets.rows import Menu

_REFRESH_SECONDS = 0.3
_ITEMS = {
    "play": N_("Play now"),
    "open": N_("Open a table"),
    "code": N_("Enter a code"),
    "leaderboard": N_("Leaderboard"),
    "rules": N_("Rules"),
    "settings": N_("Settings"),
}


class LobbyScreen(BaseScreen):
    """The things to do, and under them the public tables."""

    CSS_PATH = stylesheets("panel", "lobby")
    BINDINGS = [
        Binding("w", "watch", N_("Watch")),
        Binding(HELP_KEYS, "rules", N_("Rules")),
        NO_WAY_BACK,
    ]

    class RoomsChanged(Message):
        """A table has opened or closed, or its players have changed."""

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self._club, self._visitor = club, visitor
        self._outdated = False

    @property
    def room(self) -> Room | None:
        menus = self.query(Menu)
        option = menus.first().highlighted_option if menus else None
        number = option.id or "" if option else ""
        return self._club.rooms.get(int(number)) if number.isdigit() else None

    def content(self) -> ComposeResult:
        _, visitor = self.translator, self._visitor
        yield Banner(BannerView(_("Thirteen"), _("Welcome, {name}.", name=visitor.name)))
        yield Menu(*self._options())
        if visitor.key:
            note = _("You are known by your key: your name, seat and winnings are kept.")
        elif visitor.renamed:
            note = _("That name is taken. With an SSH key you would keep a name of your own.")
        else:
            note = _("You are a guest. Connect with an SSH key to keep your name and seat.")
        yield Static(note, id="note")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._club.listeners.add(self._rooms_changed)

    def on_unmount(self) -> None:
        self._club.listeners.discard(self._rooms_changed)

    def on_lobby_screen_rooms_changed(self) -> None:
        self.set_timer(_REFRESH_SECONDS, self._list_rooms)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        club, visitor, push = self._club, self._visitor, self.app.push_screen
        with self.app.showing_refusals():
            match event.option_id:
                case "play":
                    self.post_message(RoomChosen(club.play_now(visitor)))
                case "open":
                    push(OpenTableScreen(club, visitor))
                case "code":
                    push(CodeScreen(club, visitor))
                case "leaderboard":
                    push(LeaderboardScreen(club.roster, visitor.name))
                case "rules":
                    self.action_rules()
                case "settings":
                    push(SettingsScreen())
                case _ if room := self.room:
                    room.sit(visitor)
                    self.post_message(RoomChosen(room))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "watch" or self.room is not None

    def action_watch(self) -> None:
        assert self.room
        self.post_message(RoomChosen(self.room))

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen())

    def _options(self) -> list[Option]:
        items = [Option(self.translator(label), id=item) for item, label in _ITEMS.items()]
        rooms = self._club.public_rooms()
        return items + [Option(self._describe(room), id=str(room.number)) for room in rooms]

    def _describe(self, room: Room) -> str:
        _, table = self.translator, room.game.table
        circuits = _.plural("{n} circuit", "{n} circuits", table.circuits)
        return " · ".join(
            (
                _("Table {number}", number=str(room.number)),
                ", ".join(room.players),
                _("minimum {amount}", amount=table.minimum),
                circuits if table.circuits else _("endless"),
            )
        )

    def _rooms_changed(self) -> None:
        if not self._outdated:
            self._outdated = True
            self.post_message(self.RoomsChanged())

    def _list_rooms(self) -> None:
        self._outdated = False
        menu, options = self.query_one(Menu), self._options()
        chosen = menu.highlighted_option and menu.highlighted_option.id
        menu.set_options(options)
        menu.highlighted = next((n for n, each in enumerate(options) if each.id == chosen), 0)
