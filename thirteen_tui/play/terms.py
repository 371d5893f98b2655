"""The terms of a table: all that whoever opens one may choose.

Each term is declared once, in `Terms`. Both forms, the command line's options, the saved tables
and the waiting room's summary all follow from that.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from thirteen_tui.bots.characters import CHARACTERS, check_cast, company
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import MOST_CHIPS, MOST_CIRCUITS, MOST_SEATS
from thirteen_tui.engine.score import MOST_WINS
from thirteen_tui.engine.seating import check_seats, open_table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.amounts import parse_amount
from thirteen_tui.settings import SETTINGS
from thirteen_tui.store.preferences import Preferences

T = TypeVar("T", int, str)

_SAVED_AS = "table."


class Term(NamedTuple):
    """How one term is offered: as one of some choices, or else as a number. Texts are English."""

    label: str
    help: str
    choices: Mapping[str, str] = {}
    """Each value, and its name."""
    least: int = 0
    most: int = 0
    step: int = 1
    """How far an arrow key moves the number."""
    zero: str = ""
    """What a form shows in place of 0, where 0 is not a count."""
    option: str = ""
    """Its flag on the command line, if it has one."""
    shared: bool = False
    """Whether only a server's shared tables have it."""
    brief: Callable[[Any, Translator], str] | None = None
    """Words a value for the summary of a table. An empty text leaves it out."""

    def read(self, text: str) -> int | str:
        """The value that was typed or chosen. Refuses a number that is out of range."""
        if self.choices:
            return text
        number = 0 if self.zero and not text else parse_amount(text)
        if number < self.least:
            raise Refusal(N_("it must be at least {least}"), least=self.least)
        if number > self.most:
            raise Refusal(N_("it must be at most {most}"), most=self.most)
        return number


def _declare(default: T, term: Term) -> T:
    return field(default=default, metadata={"term": term})


