"""Setting up a table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import numbered, typed_name
from thirteen_tui.errors import N_
from thirteen_tui.play.host import lay_table
from thirteen_tui.ui.keys import Field
from thirteen_tui.ui.screens.form import Blank, Choice, FormPage

if TYPE_CHECKING:
    from thirteen_tui.ui.home_app import HomeApp

_MOST_PEOPLE = 8


def number_blank(label: str, help_text: str, default: int, step: int) -> Blank:
    return Blank(label, help_text, Field(str(default), most=10), step)


def term_blanks() -> list[Blank]:
    """The purse, the minimum and the circuits."""
    circuits = N_("How many times the bank goes round the table. 0 means no limit.")
    return [
        number_blank(N_("Purse"), N_("The chips that each player starts with."), Table.purse, 100),
        number_blank(N_("Minimum"), N_("The smallest stake."), Table.minimum, 5),
        number_blank(N_("Circuits"), circuits, Table.circuits, 1),
    ]


class SetupPage(FormPage):
    def __init__(self, app: "HomeApp") -> None:
        self._home, _ = app, app.display_settings.translator
        counts = {str(n): str(n) for n in range(1, _MOST_PEOPLE + 1)}
        self._people = Choice(N_("People"), N_("Several can share this keyboard."), counts, "1")
        names = [numbered(_("Player"), n) for n in range(1, _MOST_PEOPLE + 1)]
        names[0] = app.display_settings.settings.name or names[0]
        self._names = [Blank(N_("Name"), N_("Type to change it."), Field(name)) for name in names]
        self._bots = number_blank(N_("Bots"), N_("Each has its own way of staking."), 3, 1)
        self._terms = term_blanks()
        super().__init__(app, N_("A new table"), N_("Start"))

    def rows(self) -> Sequence[Blank | Choice]:
        return [self._people, *self._names[: int(self._people.value)], self._bots, *self._terms]

    def submit(self) -> None:
        people = [typed_name(name.field.text) for name in self._names[: int(self._people.value)]]
        purse, minimum, circuits = map(self.number, self._terms)
        table = lay_table(
            people, self.number(self._bots), self.translator, purse, minimum, circuits
        )
        if people[0] != self.translator(N_("Player")):
            self._home.change_settings(name=people[0])
        self._home.begin(table)
