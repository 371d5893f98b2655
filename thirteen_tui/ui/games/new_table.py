"""The form for a new table, which follows from the declarations in play/terms.py."""

from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input, Select

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import LONGEST_NAME, numbered, typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.length import about_how_long
from thirteen_tui.play.series import Series
from thirteen_tui.play.terms import TERMS, Terms, last_terms
from thirteen_tui.ui.common.fields import Choice, NumberField, TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.common.messages import SeriesOpened

_MOST_PEOPLE = 8
_PEOPLE = "table.people"
_NAME = "table.name{}"
"""The preference that holds the name of one of the people who shared the keyboard last.

`_PEOPLE` holds how many they were.
"""


class NewTableScreen(FormScreen):
    """The form for a table of one's own or a shared one. It starts with the last one's terms."""

    TITLE = N_("A new table")
    SUBMIT = N_("Start")

    def __init__(self) -> None:
        super().__init__()
        session, preferences = self.app.session, self.app.profile.preferences
        self._may_share = bool(session and not session.me().invited)
        self._saved = preferences.load()
        self._last = last_terms(preferences, (session.me() if session else self.app.settings).pace)
        self._fields: dict[str, Choice | NumberField] = {}
        self._untouched: dict[str, str] = {}
        """The text of each number that the player has not changed. It may follow another term."""

    def rows(self) -> ComposeResult:
        _ = self.translator
        if not self.app.session:
            counts = {str(n): str(n) for n in range(1, _MOST_PEOPLE + 1)}
            people = Choice(counts, self._saved.get(_PEOPLE, ""), id="people")
            yield Row(_("People"), _("Several can share this keyboard."), people)
            yield self._name_row(1)
        yield from (self._term_row(name) for name in Terms().offered(may_share=self._may_share))

    @on(Input.Changed)
    @on(Select.Changed)
    def follow_changes(self) -> None:
        length = ""
        with suppress(Refusal):
            terms = self._terms()
            self._show(terms)
            pace = terms.pace if self._is_shared(terms) else self.app.settings.pace
            length = about_how_long(self._table(terms), terms.wins, pace, self.translator)
        self.set_subtitle(length)

    @on(Select.Changed, "#people")
    async def list_people(self) -> None:
        rows, wanted = list(self.query(".name")), int(self.chosen("people"))
        for row in rows[wanted:]:
            await row.remove()
        more = map(self._name_row, range(len(rows) + 1, wanted + 1))
        await self.query_one("#rows").mount_all(more, after=rows[:wanted][-1])
        self.space_rows()

    def submit(self) -> None:
        app, terms = self.app, self._terms()
        terms.check_purse()
        terms.remember(app.profile.preferences)
        if self._is_shared(terms):
            self.session.open_room(terms)
            return
        table = self._table(terms)
        if not app.session:
            people = self._people()
            names = {_NAME.format(number): name for number, name in enumerate(people, 1)}
            app.profile.preferences.save(names | {_PEOPLE: str(len(people))})
            if people[0] != app.player_name:
                app.change_settings(name=people[0])
        self.post_message(SeriesOpened(Series.begin(app.profile, table, wins=terms.wins)))

    def _is_shared(self, terms: Terms) -> bool:
        return self._may_share and terms.access != "alone"

    def _terms(self) -> Terms:
        texts = {name: str(field.value) for name, field in self._fields.items()}
        self._untouched = dict(self._untouched.items() & texts.items())
        return self._last.changed(dict(texts.items() - self._untouched.items()))

    def _show(self, terms: Terms) -> None:
        """Hide the rows that do not apply, and renew the numbers that follow from others."""
        offered = terms.offered(may_share=self._may_share)
        for name, field in self._fields.items():
            field.query_ancestor(Row).display = name in offered
            if isinstance(field, NumberField) and name in self._untouched:
                field.number = getattr(terms, name)
                self._untouched[name] = field.value

    def _people(self) -> list[str]:
        count = 0 if self.app.session else int(self.chosen("people"))
        fields = list(self.query(".name TextField").results(TextField))[:count]
        return [typed_name(field.value) for field in fields] or [self.app.player_name]

    def _table(self, terms: Terms) -> Table:
        return terms.table(self._people(), self.translator)

    def _term_row(self, name: str) -> Row:
        _, term, value = self.translator, TERMS[name], getattr(self._last, name)
        field: Choice | NumberField
        if term.choices:
            field = Choice({key: _(text) for key, text in term.choices.items()}, value, id=name)
        else:
            field = NumberField(value, term.step, zero=term.zero and _(term.zero), id=name)
            self._untouched[name] = field.value
        self._fields[name] = field
        how = " " + _("Empty means {name}.", name=_(term.zero)) if term.zero else ""
        return Row(_(term.label), _(term.help) + how, field)

    def _name_row(self, number: int) -> Row:
        _ = self.translator
        known = self._saved.get(_NAME.format(number)) if number > 1 else self.app.player_name
        name = known or numbered(_("Player"), number)
        field = TextField(name, most=LONGEST_NAME, id=f"name{number}")
        return Row(_("Name"), _("Type to change it."), field).add_class("name", update=False)
