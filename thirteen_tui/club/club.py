"""Everyone who is connected, and every room that is open."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import LONGEST_NAME, fold, numbered, plain, typed_name
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import lay_table
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.roster import RoomJournal, Roster, Terms

MOST_ROOMS = 100
CODE_LENGTH = 6

_WALK_IN_FILL = 4
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; nothing like a digit.

log = logging.getLogger(__name__)


class Club:
    def __init__(self, database: Database, pace: str, clock: float) -> None:
        self.roster = Roster(database)
        self.pace = pace
        self.rooms: dict[int, Room] = {}
        self.listeners: set[Callable[[], None]] = set()
        """Told when a room opens or closes, or its players change."""
        self._clock = clock
        self._visitors: set[Visitor] = set()
        for number, terms in self.roster.open_rooms().items():
            try:
                self._add(RoomJournal(database, number), terms)
            except StoreError as error:
                log.error("table %d cannot be restored: %s", number, error)

    def admit(self, offered: str, key: str | None) -> Visitor:
        """A member has the name first given to that key. Anyone else gets one that is free."""
        name = key and self.roster.name_of(key)
        if not name:
            wanted = "Guest"
            with suppress(Refusal):
                wanted = typed_name(plain(offered)[:LONGEST_NAME])
            in_use = {fold(visitor.name) for visitor in self._visitors}
            in_use |= {fold(name) for room in self.rooms.values() for name in room.people}
            names = (numbered(wanted, number) for number in count(1))
            name = next(n for n in names if fold(n) not in in_use and not self.roster.is_known(n))
            if key:
                self.roster.enrol(key, name)
        visitor = Visitor(name, key, renamed=name != offered)
        self._visitors.add(visitor)
        return visitor

    def release(self, visitor: Visitor) -> None:
        """A member's seat waits for them. A guest could never claim one back."""
        self._visitors.discard(visitor)
        if not visitor.key and (room := self.room_of(visitor)):
            with suppress(StoreError):  # Nothing is kept for a guest in any case.
                room.stand(visitor.name)

    def room_of(self, visitor: Visitor) -> Room | None:
        rooms = (room for room in self.rooms.values() if not room.game.ended)
        return next((room for room in rooms if visitor.name in room.players), None)

    def public_rooms(self) -> list[Room]:
        return [room for room in self.rooms.values() if not room.terms.code]

    def play_now(self, visitor: Visitor) -> Room:
        """A seat at the busiest open table that has room, or at a new one."""
        rooms = [room for room in self.rooms.values() if room.terms.walk_in and room.has_room]
        if not rooms:
            table = self.lay_table(visitor, _WALK_IN_FILL, Table.purse, Table.minimum, 0)
            return self._open(visitor, table, Terms(None, self.pace, _WALK_IN_FILL, True))
        room = max(rooms, key=lambda room: (not room.paused, len(room.players)))
        room.sit(visitor)
        return room

    def lay_table(
        self, visitor: Visitor, seats: int, purse: int, minimum: int, circuits: int
    ) -> Table:
        terms = purse, minimum, circuits
        return lay_table(
            [visitor.name], seats - 1, translator("en"), *terms, taken=self.roster.is_known
        )

    def open_room(self, visitor: Visitor, table: Table, pace: str, *, private: bool) -> Room:
        code = self._fresh_code() if private else None
        return self._open(visitor, table, Terms(code, pace, len(table.players), False))

    def room_with_code(self, code: str) -> Room:
        room = self.rooms.get(self.roster.room_with_code(code.upper()) or 0)
        if not room:
            raise Refusal(N_("no open table has the code {code}"), code=quote(code.upper()))
        return room

    def record_of(self, game: str, key: str | None) -> SavedGame:
        """A game by its code, or by its number for anyone who could have watched it."""
        number = self.roster.room_with_code(plain(game).upper())
        if (
            game.isascii()
            and game.isdigit()
            and len(game) < 19
            and self.roster.may_watch(int(game), key)
        ):
            number = int(game)
        if number is None:
            raise Refusal(
                N_("no game {game} is open to you; for a private table, give its code"),
                game=quote(game),
            )
        return SavedGame(self.roster.database, number)

    def halt(self) -> None:
        """Stop every table where it stands."""
        for room in self.rooms.values():
            room.halt()
        self.rooms.clear()

    def _open(self, visitor: Visitor, table: Table, terms: Terms) -> Room:
        if len(self.rooms) >= MOST_ROOMS:
            paused = [room for room in self.rooms.values() if room.paused]
            if not paused:
                raise Refusal(N_("the server has {most} tables already: join one"), most=MOST_ROOMS)
            min(paused, key=lambda room: room.last_visited).close()
        room = self._add(self.roster.open_room(table, terms), terms)
        room.sit(visitor)
        self._changed(room)
        return room

    def _add(self, journal: RoomJournal, terms: Terms) -> Room:
        self.rooms[journal.number] = Room(journal, terms, self.roster, self._clock, self._changed)
        return self.rooms[journal.number]

    def _changed(self, room: Room) -> None:
        if room.closed:
            del self.rooms[room.number]
        for listener in self.listeners:
            listener()

    def _fresh_code(self) -> str:
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
            if self.roster.room_with_code(code) is None:
                return code
