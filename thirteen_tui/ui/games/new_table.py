"""The terms of a new table: one's own, or on a server a shared one."""

from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input, Select

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.engine.names import LONGEST_NAME, numbered, typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.host import check_purse, lay_table
from thirteen_tui.play.length import about_how_long
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.fields import Choice, NumberField, TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.common.messages import SeriesOpened

_TERMS = {
    "purse": (N_("Purse"), N_("The chips that each player starts with."), Table.purse, 100),
    "minimum": (N_("Minimum"), N_("The smallest stake."), Table.minimum, 5),
    "circuits": (
        N_("Circuits"),
        N_("How many times the bank goes round the table. 0 means no limit."),
        1,
        1,
    ),
    "wins": (N_("Wins"), N_("A match goes on until someone has won so many. 0 is one game."), 0, 1),
}
"""Each with its label, its help, its first value, and the step of the arrows."""

_MOST_PEOPLE = 8
_SAVED_AS = "table."


class NewTableScreen(FormScreen):
    """The form for a new table. It starts with the terms of the last one."""

    TITLE = N_("A new table")
    SUBMIT = N_("Start")

    def __init__(self) -> None:
        super().__init__()
        self._last = {
            name.removeprefix(_SAVED_AS): value
            for name, value in self.app.profile.preferences.load().items()
            if name.startswith(_SAVED_AS)
        }

    @property
    def shared(self) -> bool:
        access = self.query_one_optional("#access", Choice)
        return access is not None and access.chosen != "alone"

    def rows(self) -> ComposeResult:
        _, last, session = self.translator, self._last, self.app.session
        may_share = session and not session.me().invited
        if may_share:
            names = {
                "public": _("anyone"),
                "private": _("only with the code"),
                "alone": _("nobody"),
            }
            help_text = _("A table with a code is not listed. With nobody, you play bots alone.")
            yield Row(_("Who may join"), help_text, self._choice("access", names))
        elif not session:
            counts = {str(n): str(n) for n in range(1, _MOST_PEOPLE + 1)}
            yield Row(
                _("People"), _("Several can share this keyboard."), self._choice("people", counts)
            )
            yield self._name_row(1)
        help_text = (
            _("Bots give way to people who join.") if may_share else _("How many bots play.")
        )
        yield Row(_("Bots"), help_text, NumberField(last.get("bots", 2), 1, id="bots"))
        casts = {"mixed": _("mixed company"), "master,steady,chaser,tactician": _("with a master")}
        casts |= {key: _("all: {character}", character=_(c.title)) for key, c in CHARACTERS.items()}
        help_text = _("Each has its own way of staking. The master plays best.")
        yield Row(_("Opponents"), help_text, self._choice("cast", casts))
        for term, (label, help_text, first, step) in _TERMS.items():
            yield Row(_(label), _(help_text), NumberField(last.get(term, first), step, id=term))
        if may_share:
            yield from (row.add_class("shared", update=False) for row in self._shared_rows())

    @on(Input.Changed)
    def show_length(self) -> None:
        length, pace = "", self.chosen("pace") if self.shared else self.app.settings.pace
        with suppress(Refusal):
            length = about_how_long(self._table(), self.number("wins"), pace, self.translator)
        self.set_subtitle(length)

    async def on_select_changed(self, changed: Select.Changed) -> None:
        if changed.select.id == "people":
            rows, wanted = list(self.query(".name")), int(self.chosen("people"))
            for row in rows[wanted:]:
                await row.remove()
            more = map(self._name_row, range(len(rows) + 1, wanted + 1))
            await self.query_one("#rows").mount_all(more, after=rows[:wanted][-1])
            self.space_rows()
        self.query(".shared").set(display=self.shared)
        self.show_length()

    def submit(self) -> None:
        app, table, wins = self.app, self._table(), self.number("wins")
        check_purse(table.purse, table.minimum)
        fields: list[Choice | TextField] = [*self.query(Choice), *self.query(TextField)]
        app.profile.preferences.save({f"{_SAVED_AS}{each.id}": str(each.value) for each in fields})
        if self.shared:
            self.session.open_room(
                len(table.players),
                table.purse,
                table.minimum,
                table.circuits,
                wins=wins,
                cast=self._cast(len(table.bots)),
                pace=self.chosen("pace"),
                private=self.chosen("access") == "private",
                advice=self.chosen("advice") == "on",
            )
            return
        if table.players[0] != app.player_name:
            app.change_settings(name=table.players[0])
        self.post_message(SeriesOpened(app.profile.begin(table, wins=wins)))

    def _table(self) -> Table:
        """A shared table has at least one bot, to keep a seat until someone comes."""
        count = 0 if self.app.session else int(self.chosen("people"))
        names = filter(
            None, (self.query_one_optional(f"#name{n + 1}", TextField) for n in range(count))
        )
        people = [typed_name(name.value) for name in names] or [self.app.player_name]
        bots = max(self.number("bots"), (FEWEST_SEATS - 1) * self.shared)
        purse, minimum, circuits = map(self.number, ("purse", "minimum", "circuits"))
        cast = self._cast(bots)
        return lay_table(people, bots, self.translator, purse, minimum, circuits, cast=cast)

    def _cast(self, bots: int) -> list[str]:
        chosen = self.chosen("cast")
        return [] if chosen == "mixed" else chosen.split(",")[:bots]

    def _choice(self, id: str, names: dict[str, str], first: str = "") -> Choice:
        return Choice(names, self._last.get(id, first), id=id)

    def _shared_rows(self) -> list[Row]:
        _ = self.translator
        paces = {pace: _(name) for pace, name in SETTINGS["pace"].choices.items()}
        pace = self._choice("pace", paces, self.session.me().pace)
        advice = self._choice("advice", {"off": _("off"), "on": _("on")})
        about_hints = _("Whether people may see their chances, and ask for the best amount.")
        return [
            Row(_("Pace"), _("Everyone sees the cards at this pace."), pace),
            Row(_("Hints"), about_hints, advice),
        ]

    def _name_row(self, number: int) -> Row:
        _ = self.translator
        known = self._last.get(f"name{number}") if number > 1 else self.app.player_name
        name = known or numbered(_("Player"), number)
        field = TextField(name, most=LONGEST_NAME, id=f"name{number}")
        return Row(_("Name"), _("Type to change it."), field).add_class("name", update=False)
