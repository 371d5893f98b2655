"""Opening a table of one's own."""

from textual.app import ComposeResult

from thirteen_tui.club.club import Club
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.fields import Choice, NumberField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.games.setup import TERMS, cast_of, cast_row, term_rows
from thirteen_tui.ui.lobby.sitting import RoomChosen


class OpenTableScreen(FormScreen):
    """The terms of a new shared table."""

    SUBMIT = N_("Open")

    def __init__(self, club: Club, visitor: Visitor) -> None:
        super().__init__()
        self._club, self._visitor = club, visitor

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
        pace = Choice(paces, self._club.pace, id="pace")
        yield Row(_("Pace"), _("Everyone sees the cards at this pace."), pace)
        yield cast_row(_, {})
        yield Row(
            _("Hints"),
            _("Whether people may see their chances, and ask for the best amount."),
            Choice({"off": _("off"), "on": _("on")}, "off", id="advice"),
        )

    def submit(self) -> None:
        club, visitor, seats = self._club, self._visitor, self.number("seats")
        cast = cast_of(self.chosen("cast"), seats - 1)
        table = club.lay_table(visitor, seats, *map(self.number, TERMS), cast=cast)
        private, advice = self.chosen("access") == "private", self.chosen("advice") == "on"
        room = club.open_room(visitor, table, self.chosen("pace"), private=private, advice=advice)
        self.post_message(RoomChosen(room))
