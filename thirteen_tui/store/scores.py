"""The saved score of each series. Every screen, at home or on a server, reads this one."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from thirteen_tui.engine.game import NOBODY
from thirteen_tui.engine.names import numbered
from thirteen_tui.engine.score import Score
from thirteen_tui.store.database import Database

_ITS_SERIES = (
    "(SELECT CASE WHEN games.wins OR evening IS NULL THEN first_game ELSE evening END"
    " FROM games LEFT JOIN rooms ON game = id WHERE id = ?1)"
)
"""The series that game ?1 counts in. A shared table that plays none counts all its games as one."""


class SavedScore(NamedTuple):
    """A series' score, kept by identity. A bot, or anyone at home, has their name for one."""

    score: Score
    names: Mapping[str, str] = NOBODY
    """The name under which each identity last won."""
    hinted: bool = False
    """Whether a hint has been given in any of its games."""

    def by_name(self, seated: Mapping[str, str] = NOBODY) -> Score:
        """The score to show beside a game, given the name that each identity has in that game.

        Someone who has gone keeps their last name, with a number if another player now has it.
        """
        names = dict(seated)
        for identity, last in self.names.items():
            if identity not in names:
                variants = (numbered(last, number) for number in count(1))
                names[identity] = next(name for name in variants if name not in names.values())
        won = {names[identity]: wins for identity, wins in self.score.won.items()}
        return self.score._replace(won=won, winner=self.score.winner and names[self.score.winner])


class Scores:
    """Keeps each series' running total, so that a long one costs no more than a short one.

    Each method takes the number of any game of the series.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, number: int) -> SavedScore:
        rows = self._database.read(
            "SELECT wins, games, winner, hinted, identity, name, won FROM games"
            f" JOIN series ON series.first_game = {_ITS_SERIES} LEFT JOIN scores"
            " ON scores.first_game = series.first_game WHERE id = ?1 ORDER BY won DESC",
            number,
        )
        if not rows:  # It has been deleted.
            return SavedScore(Score())
        wins, games, winner, hinted = rows[0][:4]
        won = {identity: total for *_, identity, _name, total in rows if identity}
        names = {identity: name for *_, identity, name, _total in rows if identity}
        return SavedScore(Score(wins, won, games, winner), names, bool(hinted))

    def count_game(self, number: int, firsts: Iterable[str]) -> None:
        """Add a game that has just ended, given the names of those who came first in it."""
        sql = "SELECT name, identity FROM seats WHERE game = ? ORDER BY given_up DESC, rowid"
        identities = dict(self._database.read(sql, number))
        removed = self._database.read("SELECT identity FROM removals WHERE game = ?", number)
        names = {identities.get(name, name): name for name in firsts}
        before = self.read(number).score
        score = before.won_by(identity for identity in names if (identity,) not in removed)
        sql = f"UPDATE series SET games = ?2, winner = ?3 WHERE first_game = {_ITS_SERIES}"
        self._database.write(sql, number, score.games, score.winner)
        self._database.write_many(
            "INSERT OR REPLACE INTO scores"
            f" SELECT first_game, ?2, ?3, ?4 FROM series WHERE first_game = {_ITS_SERIES}",
            [(number, who, names[who], score.won[who]) for who in names if who in score.won],
        )

    def strike_out(self, number: int, identity: str) -> None:
        """Take away someone's wins, unless the series is over, when its score is final."""
        self._database.write(
            "DELETE FROM scores WHERE identity = ?2 AND first_game IN"
            f" (SELECT first_game FROM series WHERE first_game = {_ITS_SERIES} AND winner IS NULL)",
            number,
            identity,
        )

    def mark_hinted(self, number: int) -> None:
        sql = f"UPDATE series SET hinted = 1 WHERE first_game = {_ITS_SERIES}"
        self._database.write(sql, number)
