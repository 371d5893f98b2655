"""How someone's own games turned out. Of several people at one keyboard, the first counts."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from thirteen_tui.engine.events import End, Table
from thirteen_tui.errors import Refusal
from thirteen_tui.record.lines import read_event
from thirteen_tui.store.database import Database

_FINISHED = """
    SELECT id,
        (SELECT CAST(line AS BLOB) FROM events WHERE game = id AND number = 0),
        (SELECT CAST(line AS BLOB) FROM events WHERE game = id ORDER BY number DESC LIMIT 1)
    FROM games WHERE owner = ? AND winners IS NOT NULL AND id NOT IN (SELECT game FROM rooms)
"""


class Placing(NamedTuple):
    """Where someone finished, and out of how many. Ties share the place."""

    place: int
    seats: int


class Accuracy(NamedTuple):
    """How many decisions mattered, and how many of those were right with no hint."""

    mattered: int
    earned: int

    @property
    def share(self) -> float:
        return self.earned / self.mattered


class Finished(NamedTuple):
    """A finished game, from its first and last lines alone."""

    number: int
    table: Table
    purses: Mapping[str, int]
    player: str

    @property
    def place(self) -> Placing:
        own = self.purses[self.player]
        return Placing(1 + sum(chips > own for chips in self.purses.values()), len(self.purses))


class Results:
    """One person's places, hints and reviews. Places are read from the records themselves."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def finished(self) -> list[Finished]:
        """The finished games, oldest first, without shared or damaged ones."""
        rows = self._database.read(f"{_FINISHED} ORDER BY id", self._owner)
        return [game for row in rows for game in _read(*row)]

    def place(self, number: int) -> Placing | None:
        """Where this person came in one game of their own, if it is finished."""
        rows = self._database.read(f"{_FINISHED} AND id = ?", self._owner, number)
        return next((game.place for row in rows for game in _read(*row)), None)

    def hinted(self) -> set[int]:
        sql = "SELECT game FROM hinted_games JOIN games ON id = game WHERE owner = ?"
        return {number for (number,) in self._database.read(sql, self._owner)}

    def hints(self, number: int) -> set[int]:
        """How many events long the game was at each hint. Version 1.0 kept only `hinted`."""
        rows = self._database.read("SELECT length FROM hints WHERE game = ?", number)
        return {length for (length,) in rows}

    def accuracies(self) -> dict[int, Accuracy]:
        """The accuracy of each game that has been reviewed, by its number."""
        sql = "SELECT game, mattered, earned FROM reviews JOIN games ON id = game WHERE owner = ?"
        return {number: Accuracy(*row) for number, *row in self._database.read(sql, self._owner)}

    def keep_review(
        self, number: int, accuracy: Accuracy, mistake: int | None, cost: float
    ) -> None:
        """Save a review's findings, unless the game has been deleted meanwhile."""
        sql = "INSERT OR IGNORE INTO reviews SELECT id, ?, ?, ?, ?, 0 FROM games WHERE id = ?"
        self._database.write(sql, accuracy.mattered, accuracy.earned, mistake, cost, number)

    def costliest_mistake(self) -> tuple[int, int] | None:
        """The mistake to try again, as (game, length). One that was missed again goes last."""
        sql = (
            "SELECT game, mistake FROM reviews JOIN games ON id = game"
            " WHERE owner = ? AND mistake IS NOT NULL ORDER BY misses, cost DESC LIMIT 1"
        )
        return next(iter(self._database.read(sql, self._owner)), None)

    def note_retry(self, number: int, solved: bool) -> None:
        change = "mistake = NULL" if solved else "misses = misses + 1"
        self._database.write(f"UPDATE reviews SET {change} WHERE game = ?", number)


def _read(number: int, first: bytes, last: bytes) -> Iterator[Finished]:
    with suppress(Refusal, ValueError, TypeError):
        table, end = read_event(json.loads(first)), read_event(json.loads(last))
        if isinstance(table, Table) and isinstance(end, End):
            people = [name for name in table.players if name not in table.bots]
            if people and people[0] in end.purses:
                yield Finished(number, table, end.purses, people[0])
