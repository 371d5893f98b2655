"""Setting up a table."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import Select

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import LONGEST_NAME, numbered, typed_name
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.host import lay_table
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.ui.messages import TableLaid
from thirteen_tui.ui.screens.form import FormScreen, Row
from thirteen_tui.ui.widgets.fields import Choice, NumberField, TextField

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
        yield Row(_("Bots"), _("Each has its own way of staking."), bots)
        yield from term_rows(_, last)

    async def on_select_changed(self, changed: Select.Changed) -> None:
        if changed.select.id == "people":
            rows, wanted = list(self.query(".name")), int(self.chosen("people"))
            for row in rows[wanted:]:
                await row.remove()
            more = map(self._name_row, range(len(rows) + 1, wanted + 1))
            await self.query_one("#rows").mount_all(more, after=rows[:wanted][-1])

    def submit(self) -> None:
        _, names = self.translator, self.query(".name TextField").results(TextField)
        people = [typed_name(name.value) for name in names]
        purse, minimum, circuits = map(self.number, TERMS)
        table = lay_table(people, self.number("bots"), _, purse, minimum, circuits)
        if people[0] != _("Player"):
            self.app.change_settings(name=people[0])
        fields = self.query("Choice, TextField").exclude("#name1")
        self._preferences.save({f"{_SAVED_AS}{f.id}": str(getattr(f, "value", "")) for f in fields})
        self.post_message(TableLaid(table))

    def _name_row(self, number: int) -> Row:
        _ = self.translator
        known = self._last.get(f"name{number}") if number > 1 else self.app.settings.name
        name = known or numbered(_("Player"), number)
        field = TextField(name, most=LONGEST_NAME, id=f"name{number}")
        return Row(_("Name"), _("Type to change it."), field).add_class("name", update=False)
