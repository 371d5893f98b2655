"""Who is at a table: whose seats it keeps, who is connected, and who is asking to play."""

from itertools import chain

from thirteen_tui import limits
from thirteen_tui.club.clock import now
from thirteen_tui.club.codes import is_guest
from thirteen_tui.club.seating import MISSES_TO_SIT_OUT, RoomSeat, is_seated
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.game import Game
from thirteen_tui.store.rooms import Rooms, SavedSeat

WALK_IN_SEATS = 8
SEAT_KEPT_FOR = 3600.0
"""Seconds for which a seat is kept for a dropped or idle player, while others play."""
EXPECTED_BACK_FOR = 120.0
"""Seconds in which a drop is taken for a bad link, rather than the end of someone's evening."""


class RoomSeats:
    """A table's people, each known by identity. It keeps the saved seats in step."""

    def __init__(self, store: Rooms, walk_in: bool) -> None:
        self._store, self._walk_in = store, walk_in
        self.number = 0
        """The number of the game that the seats are saved with."""
        self.held: dict[str, RoomSeat] = {}
        """The seats, longest held first. A leaver's stays while their chips are in the game."""
        self.visitors: dict[str, Visitor] = {}
        """Everyone who has the table before them, players and watchers alike."""
        self.asking: set[str] = set()
        """Those who have asked the owner for a seat, whether or not they are connected."""

    @property
    def players(self) -> list[RoomSeat]:
        return [seat for seat in self.held.values() if not seat.leaving]

    @property
    def present(self) -> list[RoomSeat]:
        """The players who are connected. The others have dropped."""
        return [seat for seat in self.players if self.is_here(seat.identity)]

    @property
    def active(self) -> list[RoomSeat]:
        """The players who are connected, and not sitting out."""
        return [seat for seat in self.present if not seat.idle]

    @property
    def expected(self) -> list[RoomSeat]:
        """The players who are connected, or dropped only a moment ago."""
        lately = now() - EXPECTED_BACK_FOR
        return [s for s in self.players if self.is_here(s.identity) or s.last_seen > lately]

    @property
    def lone(self) -> RoomSeat | None:
        """The one connected player, if nobody else is here to play."""
        present = self.present
        return present[0] if len(present) == 1 and not any(map(self.is_here, self.asking)) else None

    @property
    def has_room(self) -> bool:
        if self._walk_in and sum(not seat.idle for seat in self.expected) >= WALK_IN_SEATS:
            return False
        return len(self.players) < limits.PEOPLE_AT_A_TABLE

    def of(self, identity: str) -> RoomSeat | None:
        """Someone's seat, unless they have given it up."""
        seat = self.held.get(identity)
        return seat if seat and not seat.leaving else None

    def by_name(self) -> dict[str, RoomSeat]:
        return {seat.name: seat for seat in self.held.values()}

    def is_here(self, identity: str) -> bool:
        return identity in self.visitors and self.visitors[identity].connected

    def keeps_others_waiting(self, seat: RoomSeat) -> bool:
        others = (each.identity for each in self.held.values() if not (each is seat or each.absent))
        return any(map(self.is_here, chain(others, self.asking)))

    def load(self, number: int, game: Game) -> None:
        """Take up the seats that are saved with a game."""
        self.number, before, self.held = number, self.held, {}
        self.asking = self._store.requests(number)
        for saved in self._store.seats(number):
            if saved.given_up and (self.of(saved.identity) or not is_seated(game, saved.name)):
                continue
            seat = RoomSeat(saved.identity, saved.name, saved.address, saved.known_as or saved.name)
            seat.leaving, seat.removed = bool(saved.given_up), bool(saved.removed)
            if earlier := before.get(seat.identity):
                seat.last_seen = earlier.last_seen
            if seat.name in game.away or (earlier and earlier.idle and self._walk_in):
                seat.misses = MISSES_TO_SIT_OUT
            self.held[seat.identity] = seat

    def take(self, visitor: Visitor) -> None:
        """Give someone a seat: the one that they left, if their chips are still in the game."""
        identity, name = visitor.identity, visitor.name
        seat = self.held.get(identity) or RoomSeat(identity, name, visitor.address, name)
        with self._store.database.transaction():
            self._store.take_seat(self.number, SavedSeat(seat.name, identity, seat.address))
            self.withdraw(identity)
        seat.leaving, seat.misses, seat.last_seen = False, 0, now()
        self.held[identity] = seat

    def ask(self, visitor: Visitor) -> None:
        self._store.add_request(self.number, visitor.identity, visitor.name)
        self.asking.add(visitor.identity)

    def withdraw(self, identity: str) -> None:
        """End someone's request for a seat, if they have made one."""
        if identity in self.asking:
            self._store.delete_request(self.number, identity)
            self.asking.remove(identity)

    def rename(self, seat: RoomSeat, name: str, game: Game) -> None:
        """Change a seat's name, in the record too unless the player has been dealt in."""
        seat.known_as = name
        if name != seat.name and not (seat.leaving or _is_dealt_in(seat, game)):
            self._store.rename_seat(self.number, seat.identity, name)
            seat.name = name

    def merge(self, goes: str, stays: str) -> None:
        """Pass one identity's seat or request to another, as has been done in the store."""
        for seat in self.held.values():
            seat.identity = stays if seat.identity == goes else seat.identity
        self.held = {seat.identity: seat for seat in self.held.values()}
        self.asking = self._store.requests(self.number)

    def give_up(self, seat: RoomSeat, game: Game, *, told: bool) -> None:
        """Mark a seat as left.

        `told` says that the player already knows, so no notice is saved for their next visit.
        """
        if told and game.table.circuits and not _is_dealt_in(seat, game):
            self._store.forget_seat(self.number, seat.identity)
        else:
            self._store.give_up_seat(self.number, seat.identity, told=told)
        seat.leaving = True

    def resume(self) -> None:
        """Restart a deserted table: give friends time to follow, and sit out strangers."""
        expected = self.expected
        for seat in self.players:
            if not self._walk_in:
                seat.last_seen = now()
            elif seat not in expected:
                seat.misses = MISSES_TO_SIT_OUT

    def release(self, game: Game) -> bool:
        """Free the seats that have been kept long enough, and say whether anything changed."""
        present, active, changed = self.present, self.active, False
        for seat in list(self.held.values()):
            if seat.leaving and not (seat.removed or is_seated(game, seat.name)):
                del self.held[seat.identity]
            if seat.leaving or seat in active:
                continue
            # A passing guest's name is not held for ever by a table that nobody visits.
            passing = self._walk_in and is_guest(seat.identity) and not present
            if seat.last_seen < now() - SEAT_KEPT_FOR and (active or passing):
                self.give_up(seat, game, told=False)
                changed = True
            elif not seat.idle and is_seated(game, seat.name) and not game.chips(seat.name):
                # A player with no chips is never asked, so the clock would not sit them out.
                seat.misses, changed = MISSES_TO_SIT_OUT, True
        return changed


def _is_dealt_in(seat: RoomSeat, game: Game) -> bool:
    return is_seated(game, seat.name) and bool(game.banker or game.tied)
