"""Opening a table of one's own, and finding a friend's by its code."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.message import Message

from thirteen_tui.club.club import CODE_LENGTH, Club
from thirteen_tui.club.room import MOST_PEOPLE, Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import on_latin_layout
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.screens.form import FormScreen, Row
from thirteen_tui.ui.screens.setup import TERMS, term_rows
from thirteen_tui.ui.widgets.fields import Choice, NumberField, TextField


@dataclass
class RoomChosen(Message):
    """The visitor is to be shown this table."""

    room: Room


class _ClubForm(FormScreen):
    """A form that leads to a table."""

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self.club, self.visitor = club, visitor


class OpenTableScreen(_ClubForm):
    """The terms of a new shared table."""

    SUBMIT = N_("Open")

    def panel_title(self) -> str:
        return self.translator(N_("Open a table"))

    def rows(self) -> ComposeResult:
        _ = self.translator
        yield Row(
            _("Who may join"),
            _("A private table is not listed: friends come in with its code."),
            Choice({"public": _("anyone"), "private": _("only with the code")}, "", id="access"),
        )
        yield Row(
            _("Seats"),
            _("Bots fill the table to this many, and give way to people."),
            NumberField(4, 1, id="seats"),
        )
        yield from term_rows(_, {})
        paces = {pace: _(name) for pace, name in SETTINGS["pace"].choices.items()}
        pace = Choice(paces, self.club.pace, id="pace")
        yield Row(_("Pace"), _("Everyone sees the cards at this pace."), pace)

    def submit(self) -> None:
        club, seats = self.club, self.number("seats")
        if not FEWEST_SEATS <= seats <= MOST_PEOPLE:
            raise Refusal(
                N_("seats must be from {least} to {most}"), least=FEWEST_SEATS, most=MOST_PEOPLE
            )
        table = club.lay_table(self.visitor, seats, *map(self.number, TERMS))
        private = self.chosen("access") == "private"
        room = club.open_room(self.visitor, table, self.chosen("pace"), private=private)
        self.post_message(RoomChosen(room))


class CodeScreen(_ClubForm):
    """The way in to a private table."""

    SUBMIT = N_("Join")

    def panel_title(self) -> str:
        return self.translator(N_("Enter a code"))

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("Whoever opened the table sees its code at the top of the screen.")
        yield Row(_("Code"), help_text, TextField(most=2 * CODE_LENGTH, id="code"))
        roles = Choice({"play": _("play"), "watch": _("watch")}, "play", id="role")
        yield Row(_("Come in to"), _("Watchers can chat too."), roles)

    def submit(self) -> None:
        room = self.club.room_with_code(on_latin_layout(self.query_one(TextField).value).strip())
        if self.chosen("role") == "play":
            room.sit(self.visitor)
        self.post_message(RoomChosen(room))
