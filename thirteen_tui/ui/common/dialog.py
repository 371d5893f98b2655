"""A message, or a question to be answered yes or no."""

from collections.abc import Callable
from inspect import isawaitable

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
    """Tells something or, with `if_yes`, asks.

    No has the focus and no letter means Yes, so a line of words cannot agree to anything.
    """

    CSS_PATH = stylesheets("common/panel")
    AUTO_FOCUS = "#no"
    BINDINGS = [
        Binding("enter", "press", N_("OK"), priority=True),
        Binding("left,right", "focus_next", N_("Choose"), key_display="←→"),
        Binding("escape", "app.back", show=False),
        Binding("q", "app.ask_to_quit", show=False),
    ]

    def __init__(self, text: str, if_yes: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.text, self._if_yes = text, if_yes

    def content(self) -> ComposeResult:
        _ = self.translator
        with Vertical(id="dialog"):
            yield Label(self.text, markup=False)
            with Horizontal(classes="buttons"):
                if self._if_yes:
                    yield Button(_("Yes"), action="screen.agree", id="yes")
                yield Button(_("No") if self._if_yes else _("OK"), action="app.back", id="no")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.say(self.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "focus_next" or bool(self._if_yes)

    def action_focus_next(self) -> None:
        self.focus_next()

    async def action_press(self) -> None:
        agreed = self.focused is not None and self.focused.id == "yes"
        await (self.action_agree() if agreed else self.app.action_back())

    async def action_agree(self) -> None:
        assert self._if_yes
        await self.app.action_back()
        if isawaitable(work := self._if_yes()):
            await work


class Lesson(Dialog):
    """A word from the guide, in the call-out's place. The table stays in view above it."""

    DEFAULT_CLASSES = "-lesson"
    SEE_THROUGH = True
