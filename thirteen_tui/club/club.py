"""A server's shared tables: restoring them, finding one, and making room for another."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from thirteen_tui import limits
from thirteen_tui.club.access import ONE_TABLE_ONLY
from thirteen_tui.club.codes import DeviceCodes, new_code, typed_letters
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.quotas import Quotas, check_seats
from thirteen_tui.club.reception import Reception
from thirteen_tui.club.room import Room
from thirteen_tui.club.seating import people_in
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.score import check_wins
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.terms import USUAL, Terms
from thirteen_tui.store.bans import Bans
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.devices import Devices
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.room_journal import RoomJournal
from thirteen_tui.store.rooms import Rooms, SavedSeat
from thirteen_tui.store.roster import Roster

ABANDONED_AFTER = 7 * 86400
"""Seconds without a player, after which a game may be closed to make way for another."""

_WALK_IN = replace(USUAL, bots=3, walk_in=True)

log = logging.getLogger(__name__)


class Club:
    """The open rooms of one database, with the reception and the quotas that they share.

    The SSH and web servers hold one between them, and open a `Session` on it for each visitor.
    """

    def __init__(self, database: Database, pace: str, clock: float) -> None:
        """`pace` is that of walk-in tables, and `clock` the seconds allowed for a question."""
        self.database, self.pace, self._clock = database, pace, clock
        self.store, roster = Rooms(database), Roster(database)
        roster.forget_non_members()
        self.invitations, self.device_codes = Invitations(), DeviceCodes()
        self.devices = Devices(database)
        self.quotas = Quotas(self.store)
        self.reception = Reception(roster, self.quotas, self._names_held)
        self.rooms: dict[int, Room] = {}
        """The open tables, by the number of each one's first game."""
        for number, code in self.store.open_codes().items():
            try:
                if not code:
                    self.store.set_code(number, self._fresh_code())
                self._add(RoomJournal(database, number))
            except StoreError as error:
                log.error("table %d cannot be restored: %s", number, error)
        for ban in Bans(database).all():  # One may have been made while the server was stopped.
            self.expel(self.devices.identity_of(ban.key or ""))

    def seat_of(self, visitor: Visitor) -> Room | None:
        """Where a visitor has asked for a seat, or has one: of several, the one used last."""
        for room in self._open_to(visitor):
            if visitor.identity in room.seats.asking:
                return room
        rooms = [room for room in self._open_to(visitor) if room.seats.of(visitor.identity)]
        return max(rooms, key=lambda r: r.seats.held[visitor.identity].last_seen, default=None)

    def listed_for(self, visitor: Visitor) -> list[Room]:
        """The public tables and the visitor's own. Those with nobody there go last."""

        def is_listed(room: Room) -> bool:
            if visitor.only_table or room.seats.of(visitor.identity):
                return True
            return room.terms.access == "public" and bool(room.seats.present or not room.game.ended)

        rooms = filter(is_listed, self._open_to(visitor))
        return sorted(rooms, key=lambda room: (not room.seats.present, room.id))

    def with_code(self, code: str) -> Room:
        letters = typed_letters(code)
        for room in self.rooms.values():
            if room.code == letters:
                return room
        raise Refusal(N_("no open table has the code {code}"), code=quote(letters))

    def walk_in_for(self, visitor: Visitor) -> Room:
        """The visitor's own walk-in table, or else the busiest that has room, or a new one.

        A deserted one is left alone, since its game is being kept for whoever was playing it.
        """
        rooms = [r for r in self._open_to(visitor) if r.terms.walk_in and r.game.table.circuits]
        own = [room for room in rooms if room.seats.of(visitor.identity)]
        if choice := own or [room for room in rooms if room.seats.present and room.seats.has_room]:
            return max(choice, key=lambda room: len(room.seats.present))
        return self.open(visitor, replace(_WALK_IN, pace=self.pace))

    def open(self, visitor: Visitor, terms: Terms) -> Room:
        """A new table, with the visitor in its first seat."""
        if visitor.only_table:
            raise Refusal(ONE_TABLE_ONLY)
        address = visitor.address
        terms = replace(terms, bots=max(terms.bots, 1))  # One keeps a seat until someone comes.
        check_seats(terms.seats)
        table = self.reception.lay_table([visitor.name], terms)
        terms.check_purse()
        check_wins(terms.wins, table.circuits)
        if terms.pace not in PACES:
            raise Refusal(N_("the pace must be one of {paces}"), paces=", ".join(PACES))
        self.quotas.charge_for_game(table, address)
        rooms = list(self.rooms.values())
        own = [room for room in rooms if address and room.address == address]
        if len(own) >= limits.TABLES_PER_ADDRESS:
            _make_way(own, N_("your address has {most} tables already: finish or leave one"))
        elif len(rooms) >= limits.TABLES:
            _make_way(rooms, N_("the server has {most} tables already: join one"))
        if not terms.walk_in:
            terms = replace(terms, cast=",".join(table.bots.values()))
        seat = SavedSeat(visitor.name, visitor.identity, address)
        return self._add(self.store.open(table, asdict(terms), self._fresh_code(), seat))

    def note_name(self, visitor: Visitor) -> None:
        for room in self.rooms.values():
            room.note_name(visitor)

    def give_up_seats(self, identity: str) -> None:
        for room in list(self.rooms.values()):
            with suppress(StoreError):  # The seat is then kept, as for anyone who drops.
                room.stand(identity)

    def expel(self, identity: str) -> None:
        """For the server's operator: remove someone from every table where they have a seat."""
        self.device_codes.revoke(identity)
        for room in list(self.rooms.values()):
            room.withdraw(identity)
            if (seat := room.seats.held.get(identity)) and not seat.removed:
                room.remove(identity, by_owner=False)

    def record_of(self, game: str, key: str | None, address: str = "") -> SavedGame:
        """The game to export: a table's latest by its code, or a public or own one by number."""
        self.quotas.check(limits.WRONG_CODES, address)
        number = self.store.with_code(typed_letters(game))
        identity = key and self.devices.identity_of(key)
        is_number = game.isascii() and game.isdigit() and len(game) < 19
        if is_number and PastGames(self.database).may_read(int(game), identity):
            number = int(game)
        if number is None:
            self.quotas.charge(limits.WRONG_CODES, address)
            raise Refusal(
                N_("no game {game} is open to you; for a private table, give its code"),
                game=quote(game),
            )
        return SavedGame(self.database, number)

    def halt(self) -> None:
        """Stop every table where it stands."""
        for room in self.rooms.values():
            room.halt()

    def _open_to(self, visitor: Visitor) -> Iterator[Room]:
        for room in self.rooms.values():
            barred = visitor.identity in room.access.removed
            if visitor.only_table in (None, room.code) and not barred:
                yield room

    def _names_held(self) -> Iterator[tuple[str, str]]:
        for room in self.rooms.values():
            seats = room.seats.by_name()
            for name, seat in seats.items():
                yield from {(seat.identity, name), (seat.identity, seat.known_as)}
            # Schema 1 saved nothing to know a guest by, so their name is held for nobody.
            yield from (("", name) for name in people_in(room.game) if name not in seats)

    def _add(self, journal: RoomJournal) -> Room:
        room = Room(self.store, journal, self.reception, self.quotas, self._clock, self._changed)
        self.rooms[room.id] = room
        return room

    def _changed(self, room: Room) -> None:
        if room.closed:
            self.rooms.pop(room.id, None)
        self.reception.tell_lobbies()

    def _fresh_code(self) -> str:
        return next(code for code in iter(new_code, None) if not self.store.with_code(code))


def _make_way(rooms: list[Room], refusal: str) -> None:
    """Close the deserted table that has least to lose, or refuse if each has too much."""
    deserted = [room for room in rooms if not room.seats.present]
    spare = (
        [room for room in deserted if not room.is_in_play]
        or [room for room in deserted if room.terms.walk_in]
        or [room for room in deserted if room.visited < time.time() - ABANDONED_AFTER]
    )
    if not spare:
        raise Refusal(refusal, most=len(rooms))
    room = min(spare, key=lambda room: room.visited)
    log.info("table %d is closed to make way for another", room.number)
    room.close()
