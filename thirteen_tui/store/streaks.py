"""Someone's score at the endgames."""

from typing import NamedTuple

from thirteen_tui.store.database import Database

LEVELS = 6
_BEST_FORM = 2 * LEVELS - 1


class EndgameScore(NamedTuple):
    """The endgames that someone has answered. A streak is a row solved with no miss between."""

    answered: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0
    form: int = 0
    """A running count that sets the level of difficulty.

    It goes up one for an endgame solved and down two for a miss, so that two in three get solved.
    """

    @property
    def level(self) -> int:
        """The level of difficulty, counted from 0."""
        return self.form // 2

    def after(self, solved: bool) -> "EndgameScore":
        streak = self.streak + 1 if solved else 0
        form = min(self.form + 1, _BEST_FORM) if solved else max(self.form - 2, 0)
        best_streak = max(streak, self.best_streak)
        return EndgameScore(self.answered + 1, self.solved + solved, streak, best_streak, form)


class Streaks:
    """The saved score of one owner, who is named as in `Preferences`."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database = database
        self._owner = owner

    def score(self) -> EndgameScore:
        sql = "SELECT answered, solved, streak, best_streak, form FROM endgames WHERE owner = ?"
        rows = self._database.read(sql, self._owner)
        return EndgameScore(*rows[0]) if rows else EndgameScore()

    def note(self, solved: bool) -> EndgameScore:
        with self._database.transaction():
            score = self.score().after(solved)
            sql = "INSERT OR REPLACE INTO endgames VALUES (?, ?, ?, ?, ?, ?)"
            self._database.write(sql, self._owner, *score)
        return score
