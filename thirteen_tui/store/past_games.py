"""How shared games went for one person, and what they have yet to be told of them."""

from typing import NamedTuple

from thirteen_tui.store.database import Database

_UNTOLD = (
    "FROM seats JOIN rooms USING (game) JOIN games ON id = game WHERE identity = ?1 AND NOT told"
)
_REMOVED = (
    "given_up AND evening IN"
    " (SELECT evening FROM removals JOIN rooms USING (game) WHERE identity = ?1)"
)


class SharedResult(NamedTuple):
    """How a game at a shared table went for one of its players."""

    name: str
    """The name that they played under."""
    place: int | None
    """The player's place in the final standings, or None if they were not in them."""
    seats: int
    """How many players were in the final standings."""
    net: int | None
    """The chips that the player won or lost, or None if they were never dealt in."""
    kept_at: int | None
    """The table that is still keeping this seat, by the number of its first game."""


class PastGames:
    """Reads the seats that people have had."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def result(self, number: int, identity: str) -> SharedResult | None:
        rows = self._database.read(
            "SELECT name, place, (SELECT count(*) FROM places WHERE game = ?1), seats.net,"
            " CASE WHEN NOT (closed OR given_up) THEN evening END"
            " FROM seats JOIN rooms USING (game) LEFT JOIN places USING (game, name)"
            " WHERE game = ?1 AND identity = ?2 ORDER BY given_up, seats.rowid DESC",
            number,
            identity,
        )
        return SharedResult(*rows[0]) if rows else None

    def take_missed_game(self, identity: str) -> int | None:
        """The latest game that this player finished without seeing it. All are marked as told."""
        placed = "(game, name) IN (SELECT game, name FROM places WHERE game = seats.game)"
        rows = self._database.read(f"SELECT game {_UNTOLD} AND {placed} ORDER BY game", identity)
        for (number,) in rows:
            self.mark_told(number, identity)
        return rows[-1][0] if rows else None

    def take_lost_seats(self, identity: str) -> list[tuple[int, bool]]:
        """Each game that closed on this player or removed them, and whether it was the latter."""
        closed = "closed AND winners IS NULL AND NOT given_up"
        sql = f"SELECT game, {_REMOVED} {_UNTOLD} AND ({closed} OR {_REMOVED})"
        rows = self._database.read(sql, identity)
        for number, _removed in rows:
            self.mark_told(number, identity)
        return rows

    def mark_told(self, number: int, identity: str) -> None:
        sql = "UPDATE seats SET told = 1 WHERE game = ? AND identity = ? AND NOT told"
        self._database.write(sql, number, identity)

    def may_read(self, number: int, identity: str | None) -> bool:
        """Whether the game was at a public table, or was one that this player played."""
        sql = (
            "SELECT 1 FROM rooms WHERE game = ?1 AND access = 'public'"
            " UNION SELECT 1 FROM seats WHERE game = ?1 AND identity = ?2"
            " UNION SELECT 1 FROM games WHERE id = ?1 AND owner = ?2 AND owner != ''"
        )
        return bool(self._database.read(sql, number, identity))
