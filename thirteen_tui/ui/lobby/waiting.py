"""The waiting room: a table's code and invitation, who has come, and the chat."""

from time import monotonic

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from thirteen_tui.bots.characters import bot_name, character_of
from thirteen_tui.club.room import Room
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.reading import RulesScreen
from thirteen_tui.ui.common.screen import HELP_KEYS
from thirteen_tui.ui.lobby.chat import ChatPane
from thirteen_tui.ui.lobby.invitation import QrScreen, has_qr_code, invitation
from thirteen_tui.ui.lobby.name import NameScreen
from thirteen_tui.ui.lobby.people import describe
from thirteen_tui.ui.lobby.seated import TALKING_KEYS, SeatedScreen
from thirteen_tui.ui.lobby.sitting import Sitting


def terms_of(room: Room, width: int, _: Translator) -> str:
    """As many of them as fit whole, so that no figure is cut."""
    table = room.game.table
    circuits = _.plural("{n} circuit", "{n} circuits", table.circuits)
    terms = [
        circuits if table.circuits else _("endless"),
        _("minimum {amount}", amount=table.minimum),
        _("purse {amount}", amount=table.purse),
        *([_("hints")] if room.terms.advice else []),
    ]
    while len(terms) > 1 and len(" · ".join(terms)) > width:
        terms.pop()
    return " · ".join(terms)


class WaitingScreen(PanelScreen, SeatedScreen):
    """Only the owner can start the game."""

    CSS_PATH = stylesheets("common/panel", "lobby/club")
    AUTO_FOCUS = ""
    BINDINGS = [
        *TALKING_KEYS,
        Binding("enter", "start", N_("Start")),
        Binding("j", "join", N_("Join")),
        Binding("t", "talk", N_("Chat")),
        Binding("w", "people", N_("Who")),
        Binding("i", "qr_code", N_("QR code")),
        Binding("n", "rename", N_("Name")),
        Binding(HELP_KEYS, "rules", show=False),
        Binding("escape", "leave", N_("Leave")),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self._may_start_since: float | None = None
        self._shown: object = None

    def panel_title(self) -> str:
        _, room, guest_pass = self.translator, self.sitting.room, self.sitting.visitor.guest_pass
        title = _("Table {number}", number=str(room.number))
        own = _("your pass {letters}", letters=guest_pass)
        return " · ".join((title, own if guest_pass else _("code {code}", code=room.terms.code)))

    def panel(self) -> ComposeResult:
        _, self._shown = self.translator, None
        invited = self.sitting.visitor.only_table
        yield Banner(
            BannerView(
                self.sitting.room.terms.code, "" if invited else _("Send your friends this:")
            )
        )
        yield invitation(self.sitting, _)
        with Container(id="panes"):
            with VerticalScroll(classes="pane", can_focus=False) as people:
                people.border_title = _("At the table")
                yield Static(id="company")
            yield ChatPane(self.sitting)
        yield Static(id="status", markup=False)
        self.call_after_refresh(self.sitting.wake)

    def follow(self) -> None:
        _, sitting = self.translator, self.sitting
        if not (panes := self.query(ChatPane)):
            return
        panes.first().follow()
        self._may_start_since = (self._may_start_since or monotonic()) if sitting.is_owner else None
        shown = Content("\n").join([*describe(sitting, _).values(), *self._bots()]), self._status()
        if shown != self._shown:
            self._shown = shown
            self.query_one("#company", Static).update(shown[0])
            self.query_one("#status", Static).update(shown[1])
            self.set_subtitle(terms_of(sitting.room, self.app.size.width - 6, _))
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = {"start": self.sitting.is_owner, "qr_code": has_qr_code(self.sitting)}
        return possible.get(action, True) and self.allows(action)

    async def action_start(self) -> None:
        if self._may_start_since and await self.app.keyboard.confirms(self._may_start_since):
            self.sitting.room.start(self.sitting.visitor)

    def action_qr_code(self) -> None:
        self.app.push_screen(QrScreen(self.sitting))

    def action_rename(self) -> None:
        self.app.push_screen(NameScreen(self.sitting.reception, self.sitting.visitor))

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen())

    def _bots(self) -> list[Content]:
        _, game = self.translator, self.sitting.room.game
        return [
            Content.styled(
                "{}  {}, {}".format(bot_name(name, _), _("bot"), _(character.title)), "$faint"
            )
            for name in game.bots
            if (character := character_of(game, name))
        ]

    def _status(self) -> str:
        _, sitting = self.translator, self.sitting
        if sitting.is_owner:
            return _("Start when your friends are in.")
        if sitting.is_knocking:
            return _("You have asked the owner for a seat.")
        return _("Waiting for {name} to start.", name=sitting.room.access.owner or "")
