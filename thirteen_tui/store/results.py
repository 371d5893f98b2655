"""How someone's own games turned out. Of several people at one keyboard, the first counts."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from thirteen_tui.engine.events import End, Table
from thirteen_tui.errors import Refusal
from thirteen_tui.record.lines import read_event
from thirteen_tui.store.database import Database

_FINISHED = """
    SELECT id, id IN (SELECT game FROM hinted_games),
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


class Findings(NamedTuple):
    """What the review of one game found."""

    accuracy: Accuracy
    slips: Sequence[str] = ()
    """The kind of each mistake."""
    mistake: int | None = None
    """How many events came before the costliest mistake. None once it has been put right."""
    cost: float = 0
    """The chance of first place that the costliest mistake lost."""
    misses: int = 0
    """How often the costliest mistake has been made again, when it was put as an endgame."""


class Finished(NamedTuple):
    """A finished game, from its first and last lines alone."""

    number: int
    table: Table
    purses: Mapping[str, int]
    player: str
    hinted: bool

    @property
    def place(self) -> Placing:
        own = self.purses[self.player]
        return Placing(1 + sum(chips > own for chips in self.purses.values()), len(self.purses))


class Results:
    """One person's places, hints and reviews."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def latest(self, count: int) -> list[Finished]:
        """The last so many finished games, newest first, without shared or damaged ones."""
        sql = f"{_FINISHED} ORDER BY first_game DESC, id DESC LIMIT ?"
        return [
            game for row in self._database.read(sql, self._owner, count) for game in _read(*row)
        ]

    def totals(self) -> tuple[int, int, float]:
        """The games ever finished, the first places, and those that luck alone would have given."""
        sql = "SELECT games, firsts, by_luck FROM careers WHERE owner = ?"
        return next(iter(self._database.read(sql, self._owner)), (0, 0, 0))

    def add_to_totals(self, number: int) -> None:
        """Count a game that has just been finished."""
        sql = (
            "INSERT INTO careers VALUES (?1, 1, ?2, ?3) ON CONFLICT (owner) DO UPDATE"
            " SET games = games + 1, firsts = firsts + ?2, by_luck = by_luck + ?3"
        )
        if placing := self.place(number):
            self._database.write(sql, self._owner, placing.place == 1, 1 / placing.seats)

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

    def findings(self, numbers: Sequence[int]) -> dict[int, Findings]:
        """What was found in those of these games that have been reviewed, by their numbers."""
        sql = (
            "SELECT game, mattered, earned, slips, mistake, cost, misses FROM reviews"
            " WHERE game IN (SELECT value FROM json_each(?))"
        )
        rows = self._database.read(sql, json.dumps(numbers))
        return {
            number: Findings(Accuracy(mattered, earned), json.loads(slips), *rest)
            for number, mattered, earned, slips, *rest in rows
        }

    def keep_findings(self, number: int, found: Findings) -> None:
        """Save a review's findings, unless the game has been deleted meanwhile."""
        sql = (
            "INSERT OR IGNORE INTO reviews (game, mattered, earned, slips, mistake, cost)"
            " SELECT id, ?, ?, ?, ?, ? FROM games WHERE id = ?"
        )
        slips = json.dumps(found.slips)
        self._database.write(sql, *found.accuracy, slips, found.mistake, found.cost, number)

    def note_retry(self, number: int, solved: bool) -> None:
        change = "mistake = NULL" if solved else "misses = misses + 1"
        self._database.write(f"UPDATE reviews SET {change} WHERE game = ?", number)


def _read(number: int, hinted: bool, first: bytes, last: bytes) -> Iterator[Finished]:
    with suppress(Refusal, ValueError, TypeError):
        table, end = read_event(json.loads(first)), read_event(json.loads(last))
        if isinstance(table, Table) and isinstance(end, End):
            people = [name for name in table.players if name not in table.bots]
            if people and people[0] in end.purses:
                yield Finished(number, table, end.purses, people[0], hinted)
