"""Who a visitor is: the name they go by, and being known again after a drop."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from thirteen_tui import limits
from thirteen_tui.club.codes import is_guest, new_pass, pass_identity
from thirteen_tui.club.names import are_alike, as_a_bot, likeness, visible_name
from thirteen_tui.club.quotas import Quotas
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import LONGEST_NAME, fold, numbered, plain
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import translator, translators
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.devices import Devices
from thirteen_tui.store.roster import Roster

_GIVEN_NAMES = "Badger Falcon Finch Fox Heron Lark Lynx Magpie Marten Otter Raven Wren".split()
"""Names for visitors who offer none, such as a browser's."""


class Reception:
    """Knows who is connected, and gives out names, so that no two are the same or look alike."""

    def __init__(
        self, roster: Roster, quotas: Quotas, seated: Callable[[], Iterable[tuple[str, str]]]
    ) -> None:
        """`seated` gives (identity, name) for each name that is in use at a table."""
        self._roster, self._quotas, self._seated = roster, quotas, seated
        self._devices = Devices(roster.database)
        self.visitors: set[Visitor] = set()
        roster.fill_likenesses(likeness)

    def visits_of(self, identity: str) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.identity == identity]

    def admit(self, visitor: Visitor, offered: str) -> None:
        """Name a visitor and note that they are here: a member's own name, or else a free one."""
        if offered in (_("NAME") for _ in translators()):
            offered = ""  # An invitation was pasted just as it was.
        if visitor.key:
            visitor.identity = self._devices.identity_of(visitor.key)
        else:
            visitor.guest_pass = new_pass()
            visitor.identity = pass_identity(visitor.guest_pass)
        if visitor.key and (name := self._roster.name_of(visitor.identity)):
            visitor.name, visitor.member = name, True
            with suppress(StoreError):  # A held database need not keep a member out.
                self._devices.note_visit(visitor.key, visitor.identity)
        else:
            wanted = "Guest" if offered else secrets.choice(_GIVEN_NAMES)
            with suppress(Refusal):
                wanted = visible_name(plain(offered)[:LONGEST_NAME])
            last_name = self._roster.last_name_of(visitor.identity)
            visitor.name = self._free_name(last_name or wanted, visitor)
            visitor.wanted = wanted if offered and visitor.name != wanted else ""
            self.enrol(visitor)
        self.visitors.add(visitor)
        self.tell_lobbies()

    def enrol(self, visitor: Visitor) -> None:
        """Make a member of someone with a key, if the limits and the database allow it."""
        if visitor.key and not visitor.member:
            with suppress(Refusal):
                self._quotas.check_space()
                self._quotas.charge(limits.CHANGES, visitor.address)
                with self._roster.database.transaction():
                    self._roster.enrol(visitor.identity, visitor.name, likeness(visitor.name))
                    self._devices.note_visit(visitor.key, visitor.identity)
                visitor.member = True

    def release(self, visitor: Visitor) -> None:
        self.visitors.discard(visitor)
        self.tell_lobbies()

    def tell_lobbies(self) -> None:
        for visitor in tuple(self.visitors):
            visitor.lobby_changed()

    def may_be_returning(self, visitor: Visitor) -> bool:
        """Whether a seat is being kept for a guest of the name that this guest asked for."""
        if visitor.key or not visitor.wanted:
            return False
        return any(name == visitor.wanted and is_guest(who) for who, name in self._seated())

    def name_for_pass(self, visitor: Visitor, guest_pass: str) -> str:
        """The name of the guest who was given this pass, if this visitor may use it."""
        if visitor.key:
            raise Refusal(N_("a pass is for a guest: you are known by your key"))
        if not (name := self._roster.last_name_of(pass_identity(guest_pass))):
            raise Refusal(N_("no seat is kept for that pass"))
        return name

    def reclaim(self, visitor: Visitor, guest_pass: str, name: str) -> None:
        """Make a visitor once more the guest who was given this pass."""
        for other in self.visits_of(pass_identity(guest_pass)):
            other.dismiss(Refusal(N_("your pass has been used from another connection")))
        visitor.guest_pass, visitor.wanted = guest_pass, ""
        visitor.identity = pass_identity(guest_pass)
        visitor.name = self._free_name(name, visitor)
        self.tell_lobbies()

    def become(self, visitor: Visitor, member: str) -> None:
        """Make a visitor the member whose code they have entered, and end that member's visit."""
        for other in self.visits_of(member):
            other.dismiss(Refusal(N_("your code has been entered: play on from your new device")))
        visitor.identity, visitor.wanted = member, ""
        visitor.name = self._roster.name_of(member) or visitor.name
        self.tell_lobbies()

    def rename(self, visitor: Visitor, name: str) -> None:
        if not self._is_free(name, visitor):
            raise Refusal(
                N_("the name {name} is taken, or looks like one that is"), name=quote(name)
            )
        self._quotas.charge(limits.CHANGES, visitor.address)
        if visitor.member:
            self._roster.enrol(visitor.identity, name, likeness(name))
        for each in self.visits_of(visitor.identity):
            each.name, each.wanted = name, ""
        self.tell_lobbies()

    def names_no_bot_may_have(self, people: Iterable[str]) -> Callable[[str], bool]:
        """A test for the names of members, and of these people in any language."""
        theirs = set(map(as_a_bot, people))
        return lambda name: fold(name) in theirs or self._roster.key_of(name) is not None

    def lay_table(self, people: list[str], terms: Terms) -> Table:
        """A table for these people. Its bots have English names, which no member has."""
        return terms.table(people, translator("en"), self.names_no_bot_may_have(people))

    def _free_name(self, wanted: str, visitor: Visitor) -> str:
        if (visitor.identity, wanted) in self._seated():
            return wanted
        return next(name for name in _variants(wanted) if self._is_free(name, visitor))

    def _is_free(self, name: str, visitor: Visitor) -> bool:
        holders = self._roster.keys_like(name, likeness(name))
        holders |= {other.identity for other in self.visitors if are_alike(other.name, name)}
        holders |= {who for who, other in self._seated() if are_alike(other, name)}
        return holders <= {visitor.identity}


def _variants(name: str) -> Iterator[str]:
    """The name with numbers: in order and then at random, so that a crowd needs few tries."""
    yield from (numbered(name, number) for number in range(1, 10))
    most = 100
    while True:
        yield numbered(name, 10 + secrets.randbelow(most - 10))
        most *= 2
