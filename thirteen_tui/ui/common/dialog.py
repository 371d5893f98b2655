"""A message, or a question to be answered yes or no."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Label

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.screen import BaseScreen


class Dialog(ModalScreen[None], BaseScreen):
    """With `if_yes` it asks, and No has the focus. Otherwise it only tells."""

    CSS_PATH = stylesheets("common/panel")
    AUTO_FOCUS = ".-offer Button, #no"
    BINDINGS = [
        Binding("enter,space", "accept", N_("OK"), priority=True),
        Binding("escape", "app.back", show=False),
        Binding("y", "agree", N_("Yes")),
        Binding("n", "refuse", N_("No")),
        Binding("left,right", "app.focus_next", show=False),
    ]

    def __init__(
        self, text: str, if_yes: Callable[[], object] | None = None, *, classes: str = ""
    ) -> None:
        """The class -offer gives Yes the focus, and -lesson leaves the table in view."""
        super().__init__(classes=classes)
        self._text, self._if_yes = text, if_yes

    def content(self) -> ComposeResult:
        _ = self.translator
        with Vertical(id="dialog"):
            yield Label(self._text, markup=False)
            with Horizontal(classes="buttons"):
                if self._if_yes:
                    yield Button(_("Yes"), action="screen.agree")
                yield Button(_("No") if self._if_yes else _("OK"), action="app.back", id="no")
        yield KeyFooter()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in (("accept",) if self._if_yes else ("agree", "refuse"))

    async def action_refuse(self) -> None:
        await self.app.action_back()

    action_accept = action_refuse

    async def action_agree(self) -> None:
        assert self._if_yes
        await self.app.action_back()
        self._if_yes()
