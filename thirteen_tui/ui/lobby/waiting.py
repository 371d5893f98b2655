"""The waiting room: a table's code and invitation, who has come, and the chat."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from thirteen_tui.bots.characters import bot_name, character_of
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.club.views import RoomView
from thirteen_tui.engine.game import Game
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.reading import RulesScreen
from thirteen_tui.ui.common.screen import HELP_KEYS, WHO
from thirteen_tui.ui.common.settings import NameScreen
from thirteen_tui.ui.lobby.chat import Transcript
from thirteen_tui.ui.lobby.invitation import InvitationLines, QrScreen, link_of
from thirteen_tui.ui.lobby.lobby import terms_of
from thirteen_tui.ui.lobby.people import describe


class WaitingScreen(PanelScreen):
    """A table before its first game, which only the owner can start."""

    CSS_PATH = stylesheets("common/panel", "lobby/lobby")
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "start", N_("Start")),
        Binding("enter", "join", N_("Join")),
        Binding("i", "qr_code", N_("QR code")),
        Binding("n", "rename", N_("Name")),
        Binding(HELP_KEYS, "rules", show=False),
        WHO,
        Binding("escape", "leave", N_("Leave")),
    ]

    def __init__(self, handle: SharedGame) -> None:
        super().__init__()
        self._handle, self._room = handle, handle.room
        self._shown: object = None

    def panel_title(self) -> str:
        return " · ".join(self._handle.title(self.translator))

    def panel(self) -> ComposeResult:
        _, room, self._shown = self.translator, self._room, None
        yield Banner(BannerView(room.code, _("Send your friends this:") if room.invitation else ""))
        yield InvitationLines(room, _)
        with Container(id="panes"):
            with VerticalScroll(classes="pane", can_focus=False) as people:
                people.border_title = _("At the table")
                yield Static(id="company")
            yield Transcript(classes="pane")
        yield Static(id="status", markup=False)
        self.call_after_refresh(self._follow)

    def follow_room(self, room: RoomView) -> None:
        self._handle.read()
        _, self._room, game = self.translator, room, self._handle.game
        if (room, game) == self._shown or not self.query("#status"):
            return
        self._shown = room, game
        people = [describe(person, _) for person in room.people]
        self.query_one("#company", Static).update(Content("\n").join([*people, *self._bots(game)]))
        self.query_one(Transcript).show(room.chat)
        if (line := self.query_one("#status", Static)).content != self._status():
            line.update(self._status())
            self.app.say(self._status())
        width = self.app.size.width - 6
        self.set_subtitle(terms_of(room.terms, width, _))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        room = self._room
        possible = {
            "start": room.is_owner,
            "join": room.role == "watcher",
            "qr_code": link_of(room),
        }
        return bool(possible.get(action, True))

    def action_start(self) -> None:
        self.session.start()

    def action_leave(self) -> None:
        self.app.leave(self._handle)

    def action_join(self) -> None:
        self.session.sit()

    def action_qr_code(self) -> None:
        self.app.push_screen(QrScreen(link_of(self._room)))

    def action_rename(self) -> None:
        self.app.push_screen(NameScreen())

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen())

    def _follow(self) -> None:
        if room := self.session.room():
            self.follow_room(room)

    def _bots(self, game: Game) -> list[Content]:
        _, bot = self.translator, self.translator(N_("bot"))
        return [
            Content.styled(f"{bot_name(name, _)}  {bot}, {_(character.title)}", "$faint")
            for name in game.bots
            if (character := character_of(game, name))
        ]

    def _status(self) -> str:
        return self._handle.notice(self._handle.game, self.translator)
