"""Opening a table of one's own, and finding a friend's by its code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thirteen_tui.club.club import CODE_LENGTH
from thirteen_tui.club.room import MOST_PEOPLE
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ui.keys import Field, on_latin_layout
from thirteen_tui.ui.screens.form import Blank, Choice, FormPage
from thirteen_tui.ui.screens.settings import PACE_NAMES
from thirteen_tui.ui.screens.setup import number_blank, term_blanks

if TYPE_CHECKING:
    from thirteen_tui.ui.visitor_app import VisitorApp


class OpenTablePage(FormPage):
    def __init__(self, app: "VisitorApp") -> None:
        self._visit = app
        self._access = Choice(
            N_("Who may join"),
            N_("A private table is not listed: friends come in with its code."),
            {"public": N_("anyone"), "private": N_("only with the code")},
            "public",
        )
        self._seats = number_blank(
            N_("Seats"), N_("Bots fill the table to this many, and give way to people."), 4, 1
        )
        self._terms = term_blanks()
        self._pace = Choice(
            N_("Pace"), N_("Everyone sees the cards at this pace."), PACE_NAMES, app.club.pace
        )
        super().__init__(app, N_("Open a table"), N_("Open"))

    def rows(self) -> Sequence[Blank | Choice]:
        return [self._access, self._seats, *self._terms, self._pace]

    def submit(self) -> None:
        app, seats = self._visit, self.number(self._seats)
        if not FEWEST_SEATS <= seats <= MOST_PEOPLE:
            raise Refusal(
                N_("seats must be from {least} to {most}"), least=FEWEST_SEATS, most=MOST_PEOPLE
            )
        table = app.club.lay_table(app.visitor, seats, *map(self.number, self._terms))
        private = self._access.value == "private"
        app.watch_room(app.club.open_room(app.visitor, table, self._pace.value, private=private))


class CodePage(FormPage):
    def __init__(self, app: "VisitorApp") -> None:
        self._visit = app
        help_text = N_("Whoever opened the table sees its code at the top of the screen.")
        self._code = Blank(N_("Code"), help_text, Field(most=2 * CODE_LENGTH))
        roles = {"play": N_("play"), "watch": N_("watch")}
        self._role = Choice(N_("Come in to"), N_("Watchers can chat too."), roles, "play")
        super().__init__(app, N_("Enter a code"), N_("Join"))

    def rows(self) -> Sequence[Blank | Choice]:
        return [self._code, self._role]

    def submit(self) -> None:
        app = self._visit
        room = app.club.room_with_code(on_latin_layout(self._code.field.text).strip())
        (app.join_room if self._role.value == "play" else app.watch_room)(room)
