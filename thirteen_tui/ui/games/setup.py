"""Setting up a table."""

from collections.abc import Mapping
from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.events import DescendantFocus
from textual.widgets import Button, Input, Select

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import LONGEST_NAME, numbered, typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.host import lay_table
from thirteen_tui.play.length import QUICK_CIRCUITS, about_how_long
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.ui.common.fields import Choice, NumberField, TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.common.messages import TableLaid

TERMS = {
    "purse": (N_("Purse"), N_("The chips that each player starts with."), 100),
    "minimum": (N_("Minimum"), N_("The smallest stake."), 5),
    "circuits": (
        N_("Circuits"),
        N_("How many times the bank goes round the table. 0 means no limit."),
        1,
    ),
}
"""Each with its label, its help, and the step of the arrows."""

_MOST_PEOPLE = 8
_SAVED_AS = "table."


def cast_row(_: Translator, last: Mapping[str, str]) -> Row:
    """Its value is a cast as `--cast` takes it. Read it with `cast_of`."""
    names = {"mixed": _("mixed company"), "master,steady,chaser,tactician": _("with a master")}
    names |= {key: _("all: {character}", character=_(c.title)) for key, c in CHARACTERS.items()}
    choice = Choice(names, last.get("cast", ""), id="cast")
    return Row(_("Opponents"), _("Each has its own way of staking. The master plays best."), choice)


def cast_of(chosen: str, bots: int) -> list[str]:
    return [] if chosen == "mixed" else chosen.split(",")[:bots]


def term_rows(_: Translator, last: Mapping[str, str]) -> ComposeResult:
    for term, (label, help_text, step) in TERMS.items():
        value = last.get(term, getattr(Table, term))
        yield Row(_(label), _(help_text), NumberField(value, step, id=term))


class SetupScreen(FormScreen):
    """Starts as the last table was."""

    SUBMIT = N_("Start")

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._last = {
            name.removeprefix(_SAVED_AS): value
            for name, value in preferences.load().items()
            if name.startswith(_SAVED_AS)
        }

    def panel_title(self) -> str:
        return self.translator(N_("A new table"))

    def rows(self) -> ComposeResult:
        _, last = self.translator, self._last
        counts = {str(n): str(n) for n in range(1, _MOST_PEOPLE + 1)}
        people = Choice(counts, last.get("people", "1"), id="people")
        yield Row(_("People"), _("Several can share this keyboard."), people)
        yield self._name_row(1)
        bots = NumberField(last.get("bots", 3), 1, id="bots")
        yield Row(_("Bots"), _("How many bots play."), bots)
        yield cast_row(_, last)
        yield from term_rows(_, last)

    def buttons(self) -> ComposeResult:
        yield from super().buttons()
        yield Button(self.translator(N_("Quick game")), id="quick")

    @on(Input.Changed)
    @on(DescendantFocus)
    def show_length(self) -> None:
        length = ""
        with suppress(Refusal):
            quick = self.focused is not None and self.focused.id == "quick"
            length = about_how_long(self._table(quick), self.app.settings.pace, self.translator)
        self.set_subtitle(length)

    @on(Button.Pressed, "#quick")
    def start_quick_game(self) -> None:
        with self.noting_refusals():
            self._start(quick=True)

    async def on_select_changed(self, changed: Select.Changed) -> None:
        if changed.select.id == "people":
            rows, wanted = list(self.query(".name")), int(self.chosen("people"))
            for row in rows[wanted:]:
                await row.remove()
            more = map(self._name_row, range(len(rows) + 1, wanted + 1))
            await self.query_one("#rows").mount_all(more, after=rows[:wanted][-1])
            self.space_rows()
            self.show_length()

    def submit(self) -> None:
        self._start(quick=False)

    def _table(self, quick: bool) -> Table:
        names = self.query(".name TextField").results(TextField)
        people, bots = [typed_name(name.value) for name in names], self.number("bots")
        purse, minimum, circuits = map(self.number, TERMS)
        terms = purse, minimum, QUICK_CIRCUITS if quick else circuits
        cast = cast_of(self.chosen("cast"), bots)
        return lay_table(people, bots, self.translator, *terms, cast=cast)

    def _start(self, *, quick: bool) -> None:
        table = self._table(quick)
        if table.players[0] != self.translator(N_("Player")):
            self.app.change_settings(name=table.players[0])
        fields: list[Choice | TextField] = [*self.query(Choice), *self.query(TextField)]
        self._preferences.save({f"{_SAVED_AS}{field.id}": str(field.value) for field in fields})
        self.post_message(TableLaid(table))

    def _name_row(self, number: int) -> Row:
        _ = self.translator
        known = self._last.get(f"name{number}") if number > 1 else self.app.settings.name
        name = known or numbered(_("Player"), number)
        field = TextField(name, most=LONGEST_NAME, id=f"name{number}")
        return Row(_("Name"), _("Type to change it."), field).add_class("name", update=False)
