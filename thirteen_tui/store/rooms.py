"""What a server keeps about its tables: their terms, their owners, and who sits where."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from thirteen_tui.engine.events import Table
from thirteen_tui.store.database import Database
from thirteen_tui.store.room_journal import RoomJournal


class Terms(NamedTuple):
    """How a room is run, beyond the rules of its table."""

    code: str
    pace: str
    fill: int
    """Bots fill the table to this many seats."""
    walk_in: bool = False
    """Whether "Play now" leads here."""
    private: bool = False
    advice: bool = False
    """Whether chances and hints are allowed among people."""
    cast: tuple[str, ...] = ()


class SavedRoom(NamedTuple):
    """An open table, as the database has it."""

    terms: Terms
    evening: int
    """The number of its first game."""
    address: str
    owner: str
    locked: bool
    visited: float


class SavedSeat(NamedTuple):
    """A seat, as the database has it."""

    name: str
    identity: str
    address: str
    given_up: bool = False


class Rooms:
    """The saved tables. Each is known by the number of its latest game."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def open(self, table: Table, terms: Terms, address: str, seat: SavedSeat) -> RoomJournal:
        with self.database.transaction():
            journal = RoomJournal.begin(self.database, table)
            self.database.write(
                "INSERT INTO rooms (code, pace, fill, walk_in, private, advice, characters,"
                " game, evening, address, visited) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(*terms[:-1], ",".join(terms.cast)),
                *(journal.number, journal.number, address, time.time()),
            )
            self.take_seat(journal.number, seat)
        return journal

    def rematch(self, number: int, table: Table, seats: Iterable[SavedSeat]) -> RoomJournal:
        """Close one game and open the next, which takes over the code and all else."""
        kept = "pace, fill, walk_in, private, advice, characters, evening, address, owner, locked"
        with self.database.transaction():
            journal, code = RoomJournal.begin(self.database, table), self.read(number).terms.code
            self.close(number)
            self.set_code(number, None)
            self.database.write(
                f"INSERT INTO rooms (game, code, visited, {kept})"
                f" SELECT ?, ?, visited, {kept} FROM rooms WHERE game = ?",
                *(journal.number, code, number),
            )
            sql = "UPDATE removals SET game = ? WHERE game = ?"
            self.database.write(sql, journal.number, number)
            for seat in seats:
                self.take_seat(journal.number, seat)
        return journal

    def close(self, number: int) -> None:
        sql = "UPDATE rooms SET closed = 1, visited = ? WHERE game = ?"
        self.database.write(sql, time.time(), number)

    def open_codes(self) -> dict[int, str | None]:
        """The code of each open table. A public table saved by schema 1 has none."""
        return dict(self.database.read("SELECT game, code FROM rooms WHERE NOT closed"))

    def read(self, number: int) -> SavedRoom:
        ((code, pace, fill, walk_in, private, advice, cast, *rest),) = self.database.read(
            "SELECT code, pace, fill, walk_in, private, advice, characters,"
            " evening, address, owner, locked, visited FROM rooms WHERE game = ?",
            number,
        )
        flags = bool(walk_in), bool(private), bool(advice)
        terms = Terms(code, pace, fill, *flags, tuple(cast.split(",")) if cast else ())
        return SavedRoom(terms, *rest)

    def with_code(self, code: str) -> int | None:
        rows = self.database.read("SELECT game FROM rooms WHERE code = ?", code)
        return rows[0][0] if rows else None

    def set_code(self, number: int, code: str | None) -> None:
        self.database.write("UPDATE rooms SET code = ? WHERE game = ?", code, number)

    def set_owner(self, number: int, identity: str) -> None:
        self.database.write("UPDATE rooms SET owner = ? WHERE game = ?", identity, number)

    def set_locked(self, number: int, locked: bool) -> None:
        self.database.write("UPDATE rooms SET locked = ? WHERE game = ?", locked, number)

    def mark_visited(self, number: int) -> None:
        self.database.write("UPDATE rooms SET visited = ? WHERE game = ?", time.time(), number)

    def seats(self, number: int) -> list[SavedSeat]:
        sql = "SELECT name, identity, address, given_up FROM seats WHERE game = ? ORDER BY rowid"
        return list(map(SavedSeat._make, self.database.read(sql, number)))

    def take_seat(self, number: int, seat: SavedSeat) -> None:
        self.database.write(
            "INSERT INTO seats (game, name, identity, address) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (game, identity, name) DO UPDATE SET given_up = 0, told = 0",
            *(number, seat.name, seat.identity, seat.address),
        )

    def give_up_seat(self, number: int, name: str, *, told: bool) -> None:
        sql = "UPDATE seats SET given_up = 1, told = told OR ? WHERE game = ? AND name = ?"
        self.database.write(sql, told, number, name)

    def forget_seat(self, number: int, name: str) -> None:
        self.database.write("DELETE FROM seats WHERE game = ? AND name = ?", number, name)

    def last_name_of(self, identity: str) -> str | None:
        sql = "SELECT name FROM seats WHERE identity = ? ORDER BY rowid DESC LIMIT 1"
        rows = self.database.read(sql, identity)
        return rows[0][0] if rows else None

    def removals(self, number: int) -> dict[str, str]:
        """The address of each identity that has been removed."""
        sql = "SELECT identity, address FROM removals WHERE game = ?"
        return dict(self.database.read(sql, number))

    def add_removal(self, number: int, identity: str, address: str) -> None:
        sql = "INSERT OR REPLACE INTO removals VALUES (?, ?, ?)"
        self.database.write(sql, number, identity, address)

    def bytes_used(self) -> int:
        sql = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(self.database.read(sql)[0][0])
