"""Members' ratings, and the leaderboard that is read from them."""

from typing import NamedTuple

from thirteen_tui.store.database import Database

GAMES_FOR_A_PLACE = 5


class Rating(NamedTuple):
    """What is known of a member's skill."""

    mu: float
    sigma: float
    games: int
    """How many games the member has finished against other members."""
    counted: int
    """How many of the member's games have moved the rating."""


class Entrant(NamedTuple):
    """A member who was there when a game started, and what they won or lost in it."""

    key: str
    address: str
    net: int
    removed: bool


class Leader(NamedTuple):
    """A row of the leaderboard."""

    name: str
    rating: int | None
    """The member's rating as it is shown, or None until enough games have counted."""
    games: int
    runs: int
    net: int


class Ratings:
    """The saved ratings."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def entrants(self, number: int) -> list[Entrant]:
        rows = self.database.read(
            "SELECT key, address, seats.net, key IN (SELECT identity FROM removals WHERE game = ?1)"
            " FROM seats JOIN members ON key = identity"
            " WHERE game = ?1 AND rated AND seats.net IS NOT NULL ORDER BY seats.rowid",
            number,
        )
        return list(map(Entrant._make, rows))

    def of(self, key: str) -> Rating | None:
        sql = "SELECT mu, sigma, games, counted FROM ratings WHERE key = ?"
        rows = self.database.read(sql, key)
        return Rating._make(rows[0]) if rows else None

    def save(self, key: str, rating: Rating) -> None:
        self.database.write("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", key, *rating)

    def leaderboard(self, most: int) -> list[Leader]:
        """Members, ranked by the skill that they very probably have, which luck seldom raises.

        Those without a place follow by experience, never by winnings, which terms can inflate.
        """
        rows = self.database.read(
            "SELECT name, CASE WHEN counted >= ?"
            " THEN CAST(1000 + 40 * (mu - 3 * sigma) AS INTEGER) END AS rating,"
            " coalesce(games, 0) AS played, runs, net FROM members LEFT JOIN ratings USING (key)"
            " WHERE runs OR games"
            " ORDER BY rating IS NULL, rating DESC, played DESC, runs DESC, folded LIMIT ?",
            GAMES_FOR_A_PLACE,
            most,
        )
        return list(map(Leader._make, rows))
