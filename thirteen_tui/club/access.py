"""Who may come to a table, and who decides it."""

from thirteen_tui.club.clock import now
from thirteen_tui.club.seating import RoomSeat
from thirteen_tui.club.seats import RoomSeats
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.rooms import Rooms, SavedRoom

ONE_TABLE_ONLY = N_("your invitation is to one table only")


class Access:
    """A table's owner, its lock, and those who have been removed from it."""

    def __init__(self, store: Rooms, seats: RoomSeats, saved: SavedRoom, clock: float) -> None:
        self._store, self._seats, self._clock = store, seats, clock
        self._code, self._walk_in = saved.code, saved.terms["walk_in"]
        self._holder = saved.owner
        """The identity that the table belongs to, even while another stands in."""
        self.locked = bool(saved.locked)
        self.removed = store.removals(seats.number)
        """The identities that have been removed, each with the address that it came from."""
        self.owner: RoomSeat | None = None
        self.choose_owner()

    def choose_owner(self) -> None:
        """The owner is the holder or, while they are gone, whoever has sat longest and is here."""
        seats, holder = self._seats, self._seats.of(self._holder)
        if self._walk_in:
            return
        if holder and (seats.is_here(self._holder) or now() - holder.last_seen <= self._clock):
            self.owner = holder
        else:
            self.owner = next(iter(seats.present), holder or next(iter(seats.players), None))

    def pass_on(self) -> None:
        """Give the table to its present owner for good, if the holder has given up their seat."""
        if self.owner and not self._seats.of(self._holder):
            self._store.set_owner(self._seats.number, self.owner.identity)
            self._holder = self.owner.identity

    def is_owner(self, visitor: Visitor) -> bool:
        return self.owner is not None and self.owner.identity == visitor.identity

    def owns_or_holds(self, identity: str) -> bool:
        """Whether this is the owner, or the absent holder for whom the owner stands in."""
        return identity == self._holder or self._seats.of(identity) is self.owner

    def check_entry(self, visitor: Visitor) -> None:
        identity, seats = visitor.identity, self._seats
        if visitor.only_table not in (None, self._code):
            raise Refusal(ONE_TABLE_ONLY)
        if identity in self.removed:
            raise Refusal(N_("the owner or the operator has removed you from that table"))
        if self.locked and identity not in {*seats.visitors, *seats.held, *seats.asking}:
            raise Refusal(N_("that table is locked"))

    def suspects(self, visitor: Visitor) -> bool:
        """Whether this may be a removed person with a new key: a stranger from their address."""
        stranger = visitor.identity not in self._seats.held
        return stranger and bool(visitor.address) and visitor.address in self.removed.values()

    def lock(self, locked: bool) -> None:
        self._store.set_locked(self._seats.number, locked)
        self.locked = locked

    def bar(self, identity: str, address: str) -> None:
        self._store.add_removal(self._seats.number, identity, address)
        self.removed[identity] = address
