"""Who may come to a table, and who decides it."""

from thirteen_tui.club.clock import now
from thirteen_tui.club.loop import SharedLoop
from thirteen_tui.club.quotas import MOST_REMOVALS
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.rooms import SavedRoom


class TableAccess:
    """A table's owner, its lock, those who were put out, and those who are asking for a seat."""

    def __init__(self, table: SharedLoop, number: int, saved: SavedRoom) -> None:
        self._table, self._rooms = table, table.house.rooms
        self.number = number
        self.holder = saved.owner
        """The owner's identity."""
        self.locked = bool(saved.locked)
        self.removed = self._rooms.removals(number)
        self.knocking: dict[str, Visitor] = {}
        """By identity."""

    @property
    def owner(self) -> str | None:
        """The owner's name. Another player stands in for one who is gone longer than the clock."""
        table = self._table
        name = next((n for n in table.players if table.people[n].identity == self.holder), None)
        if name and name not in table.present:
            gone_for = now() - table.people[name].last_seen
            return next(iter(table.present), name) if gone_for > table.clock.seconds else name
        return name

    def pass_on(self) -> str | None:
        """If the owner has left, give the table to whoever has sat longest, and name them."""
        table = self._table
        if table.terms.walk_in or self.owner or not table.players:
            return None
        heir = (table.present or table.players)[0]
        self._rooms.set_owner(self.number, table.people[heir].identity)
        self.holder = table.people[heir].identity
        return heir

    def check_owner(self, visitor: Visitor) -> None:
        if visitor.name != self.owner:
            raise Refusal(N_("only the table's owner can do that"))

    def check_entry(self, visitor: Visitor) -> None:
        if visitor.only_table not in (None, self._table.terms.code):
            raise Refusal(N_("your invitation is to one table only"))
        if visitor.identity in self.removed:
            raise Refusal(N_("the owner has removed you from that table"))
        inside = any(viewer.name == visitor.name for viewer in self._table.viewers)
        if self.locked and not inside and visitor.name not in self._table.players:
            raise Refusal(N_("that table is locked"))

    def suspects(self, visitor: Visitor) -> bool:
        """A new name and key cost nothing, so a removal also holds up strangers at its address."""
        seated = visitor.name in self._table.people
        return not seated and visitor.address in self.removed.values()

    def lock(self, locked: bool) -> None:
        self._rooms.set_locked(self.number, locked)
        self.locked = locked

    def bar(self, identity: str, address: str) -> None:
        if identity == self.holder:
            raise Refusal(N_("the table's owner cannot be removed"))
        if len(self.removed) >= MOST_REMOVALS:
            raise Refusal(N_("too many have been removed from this table: lock it instead"))
        self._rooms.add_removal(self.number, identity, address)
        self.removed[identity] = address
        self.knocking.pop(identity, None)
