"""Everyone who is connected, and every table that is open."""

import logging
import time
from collections.abc import Sequence

from thirteen_tui.club import quotas
from thirteen_tui.club.codes import PASS_LENGTH, new_code, typed_letters
from thirteen_tui.club.house import House
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.reception import Reception
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import lay_table
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.room_journal import RoomJournal
from thirteen_tui.store.rooms import SavedSeat, Terms

ABANDONED_AFTER = 7 * 86400
"""Seconds without a player, after which a game may be closed to make way for another."""

_WALK_IN_FILL = 4

log = logging.getLogger(__name__)


class Club:
    """The server as its ways in see it."""

    def __init__(self, database: Database, pace: str, clock: float) -> None:
        self.house = House(database, clock)
        self.roster, self.visitors = self.house.roster, self.house.visitors
        self.pace = pace
        self.invitations = Invitations()
        self.rooms: dict[int, Room] = {}
        """By the number of each table's first game."""
        self.reception = Reception(self.house, self.rooms)
        for number, code in self.house.rooms.open_codes().items():
            try:
                if not code:
                    self.house.rooms.set_code(number, self._fresh_code())
                self._add(RoomJournal(database, number))
            except StoreError as error:
                log.error("table %d cannot be restored: %s", number, error)

    def admit(
        self, offered: str, key: str | None, address: str = "", only_table: str | None = None
    ) -> Visitor:
        return self.reception.admit(offered, key, address, only_table)

    def release(self, visitor: Visitor) -> None:
        """The connection has ended. Any seat is kept."""
        self.visitors.discard(visitor)
        self.house.changed()

    def evict(self, visitor: Visitor) -> None:
        for room in self.rooms.values():
            room.stand(visitor.name)

    def room_of(self, visitor: Visitor) -> Room | None:
        """Where a visitor has a seat: of several, the one that was played at last."""
        rooms = [room for room in self._rooms_for(visitor) if visitor.name in room.players]
        return max(rooms, key=lambda room: room.people[visitor.name].last_seen, default=None)

    def public_rooms(self, visitor: Visitor) -> list[Room]:
        """The tables for a visitor's lobby, their own included. Those with nobody there go last."""

        def is_listed(room: Room) -> bool:
            if room.game.ended and not room.present:
                return False
            own = visitor.only_table or visitor.name in room.people
            return bool(own) or not room.terms.private

        rooms = filter(is_listed, self._rooms_for(visitor))
        return sorted(rooms, key=lambda room: (not room.present, room.evening))

    def play_now(self, visitor: Visitor) -> Room:
        """A seat at the busiest open table that has room, or at a new one."""
        rooms = [room for room in self.rooms.values() if room.terms.walk_in and room.seats.has_room]
        if not rooms:
            table = self.lay_table(visitor, _WALK_IN_FILL, Table.purse, Table.minimum, 0)
            return self._open(visitor, table, Terms("", self.pace, _WALK_IN_FILL, walk_in=True))
        room = max(rooms, key=lambda room: len(room.seats.expected()))
        room.sit(visitor)
        return room

    def lay_table(
        self,
        visitor: Visitor,
        seats: int,
        purse: int,
        minimum: int,
        circuits: int,
        *,
        cast: Sequence[str] = (),
    ) -> Table:
        if not FEWEST_SEATS <= seats <= quotas.MOST_PEOPLE:
            limits = {"least": FEWEST_SEATS, "most": quotas.MOST_PEOPLE}
            raise Refusal(N_("seats must be from {least} to {most}"), **limits)
        table = lay_table(
            *([visitor.name], seats - 1, translator("en"), purse, minimum, circuits),
            taken=self.house.names_in_use([visitor.name]),
            cast=cast,
        )
        if list(table.bots.values()).count("master") > quotas.MOST_MASTERS:
            raise Refusal(
                N_("a shared table seats at most {most} masters"), most=quotas.MOST_MASTERS
            )
        return table

    def open_room(
        self, visitor: Visitor, table: Table, pace: str, *, private: bool, advice: bool = False
    ) -> Room:
        cast = tuple(table.bots.values())
        terms = Terms("", pace, len(table.players), private=private, advice=advice, cast=cast)
        return self._open(visitor, table, terms)

    def room_with_code(self, code: str) -> Room:
        letters = typed_letters(code)
        for room in self.rooms.values():
            if room.terms.code == letters:
                return room
        raise Refusal(N_("no open table has the code {code}"), code=quote(code.upper()))

    def find(self, visitor: Visitor, typed: str) -> Room | None:
        """The table with this code, or where the seat is that this pass gives back, if any is."""
        wrong_codes, letters = self.house.quotas.wrong_codes, typed_letters(typed)
        wrong_codes.check(visitor.address)
        try:
            if len(letters) != PASS_LENGTH:
                return self.room_with_code(typed)
            self.reception.reclaim(visitor, letters)
        except Refusal:
            wrong_codes.spend(visitor.address)
            raise
        return self.room_of(visitor)

    def record_of(self, game: str, key: str | None, address: str = "") -> SavedGame:
        """A table's latest game by its code, or any by its number for those who could watch it."""
        house = self.house
        house.quotas.wrong_codes.check(address)
        number = house.rooms.with_code(typed_letters(game))
        is_number = game.isascii() and game.isdigit() and len(game) < 19
        if is_number and house.past_games.may_read(int(game), key):
            number = int(game)
        if number is None:
            house.quotas.wrong_codes.spend(address)
            raise Refusal(
                N_("no game {game} is open to you; for a private table, give its code"),
                game=quote(game),
            )
        return SavedGame(house.database, number)

    def halt(self) -> None:
        """Stop every table where it stands."""
        for room in self.rooms.values():
            room.halt()
        self.rooms.clear()

    def _rooms_for(self, visitor: Visitor) -> list[Room]:
        rooms = self.rooms.values()
        return [room for room in rooms if visitor.only_table in (None, room.terms.code)]

    def _open(self, visitor: Visitor, table: Table, terms: Terms) -> Room:
        if visitor.only_table:
            raise Refusal(N_("your invitation is to one table only"))
        address, house = visitor.address, self.house
        house.check_space()
        house.quotas.tables.charge(address)
        own = [room for room in self.rooms.values() if address and room.address == address]
        if len(own) >= quotas.ROOMS_PER_ADDRESS and not _make_way(own):
            raise Refusal(
                N_("your address has {most} tables already: finish or leave one"), most=len(own)
            )
        if len(self.rooms) >= quotas.MOST_ROOMS and not _make_way(list(self.rooms.values())):
            raise Refusal(
                N_("the server has {most} tables already: join one"), most=len(self.rooms)
            )
        seat = SavedSeat(visitor.name, visitor.identity, address)
        terms = terms._replace(code=self._fresh_code())
        return self._add(house.rooms.open(table, terms, address, seat))

    def _add(self, journal: RoomJournal) -> Room:
        room = Room(journal, self.house, self._forget)
        self.rooms[room.evening] = room
        self.house.changed()
        return room

    def _forget(self, room: Room) -> None:
        del self.rooms[room.evening]

    def _fresh_code(self) -> str:
        return next(code for code in iter(new_code, None) if not self.house.rooms.with_code(code))


def _make_way(rooms: list[Room]) -> bool:
    """Close a table with nobody at it and no game to lose, or failing that one long abandoned."""
    long_ago = time.time() - ABANDONED_AFTER
    empty = [room for room in rooms if not room.present]
    unplayed = [room for room in empty if not room.started or room.game.ended]
    if spare := unplayed or [room for room in empty if room.visited < long_ago]:
        room = min(spare, key=lambda room: room.visited)
        log.info("table %d is closed to make way for another", room.number)
        room.close()
    return bool(spare)
