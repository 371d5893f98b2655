"""Typing a friend's code for a table, or the pass that gives a guest's seat back."""

from textual.app import ComposeResult
from textual.widgets import Button

from thirteen_tui.club.club import Club
from thirteen_tui.club.codes import PASS_LENGTH, typed_letters
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.lobby.sitting import RoomChosen

_LONGEST_TYPED = 2 * PASS_LENGTH


class CodeScreen(FormScreen):
    """The way in to a private table. It takes a guest's pass too."""

    SUBMIT = N_("Join")

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self._club, self._visitor = club, visitor

    def panel_title(self) -> str:
        return self.translator(N_("Enter a code"))

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("A table's code, or the pass that you had as a guest.")
        yield Row(_("Code"), help_text, TextField(most=_LONGEST_TYPED, id="code"))
        roles = Choice({"play": _("play"), "watch": _("watch")}, "play", id="role")
        yield Row(_("Come in to"), _("Watchers can chat too."), roles)

    def submit(self) -> None:
        if not (room := self._club.find(self._visitor, self.query_one(TextField).value)):
            self.app.go_home()  # The pass is good, but its table has closed.
            return
        room.access.check_entry(self._visitor)
        self.post_message(RoomChosen(room, sit=self.chosen("role") == "play"))


class PassScreen(FormScreen):
    """For a guest who comes under the name of one whose seat is being kept."""

    SUBMIT = N_("Take my seat")

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self._club, self._visitor = club, visitor

    def panel_title(self) -> str:
        return self.translator(N_("A seat is kept for {name}"), name=self._visitor.wanted)

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("If that is you, type the pass that was at the top of the table.")
        yield Row(_("Your pass"), help_text, TextField(most=_LONGEST_TYPED))

    def buttons(self) -> ComposeResult:
        yield from super().buttons()
        yield Button(self.translator(N_("I am new")), action="app.back")

    def submit(self) -> None:
        typed = self.query_one(TextField).value
        if len(typed_letters(typed)) != PASS_LENGTH:
            raise Refusal(N_("a pass has {n} letters"), n=PASS_LENGTH)
        self._club.find(self._visitor, typed)
        self.app.go_home()