@dataclass(frozen=True)
class Terms:
    """The terms of one table, in the order of the forms. The defaults are the command line's.

    A term that has the name of a field of `Table` is a rule of the game, and goes into the record.
    A server keeps each of the others in the column of that name.
    """

    access: str = _declare(
        "public",
        Term(
            N_("Who may join"),
            N_("A table with a code is not listed. With nobody, you play bots alone."),
            {"public": N_("anyone"), "private": N_("only with the code"), "alone": N_("nobody")},
            shared=True,
        ),
    )
    bots: int = _declare(
        3, Term(N_("Bots"), N_("How many bots play."), most=MOST_SEATS - 1, option="--bots")
    )
    cast: str = _declare(
        "",
        Term(
            N_("Opponents"),
            N_("A mixed company, or bots of one character. The master plays best."),
            {"": N_("mixed company"), "master,steady,chaser,tactician": N_("with a master")}
            | {key: character.title for key, character in CHARACTERS.items()},
        ),
    )
    """The bots' characters in seating order, with commas. It starts over if it is too short."""
    purse: int = _declare(
        Table.purse,
        Term(
            N_("Purse"),
            N_("The chips that each player starts with."),
            least=1,
            most=MOST_CHIPS,
            step=100,
            option="--purse",
            brief=lambda n, _: _("purse {amount}", amount=n),
        ),
    )
    minimum: int = _declare(
        Table.minimum,
        Term(
            N_("Minimum"),
            N_("The smallest stake."),
            least=1,
            most=MOST_CHIPS,
            step=5,
            option="--minimum",
            brief=lambda n, _: _("minimum {amount}", amount=n),
        ),
    )
    least_bank: int = _declare(
        Table.least_bank,
        Term(
            N_("Least bank"),
            N_("The least that a banker may put up."),
            most=MOST_CHIPS,
            step=50,
            zero=N_("no such rule"),
            option="--least-bank",
            brief=lambda n, _: _("bank from {amount}", amount=n) if n else "",
        ),
    )
    circuits: int = _declare(
        Table.circuits,
        Term(
            N_("Circuits"),
            N_("How many times the bank goes round the table."),
            most=MOST_CIRCUITS,
            zero=N_("no limit"),
            option="--circuits",
            brief=lambda n, _: _.plural("{n} circuit", "{n} circuits", n) if n else _("endless"),
        ),
    )
    wins: int = _declare(
        0,
        Term(
            N_("Wins"),
            N_("So many games won take the series."),
            most=MOST_WINS,
            zero=N_("a single game"),
            option="--wins",
            brief=lambda n, _: _.plural("to {n} win", "to {n} wins", n) if n else "",
        ),
    )
    pace: str = _declare(
        "normal",
        Term(
            N_("Pace"),
            N_("Everyone sees the cards at this pace."),
            SETTINGS["pace"].choices,
            shared=True,
        ),
    )
    advice: str = _declare(
        "off",
        Term(
            N_("Hints"),
            N_("Whether people may see their chances, and ask for the best amount."),
            {"off": N_("off"), "on": N_("on")},
            shared=True,
            brief=lambda value, _: _("hints") if value == "on" else "",
        ),
    )

    walk_in: bool = False
    """Whether this is a table that "Play now" leads to. Only a server sets it."""

    @classmethod
    def of(cls, table: Table, others: Mapping[str, Any]) -> "Terms":
        """The terms of a saved table: the rules in its record, and the others from the store."""
        return cls(**{name: getattr(table, name) for name in _RULES}, **others)

    @property
    def seats(self) -> int:
        """How many seats the bots keep filled at a shared table, as people come and go."""
        return self.bots + 1

    @property
    def characters(self) -> list[str]:
        return self.cast.split(",") if self.cast else []

    def changed(self, texts: Mapping[str, str]) -> "Terms":
        """These terms, with some read from text. A least bank keeps its share of a new purse."""
        values: dict[str, Any] = {}
        for name in filter(texts.__contains__, TERMS):
            try:
                values[name] = TERMS[name].read(texts[name])
            except Refusal as why:
                raise Refusal("{label}: {why}", label=Refusal(TERMS[name].label), why=why) from None
        share = self.least_bank * values.get("purse", self.purse) // self.purse
        return replace(self, **{"least_bank": min(share, MOST_CHIPS)} | values)

    def as_texts(self) -> dict[str, str]:
        """The terms as they are saved, and as `changed` reads them."""
        return {name: str(getattr(self, name)) for name in TERMS}

    def offered(self, *, may_share: bool) -> list[str]:
        """The terms that a form asks for. Those of a shared table go once nobody may join."""
        shared = may_share and self.access != "alone"
        return [
            name
            for name, term in TERMS.items()
            if shared or not term.shared or (may_share and name == "access")
        ]

    def summary(self, _: Translator) -> list[str]:
        """A few words on each term that a newcomer should know, the weightiest first."""
        words = (term.brief(getattr(self, name), _) for name, term in TERMS.items() if term.brief)
        return list(filter(None, words))[::-1]

    def table(
        self, people: Sequence[str], _: Translator, taken: Callable[[str], bool] = lambda _: False
    ) -> Table:
        """A table for these people and the bots, none of whom gets a name that is `taken`."""
        check_seats(len(people) + self.bots)
        check_cast(self.characters)
        bots = dict(islice(company(people, _, taken, self.characters), self.bots))
        rules = {name: getattr(self, name) for name in _RULES}
        return open_table(Table((*people, *bots), bots=bots, **rules)).table

    def check_purse(self) -> None:
        """Refuse a purse below the minimum. The rules allow one, but in a form it is a slip."""
        if self.purse < self.minimum:
            raise Refusal(
                N_("a purse of {purse} is less than the minimum stake of {minimum}"),
                purse=self.purse,
                minimum=self.minimum,
            )

    def remember(self, preferences: Preferences) -> None:
        """Save these terms, for this person's next form to start with."""
        preferences.save({_SAVED_AS + name: text for name, text in self.as_texts().items()})


TERMS: Mapping[str, Term] = {
    each.name: each.metadata["term"] for each in fields(Terms) if each.metadata
}
_RULES = TERMS.keys() & {each.name for each in fields(Table)} - {"bots"}

USUAL = Terms(bots=2, circuits=1, least_bank=500)
"""What a form offers at first. docs/least-bank.md has the trial that chose the least bank."""


def last_terms(preferences: Preferences, pace: str) -> Terms:
    """The terms that a form starts with: the person's last, or else the usual ones at this pace."""
    saved, terms = preferences.load(), replace(USUAL, pace=pace)
    for name, term in TERMS.items():
        text = saved.get(_SAVED_AS + name)
        if text is not None and (text in term.choices or not term.choices):
            with suppress(Refusal):  # Another version saved it.
                terms = terms.changed({name: text})
    return terms
