"""How someone's own games turned out. They are the first person at the table."""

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
        (SELECT CAST(line AS BLOB) FROM events WHERE game = id ORDER BY number DESC LIMIT 1),
        (SELECT chance_lost FROM reviews WHERE game = id)
    FROM games WHERE owner = ? AND winners IS NOT NULL AND id NOT IN (SELECT game FROM rooms)
    ORDER BY id
"""


class Place(NamedTuple):
    """Ties share the place."""

    place: int
    seats: int


class Finished(NamedTuple):
    """A finished game, from its first and last lines alone."""

    number: int
    table: Table
    purses: Mapping[str, int]
    player: str
    chance_lost: float | None
    """None until the game has been reviewed."""

    @property
    def place(self) -> Place:
        own = self.purses[self.player]
        return Place(1 + sum(chips > own for chips in self.purses.values()), len(self.purses))


class Results:
    """Reads the saved games themselves, so those from before it existed count too."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def finished(self) -> list[Finished]:
        """Oldest first. Shared games and damaged ones are left out."""
        rows = self._database.read(_FINISHED, self._owner)
        return [game for row in rows for game in _read(*row)]

    def places(self) -> dict[int, Place]:
        return {game.number: game.place for game in self.finished()}

    def hinted(self) -> set[int]:
        sql = "SELECT game FROM hinted_games JOIN games ON id = game WHERE owner = ?"
        return {number for (number,) in self._database.read(sql, self._owner)}

    def hints(self, number: int) -> set[int]:
        """How many events long the game was at each hint. Version 1.0 kept only `hinted`."""
        rows = self._database.read("SELECT length FROM hints WHERE game = ?", number)
        return {length for (length,) in rows}

    def keep_chance_lost(self, number: int, chance: float) -> None:
        """Does nothing if the game has been deleted meanwhile."""
        sql = "INSERT OR REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?"
        self._database.write(sql, chance, number)


def _read(number: int, first: bytes, last: bytes, chance_lost: float | None) -> Iterator[Finished]:
    with suppress(Refusal, ValueError, TypeError):
        table, end = read_event(json.loads(first)), read_event(json.loads(last))
        if isinstance(table, Table) and isinstance(end, End):
            people = [name for name in table.players if name not in table.bots]
            if people and people[0] in end.purses:
                yield Finished(number, table, end.purses, people[0], chance_lost)
