"""How shared games ended: for one visitor, and over one table's evening."""

from typing import NamedTuple

from thirteen_tui.store.database import Database

_LISTED = 200
_OWN_GAMES = (
    "SELECT game, name, started, winners, place, net, (SELECT group_concat(name, ', ') FROM places"
    " WHERE game = seats.game AND bot AND place = 1) FROM seats"
    " JOIN rooms USING (game) JOIN games ON id = game LEFT JOIN places USING (game, name)"
    " WHERE identity = ? AND (closed OR winners IS NOT NULL)"
)


class PastGame(NamedTuple):
    """A game at which someone had a seat, and how it went for them."""

    number: int
    name: str
    """The name that they played under."""
    started: float
    winners: str | None
    """None if its table closed before the end."""
    place: int | None
    net: int | None
    winning_bots: str | None
    """Those of the winners whose names are to be translated."""


class Score(NamedTuple):
    """One player's evening so far."""

    name: str
    bot: bool
    games: int
    wins: int
    net: int


class PastGames:
    """Reads the games that are over."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, identity: str) -> list[PastGame]:
        """The latest, newest first."""
        sql = f"{_OWN_GAMES} GROUP BY game ORDER BY game DESC LIMIT {_LISTED}"
        return list(map(PastGame._make, self._database.read(sql, identity)))

    def untold(self, identity: str) -> PastGame | None:
        """The latest game that ended, or was closed, while this player was away."""
        rows = self._database.read(
            f"{_OWN_GAMES} AND NOT told AND (place OR winners IS NULL AND NOT given_up)"
            " ORDER BY game DESC LIMIT 1",
            identity,
        )
        return PastGame._make(rows[0]) if rows else None

    def mark_told(self, number: int, identity: str) -> None:
        sql = "UPDATE seats SET told = 1 WHERE game = ? AND identity = ? AND NOT told"
        self._database.write(sql, number, identity)

    def may_read(self, number: int, identity: str | None) -> bool:
        """Whether the game was public, or this player had a seat at it."""
        sql = (
            "SELECT 1 FROM rooms WHERE game = ?"
            " AND (NOT private OR game IN (SELECT game FROM seats WHERE identity = ?))"
        )
        return bool(self._database.read(sql, number, identity))

    def score(self, evening: int) -> list[Score]:
        """Most wins first. Someone who changed their name is listed under the latest."""
        rows = self._database.read(
            "SELECT name, bot, count(*), sum(place = 1) AS wins, sum(net) AS won, max(game)"
            " FROM places JOIN rooms USING (game) LEFT JOIN seats USING (game, name)"
            " WHERE evening = ? GROUP BY coalesce(identity, name)"
            " ORDER BY wins DESC, won DESC",
            evening,
        )
        return [Score._make(row[:-1]) for row in rows]
