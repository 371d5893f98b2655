"""A form, line by line: its rows are read out, and the person names any to change."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from thirteen_tui.engine.names import typed_name
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain.prompter import Listener, Prompter
from thirteen_tui.plain.words import Word, named, word_for
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.terms import TERMS, Terms
from thirteen_tui.settings import SETTINGS

if TYPE_CHECKING:
    from thirteen_tui.club.session import Session


class SpokenRow(NamedTuple):
    """One row of a form. Its texts are untranslated."""

    label: str
    help: str
    value: str
    names: Mapping[str, str]
    """The name of each value that has one, which the person may type in order to choose it."""
    free: bool
    """Whether the row also takes values that are not among its `names`."""


class SpokenForm(Prompter):
    """A form that is filled in by typing a row's name, and then its new value.

    A subclass gives the rows as they stand, and takes each change.
    """

    prompt: str

    def __init__(self, listener: Listener) -> None:
        super().__init__(listener, Word.LEAVE)

    def rows(self) -> Mapping[str, SpokenRow]:
        raise NotImplementedError

    def change(self, name: str, value: str) -> None:
        raise NotImplementedError

    async def fill_in(self) -> None:
        """Take changes until an empty line is typed. The word `leave` raises `GoBack`."""
        self.console.say(*map(self._worded, self.rows().values()))
        while line := await self.console.ask(self.translator(self.prompt)):
            with self.explaining():
                await self.interpret(line)

    async def interpret(self, line: str) -> None:
        before = self.rows()
        name = named(line, {name: row.label for name, row in before.items()})
        if name is None or word_for(line, self.words):
            await super().interpret(line)
            return
        await self._ask_for(name, before[name])
        for each, row in self.rows().items():
            if each == name or row != before.get(each):
                self.console.say(self._worded(row))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        rows = map(self._worded, self.rows().values()) if word is Word.HELP else ()
        return [*rows, *await super().obey(word, rest)]

    async def _ask_for(self, name: str, row: SpokenRow) -> None:
        _ = self.translator
        choices = ", ".join(_(each) for each in row.names.values())
        if not row.free:
            how = _("Type one of these: {choices}.", choices=choices)
        elif choices:
            how = _("Type a number, or: {choices}.", choices=choices)
        else:
            how = _("Type a new one.")
        line = await self.console.ask(" ".join((_(row.help), how, _("Press Enter to keep it."))))
        value = named(line, row.names)
        if value is not None or (line and row.free):
            self.change(name, line if value is None else value)
        elif line:
            raise Refusal(N_("{text} is not one of the choices"), text=quote(line))

    def _worded(self, row: SpokenRow) -> str:
        _ = self.translator
        return (
            f"{_(row.label)}: {_(row.names[row.value]) if row.value in row.names else row.value}."
        )


class TermsForm(SpokenForm):
    """The form for a new table, which follows from the declarations in play/terms.py."""

    prompt = N_("Press Enter to start, type a term's name to change it, or type leave.")

    def __init__(self, listener: Listener, terms: Terms, *, may_share: bool) -> None:
        super().__init__(listener)
        self.terms, self._may_share = terms, may_share

    def rows(self) -> Mapping[str, SpokenRow]:
        rows, texts = {}, self.terms.as_texts()
        for name in self.terms.offered(may_share=self._may_share):
            term = TERMS[name]
            names = {"0": term.zero} if term.zero else term.choices
            rows[name] = SpokenRow(term.label, term.help, texts[name], names, not term.choices)
        return rows

    def change(self, name: str, value: str) -> None:
        self.terms = self.terms.changed({name: value})


class SettingsForm(SpokenForm):
    """The settings, which follow from the declarations in settings.py. Each is saved at once."""

    prompt = N_("Type a setting's name to change it, or press Enter to go back.")

    def __init__(self, listener: Listener, profile: Profile, session: "Session | None") -> None:
        super().__init__(listener)
        self._profile, self._session = profile, session

    def rows(self) -> Mapping[str, SpokenRow]:
        values, way_in = asdict(self.listener.settings), "ssh" if self._session else "home"
        values["name"] = self._session.name if self._session else self.listener.name
        return {
            name: SpokenRow(each.label, each.help, values[name], each.choices, not each.choices)
            for name, each in SETTINGS.items()
            if each.in_lines and way_in in each.ways_in
        }

    def change(self, name: str, value: str) -> None:
        if name == "name" and self._session:
            self._session.rename(value)
            return
        change = {name: typed_name(value) if name == "name" else value}
        self._profile.preferences.save(change)
        self.listener.follow(self.listener.settings.changed(change))
