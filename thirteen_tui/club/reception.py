"""Who a visitor is: the name they go by, and being known again after a drop."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress

from thirteen_tui.club.codes import as_pass, is_guest, new_pass, pass_identity
from thirteen_tui.club.house import House
from thirteen_tui.club.names import are_alike, likeness, visible_name
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import LONGEST_NAME, numbered, plain
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import translators
from thirteen_tui.store.database import StoreError

_GIVEN_NAMES = "Badger Falcon Finch Fox Heron Lark Lynx Magpie Marten Otter Raven Wren".split()
"""For a visitor who offers no name, as a browser does not."""


class Reception:
    """Gives out names, so that no two people on the server have the same or look-alike ones."""

    def __init__(self, house: House, rooms: Mapping[int, Room]) -> None:
        self._house, self._rooms = house, rooms
        house.roster.fill_likenesses(likeness)

    def admit(self, offered: str, key: str | None, address: str, only_table: str | None) -> Visitor:
        """A member has the name kept for that key. Anyone else gets one that is free."""
        house = self._house
        if offered in (_("NAME") for _ in translators()):
            offered = ""  # An invitation was pasted just as it was.
        visitor = Visitor("", key, address, only_table, "" if key else new_pass())
        if key and (name := house.roster.name_of(key)):
            visitor.name, visitor.member = name, True
            with suppress(StoreError):  # A full disk need not keep a member from watching.
                house.roster.mark_seen(key)
        else:
            wanted = "Guest" if offered else secrets.choice(_GIVEN_NAMES)
            with suppress(Refusal):
                wanted = visible_name(plain(offered)[:LONGEST_NAME])
            visitor.name = self._free_name(
                house.rooms.last_name_of(visitor.identity) or wanted, visitor
            )
            visitor.wanted = wanted if offered and visitor.name != wanted else ""
            if key and not house.full and house.quotas.members.spend(address):
                house.roster.enrol(key, visitor.name, likeness(visitor.name))
                visitor.member = True
        house.visitors.add(visitor)
        house.changed()
        return visitor

    def may_be_returning(self, visitor: Visitor) -> bool:
        """Whether a seat is being kept for a guest of the name that this guest asked for."""
        sitters = (room.people.get(visitor.wanted) for room in self._rooms.values())
        return not visitor.key and any(sitter and is_guest(sitter.identity) for sitter in sitters)

    def reclaim(self, visitor: Visitor, letters: str) -> None:
        """Become again the guest who was given this pass."""
        guest_pass = as_pass(letters)
        identity = pass_identity(guest_pass)
        if visitor.key:
            raise Refusal(N_("a pass is for a guest: you are known by your key"))
        if not (name := self._house.rooms.last_name_of(identity)):
            raise Refusal(N_("no seat is kept for that pass"))
        for other in [
            v for v in self._house.visitors if v.identity == identity and v is not visitor
        ]:
            other.dismiss(Refusal(N_("your pass has been used from another connection")))
        visitor.guest_pass, visitor.wanted = guest_pass, ""
        visitor.name = self._free_name(name, visitor)
        self._house.changed()

    def rename(self, visitor: Visitor, text: str) -> None:
        house, old, name = self._house, visitor.name, visible_name(text)
        if name == old:
            return
        rooms = [room for room in self._rooms.values() if old in room.players]
        if any(room.started and not room.game.ended for room in rooms):
            raise Refusal(N_("a name cannot change during a game: it is in the record"))
        if not self._is_free(name, visitor):
            raise Refusal(
                N_("the name {name} is taken, or looks like one that is"), name=quote(name)
            )
        house.quotas.names.charge(visitor.address)
        if visitor.key and visitor.member:
            house.roster.enrol(visitor.key, name, likeness(name))
        visitor.name, visitor.wanted = name, ""
        for room in self._rooms.values():
            viewers = [viewer for viewer in room.viewers if viewer.name == old]
            for viewer in viewers:
                viewer.name = name
            if room in rooms:
                room.seats.take(visitor)
                room.seats.give_up(old)
            if viewers or room in rooms:
                room.changed()
        house.changed()

    def _free_name(self, wanted: str, visitor: Visitor) -> str:
        seated = (
            n
            for room in self._rooms.values()
            for n, s in room.people.items()
            if s.identity == visitor.identity
        )
        if wanted in seated:
            return wanted
        return next(name for name in _variants(wanted) if self._is_free(name, visitor))

    def _is_free(self, name: str, visitor: Visitor) -> bool:
        holders = self._house.roster.keys_like(name, likeness(name))
        holders |= {other.identity for other in self._house.visitors if are_alike(other.name, name)}
        for room in self._rooms.values():
            holders |= {s.identity for other, s in room.people.items() if are_alike(other, name)}
        return holders <= {visitor.identity}


def _variants(name: str) -> Iterator[str]:
    """Counting on would make each arrival try every name of a crowd that shares one."""
    yield from (numbered(name, number) for number in range(1, 10))
    most = 100
    while True:
        yield numbered(name, 10 + secrets.randbelow(most - 10))
        most *= 2
