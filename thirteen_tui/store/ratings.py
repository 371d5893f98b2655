"""Members' ratings, and the leaderboard that is read from them."""

from collections.abc import Iterable
from typing import NamedTuple

from thirteen_tui.store.database import Database

GAMES_FOR_A_PLACE = 5
OPPONENTS_FOR_A_PLACE = 2


class Rating(NamedTuple):
    """What is known of a member's skill."""

    mu: float
    sigma: float
    games: int
    """Finished against other members."""
    counted: int
    """Those of them that moved the rating."""
    address: str


class Entrant(NamedTuple):
    """A member who was there when a game started."""

    key: str
    name: str
    address: str


class Leader(NamedTuple):
    """A row of the leaderboard."""

    name: str
    rating: int | None
    """None until enough games have counted."""
    games: int
    runs: int
    net: int


class Ratings:
    """The saved ratings."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def enter(self, number: int, names: Iterable[str]) -> None:
        sql = "UPDATE seats SET rated = 1 WHERE game = ? AND name = ?"
        self.database.write_many(sql, [(number, name) for name in names])

    def take_entrants(self, number: int) -> list[Entrant]:
        """They are given only once, so that no restart can rate a game twice."""
        rows = self.database.read(
            "SELECT key, seats.name, address FROM seats JOIN members ON key = identity"
            " WHERE game = ? AND rated ORDER BY seats.rowid",
            number,
        )
        self.database.write("UPDATE seats SET rated = 0 WHERE game = ?", number)
        return list(map(Entrant._make, rows))

    def of(self, key: str) -> Rating | None:
        sql = "SELECT mu, sigma, games, counted, address FROM ratings WHERE key = ?"
        rows = self.database.read(sql, key)
        return Rating._make(rows[0]) if rows else None

    def lowest_at(self, address: str) -> float | None:
        ((mu,),) = self.database.read("SELECT min(mu) FROM ratings WHERE address = ?", address)
        return None if mu is None else float(mu)

    def save(self, key: str, rating: Rating) -> None:
        sql = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)"
        self.database.write(sql, key, *rating)

    def meetings(self, key: str, day: int) -> dict[str, int]:
        """How many games against each opponent have counted on that day."""
        sql = "SELECT opponent, games FROM meetings WHERE key = ? AND day = ?"
        return dict(self.database.read(sql, key, day))

    def save_meetings(self, key: str, day: int, games: dict[str, int]) -> None:
        rows = [(key, opponent, day, count) for opponent, count in games.items()]
        self.database.write_many("INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?)", rows)

    def leaderboard(self, most: int) -> list[Leader]:
        """Ranked by the skill that a member very probably has, which luck alone seldom raises.

        Those without a place follow by experience, never by winnings, which terms can inflate.
        """
        rows = self.database.read(
            "SELECT name, CASE WHEN counted >= ?"
            " AND (SELECT count(*) FROM meetings WHERE key = members.key) >= ?"
            " THEN CAST(1000 + 40 * (mu - 3 * sigma) AS INTEGER) END AS rating,"
            " coalesce(games, 0) AS played, runs, net FROM members LEFT JOIN ratings USING (key)"
            " WHERE runs OR games"
            " ORDER BY rating IS NULL, rating DESC, played DESC, runs DESC, folded LIMIT ?",
            *(GAMES_FOR_A_PLACE, OPPONENTS_FOR_A_PLACE, most),
        )
        return list(map(Leader._make, rows))
