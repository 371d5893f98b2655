"""Typing a friend's code for a table, or the pass that gives a guest's seat back."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.form import FormScreen, Row

_LONGEST_TYPED = 400
"""The most characters that a code's field takes, which is enough for a whole link or `ssh` line."""


class CodeScreen(FormScreen):
    """The way in to a private table."""

    TITLE = N_("Enter a code")
    SUBMIT = N_("Join")

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("A table's code or link, or the pass that you had as a guest.")
        yield Row(_("Code"), help_text, TextField(most=_LONGEST_TYPED))
        roles = Choice({"play": _("play"), "watch": _("watch")}, "play", id="role")
        yield Row(_("Come in to"), _("Watchers can chat too."), roles)

    def submit(self) -> None:
        self.session.join(self.query_one(TextField).value, sit=self.chosen("role") == "play")
        self.app.go_home()


class PassScreen(FormScreen):
    """Asks for the pass of a guest who comes under a name for which a seat is kept."""

    SUBMIT = N_("Take my seat")
    BINDINGS = [Binding("escape", "be_new", N_("Back"))]

    def panel_title(self) -> str:
        return self.translator(N_("A seat is kept for {name}"), name=self.session.me().wanted)

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("If that is you, type the pass that was at the top of the table.")
        yield Row(_("Your pass"), help_text, TextField(most=_LONGEST_TYPED))

    def buttons(self) -> ComposeResult:
        yield from super().buttons()
        yield Button(self.translator(N_("I am new")), action="screen.be_new")

    def submit(self) -> None:
        self.session.join(self.query_one(TextField).value)
        self.app.go_home()

    def action_be_new(self) -> None:
        """Take the seat that was held back in case this guest had one already."""
        self.app.pop_screen()
        if self.session.room():
            self.session.sit()
