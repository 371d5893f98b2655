"""What a server keeps beside its games: members, rooms, and who has a seat where."""

from typing import NamedTuple

from thirteen_tui.engine.events import Reveal, Settle, Table
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.steps import Step
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import Journal


class Terms(NamedTuple):
    """How a room is run, beyond the rules of its table."""

    code: str | None
    """What lets people into a private room."""
    pace: str
    fill: int
    """Bots fill the table to this many seats."""
    walk_in: bool
    """Whether "Play now" leads here."""


class Winnings(NamedTuple):
    name: str
    runs: int
    net: int


class RoomJournal(Journal):
    """Saves members' winnings with the run that made them, so the two cannot disagree."""

    def save(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        with self._database.transaction():
            super().save(step, sealed, checkpoint)
            if isinstance(step.event, Settle) and (result := step.after.result):
                people = {result.banker, *result.stakes} - step.after.bots.keys()
                self._database.write_many(
                    "UPDATE members SET runs = runs + 1, net = net + ? WHERE folded = ?",
                    [(result.gain(name), fold(name)) for name in people],
                )


class Roster:
    def __init__(self, database: Database) -> None:
        self.database = database

    def name_of(self, key: str) -> str | None:
        rows = self.database.read("SELECT name FROM members WHERE key = ?", key)
        return rows[0][0] if rows else None

    def is_known(self, name: str) -> bool:
        return bool(self.database.read("SELECT 1 FROM members WHERE folded = ?", fold(name)))

    def enrol(self, key: str, name: str) -> None:
        sql = "INSERT INTO members (key, name, folded) VALUES (?, ?, ?)"
        self.database.write(sql, key, name, fold(name))

    def leaderboard(self, most: int) -> list[Winnings]:
        sql = "SELECT name, runs, net FROM members WHERE runs ORDER BY net DESC, folded LIMIT ?"
        return list(map(Winnings._make, self.database.read(sql, most)))

    def open_room(self, table: Table, terms: Terms) -> RoomJournal:
        with self.database.transaction():
            journal = RoomJournal.begin(self.database, table)
            self.database.write(
                "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, 0)", journal.number, *terms
            )
        return journal

    def open_rooms(self) -> dict[int, Terms]:
        rows = self.database.read(
            "SELECT game, code, pace, fill, walk_in FROM rooms WHERE NOT closed"
        )
        return {number: Terms(*terms) for number, *terms in rows}

    def close_room(self, number: int) -> None:
        self.database.write("UPDATE rooms SET closed = 1 WHERE game = ?", number)

    def room_with_code(self, code: str) -> int | None:
        rows = self.database.read("SELECT game FROM rooms WHERE code = ?", code)
        return rows[0][0] if rows else None

    def may_watch(self, number: int, key: str | None) -> bool:
        """Whether the game was public, or this key had a seat at it."""
        return bool(
            self.database.read(
                "SELECT 1 FROM rooms WHERE game = ?"
                " AND (code IS NULL OR game IN (SELECT game FROM seats WHERE key = ?))",
                *(number, key),
            )
        )

    def seated(self, number: int) -> list[str]:
        """The members who have a seat in a room, or are waiting for one."""
        sql = "SELECT name FROM seats JOIN members USING (key) WHERE game = ? AND NOT given_up"
        return [name for (name,) in self.database.read(sql, number)]

    def gave_up_seat(self, number: int, key: str | None) -> bool:
        sql = "SELECT 1 FROM seats WHERE game = ? AND key = ? AND given_up"
        return bool(self.database.read(sql, number, key))

    def mark_seat(self, number: int, name: str, *, given_up: bool) -> None:
        """Guests are not members, so nothing is kept for them."""
        self.database.write(
            "INSERT OR REPLACE INTO seats SELECT ?, key, ? FROM members WHERE folded = ?",
            *(number, given_up, fold(name)),
        )
