"""What a server keeps about its tables: their terms, their owners, and who sits where."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from thirteen_tui.engine.events import Table
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import SeriesTerms
from thirteen_tui.store.room_journal import RoomJournal
from thirteen_tui.store.scores import Scores

_STATE = "evening, address, owner, locked, visited"
_NOT_TERMS = {"game", "code", "closed", *_STATE.split(", ")}
"""The columns of `rooms` that say how a table stands. Each of the others holds one of its terms."""


class SavedRoom(NamedTuple):
    """An open table, as the database has it."""

    terms: Mapping[str, Any]
    """The terms that are not in the game's record, by name."""
    code: str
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
    removed: bool = False
    known_as: str | None = None
    """A member's present name."""


class Rooms:
    """The saved tables. Each is known by the number of its latest game."""

    def __init__(self, database: Database) -> None:
        self.database, self.scores = database, Scores(database)
        columns = database.read("SELECT name FROM pragma_table_info('rooms')")
        self._terms = [name for (name,) in columns if name not in _NOT_TERMS]
        self._term_columns = ", ".join(f'"{name}"' for name in self._terms)

    def open(
        self, table: Table, terms: Mapping[str, Any], code: str, owner: SavedSeat
    ) -> RoomJournal:
        with self.database.transaction():
            journal = RoomJournal.begin(self.database, table, terms=SeriesTerms(terms["wins"]))
            self.database.write(
                f"INSERT INTO rooms (game, evening, address, owner, visited, code,"
                f" {self._term_columns}) VALUES (?1, ?1, ?, ?, ?, ?{', ?' * len(self._terms)})",
                journal.number,
                owner.address,
                owner.identity,
                time.time(),
                code,
                *(terms[name] for name in self._terms),
            )
            self.take_seat(journal.number, owner)
        return journal

    def follow(
        self, number: int, table: Table, seats: Iterable[SavedSeat], series: SeriesTerms
    ) -> RoomJournal:
        """Open a table's next game, which takes over the code and all else."""
        kept = f"{self._term_columns}, {_STATE}"
        write = self.database.write
        with self.database.transaction():
            journal = RoomJournal.begin(self.database, table, terms=series)
            saved = self.read(number)
            self.set_code(number, None)
            sql = f"INSERT INTO rooms (game, code, {kept}) SELECT ?, ?, {kept} FROM rooms"
            write(f"{sql} WHERE game = ?", journal.number, saved.code, number)
            write("UPDATE removals SET game = ? WHERE game = ?", journal.number, number)
            write("UPDATE requests SET game = ? WHERE game = ?", journal.number, number)
            # Whoever only waited for this game had no part in the last.
            write("DELETE FROM seats WHERE game = ? AND net IS NULL", number)
            for seat in seats:
                self.take_seat(journal.number, seat)
            if saved.terms["walk_in"]:  # It never ends, so its score forgets those who have gone.
                write(
                    "DELETE FROM scores WHERE first_game = ?1 AND identity != name"
                    " AND identity NOT IN (SELECT identity FROM seats WHERE game = ?2)",
                    saved.evening,
                    journal.number,
                )
        return journal

    def close(self, number: int, told: Iterable[str]) -> None:
        """Mark a table as closed. `told` holds the identities that need no word of it later."""
        with self.database.transaction():
            sql = "UPDATE rooms SET closed = 1, visited = ? WHERE game = ?"
            self.database.write(sql, time.time(), number)
            sql = "UPDATE seats SET told = 1 WHERE game = ? AND identity = ?"
            self.database.write_many(sql, [(number, identity) for identity in told])

    def open_codes(self) -> dict[int, str | None]:
        """The code of each open table. A public table saved by schema 1 has none."""
        return dict(self.database.read("SELECT game, code FROM rooms WHERE NOT closed"))

    def read(self, number: int) -> SavedRoom:
        columns, count = f"{self._term_columns}, code, {_STATE}", len(self._terms)
        (row,) = self.database.read(f"SELECT {columns} FROM rooms WHERE game = ?", number)
        return SavedRoom(dict(zip(self._terms, row[:count], strict=True)), *row[count:])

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
        rows = self.database.read(
            "SELECT seats.name, identity, seats.address, given_up, removals.game IS NOT NULL,"
            " members.name FROM seats LEFT JOIN removals USING (game, identity)"
            " LEFT JOIN members ON key = identity WHERE seats.game = ? ORDER BY seats.rowid",
            number,
        )
        return list(map(SavedSeat._make, rows))

    def take_seat(self, number: int, seat: SavedSeat) -> None:
        sql = (
            "INSERT INTO seats (game, name, identity, address, first_game)"
            " SELECT id, ?2, ?3, ?4, first_game FROM games WHERE id = ?1"
            " ON CONFLICT (game, identity, name) DO UPDATE SET given_up = 0, told = 0"
        )
        self.database.write(sql, number, seat.name, seat.identity, seat.address)

    def rename_seat(self, number: int, identity: str, name: str) -> None:
        sql = (
            "UPDATE OR REPLACE seats SET name = ? WHERE game = ? AND identity = ? AND NOT given_up"
        )
        self.database.write(sql, name, number, identity)

    def give_up_seat(self, number: int, identity: str, *, told: bool) -> None:
        sql = "UPDATE seats SET given_up = 1, told = told OR ? WHERE game = ? AND identity = ?"
        self.database.write(sql, told, number, identity)

    def forget_seat(self, number: int, identity: str) -> None:
        self.database.write("DELETE FROM seats WHERE game = ? AND identity = ?", number, identity)

    def enter_for_rating(self, number: int, identities: Iterable[str]) -> None:
        sql = "UPDATE seats SET rated = 1 WHERE game = ? AND identity = ?"
        self.database.write_many(sql, [(number, identity) for identity in identities])

    def requests(self, number: int) -> set[str]:
        """The identities that are asking the owner for a seat."""
        rows = self.database.read("SELECT identity FROM requests WHERE game = ?", number)
        return {identity for (identity,) in rows}

    def add_request(self, number: int, identity: str, name: str) -> None:
        sql = "INSERT OR REPLACE INTO requests VALUES (?, ?, ?)"
        self.database.write(sql, number, identity, name)

    def delete_request(self, number: int, identity: str) -> None:
        sql = "DELETE FROM requests WHERE game = ? AND identity = ?"
        self.database.write(sql, number, identity)

    def votes(self, number: int) -> set[str]:
        rows = self.database.read("SELECT identity FROM votes WHERE game = ?", number)
        return {identity for (identity,) in rows}

    def set_vote(self, number: int, identity: str, on: bool) -> None:
        add = "INSERT OR IGNORE INTO votes VALUES (?, ?)"
        delete = "DELETE FROM votes WHERE game = ? AND identity = ?"
        self.database.write(add if on else delete, number, identity)

    def mutes(self, evening: int) -> set[tuple[str, str]]:
        sql = "SELECT listener, speaker FROM mutes WHERE evening = ?"
        return set(self.database.read(sql, evening))

    def set_mute(self, evening: int, listener: str, speaker: str, on: bool) -> None:
        add = "INSERT OR IGNORE INTO mutes VALUES (?, ?, ?)"
        delete = "DELETE FROM mutes WHERE evening = ? AND listener = ? AND speaker = ?"
        self.database.write(add if on else delete, evening, listener, speaker)

    def removals(self, number: int) -> dict[str, str]:
        """The address of each identity that has been removed."""
        sql = "SELECT identity, address FROM removals WHERE game = ?"
        return dict(self.database.read(sql, number))

    def add_removal(self, number: int, identity: str, address: str) -> None:
        """Bar someone from the table. They lose their wins in any series that is under way."""
        with self.database.transaction():
            sql = "INSERT OR REPLACE INTO removals VALUES (?, ?, ?)"
            self.database.write(sql, number, identity, address)
            self.scores.strike_out(number, identity)

    def bytes_used(self) -> int:
        sql = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(self.database.read(sql)[0][0])
