"""Someone's score at the endgames."""

from typing import NamedTuple

from thirteen_tui.store.database import Database


class Score(NamedTuple):
    """A streak is a row of endgames solved with no miss between."""

    answered: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, solved: bool) -> "Score":
        streak = self.streak + 1 if solved else 0
        return Score(self.answered + 1, self.solved + solved, streak, max(streak, self.best_streak))


class Streaks:
    """The saved score of one owner, who is named as in `Preferences`."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database = database
        self._owner = owner

    def score(self) -> Score:
        sql = "SELECT answered, solved, streak, best_streak FROM endgames WHERE owner = ?"
        rows = self._database.read(sql, self._owner)
        return Score(*rows[0]) if rows else Score()

    def note(self, solved: bool) -> Score:
        with self._database.transaction():
            score = self.score().after(solved)
            sql = "INSERT OR REPLACE INTO endgames VALUES (?, ?, ?, ?, ?)"
            self._database.write(sql, self._owner, *score)
        return score
