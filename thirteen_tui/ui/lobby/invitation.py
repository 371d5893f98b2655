"""How friends reach a table: the line and the link to send, and the link's QR code."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.lobby.qr import QrCode
from thirteen_tui.ui.lobby.sitting import Sitting


def link_of(sitting: Sitting) -> str | None:
    return sitting.invitations.link(sitting.room.terms.code)


def invitation(sitting: Sitting, _: Translator) -> Static:
    """Someone who came by an invitation to a private server has none to give."""
    if sitting.visitor.only_table:
        return Static(id="invitation")
    line = sitting.invitations.ssh_line(sitting.room.terms.code, _("NAME"))
    return Static(Content("\n".join(filter(None, (line, link_of(sitting))))), id="invitation")


def has_qr_code(sitting: Sitting) -> bool:
    return bool(link_of(sitting)) and not sitting.visitor.only_table


class QrScreen(BaseScreen):
    """The code needs nearly all of a small window. A tap anywhere closes it."""

    CSS_PATH = stylesheets("common/panel", "lobby/club")
    BINDINGS = [Binding("enter,space,i", "app.back", N_("Back"), show=False)]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._link = link_of(sitting)

    def content(self) -> ComposeResult:
        yield QrCode(self._link)
        yield Static(self._link or "", id="invitation", markup=False)
        yield KeyFooter()

    def on_click(self) -> None:
        self.app.simulate_key("escape")
