"""How friends reach a table: the line and the link to send, and the link's QR code."""

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from thirteen_tui.club.views import RoomView
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import BaseApp, stylesheets
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.lobby.qr import QrCode


def link_of(room: RoomView) -> str:
    return (room.invitation and room.invitation.link) or ""


class InvitationLines(Static):
    """The line for SSH and the link. A click or a tap shares the link."""

    app = getters.app(BaseApp)

    def __init__(self, room: RoomView, _: Translator) -> None:
        self._link = link_of(room)
        line = room.invitation.ssh_line(_("NAME")) if room.invitation else ""
        if self.app.touch and self._link:
            line = _("Tap here to send the link:")
        super().__init__(f"{line}\n{self._link}".strip(), id="invitation", markup=False)

    def on_click(self) -> None:
        if self._link:
            self.app.share(self._link)


class QrScreen(BaseScreen):
    """A link's QR code, which needs nearly all of a small window. A tap anywhere closes it."""

    CSS_PATH = stylesheets("common/panel", "lobby/lobby")
    BINDINGS = [Binding("enter,space,i", "app.back", N_("Back"), show=False)]

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link

    def content(self) -> ComposeResult:
        yield QrCode(self._link)
        yield Static(self._link, id="invitation", markup=False)
        yield KeyFooter()

    def on_click(self) -> None:
        self.app.simulate_key("escape")
