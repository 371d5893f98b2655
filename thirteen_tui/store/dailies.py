"""Each day's positions, and what someone's answers to them lost."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from thirteen_tui.store.database import Database

POSITIONS = 5
"""How many positions a day has."""

_FINISHED_ON_TIME = f"sum(on_time) = {POSITIONS}"


class DailyAnswer(NamedTuple):
    """Someone's answer to one of a day's positions."""

    amount: int | None
    """The amount that was given.

    It is None if version 1.1 saved it, which kept only what it lost.
    """
    lost: int
    """How much chance the answer lost beside the best one, in whole percentage points."""
    on_time: bool


class Dailies:
    """The saved dailies: the positions, which everyone shares, and one owner's answers."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def positions(self, day: date) -> list[Any]:
        """Those of a day's positions that anyone has reached."""
        rows = self._database.read("SELECT positions FROM daily_positions WHERE day = ?", str(day))
        return json.loads(rows[0][0]) if rows else []

    def keep_positions(self, day: date, positions: Sequence[object]) -> None:
        """Save a day's first so many positions, unless it has as many already."""
        sql = (
            "INSERT INTO daily_positions VALUES (?1, ?2) ON CONFLICT (day) DO UPDATE"
            " SET positions = ?2 WHERE json_array_length(positions) < json_array_length(?2)"
        )
        self._database.write(sql, str(day), json.dumps(positions))

    def answers(self, day: date) -> list[DailyAnswer]:
        sql = (
            "SELECT amount, lost, on_time FROM daily_answers WHERE owner = ? AND day = ?"
            " ORDER BY number"
        )
        return [DailyAnswer(*row) for row in self._database.read(sql, self._owner, str(day))]

    def note(self, day: date, number: int, answer: DailyAnswer) -> None:
        """Save an answer. Only the first try counts, even with two windows open."""
        sql = (
            "INSERT OR IGNORE INTO daily_answers (owner, day, number, amount, lost, on_time)"
            " VALUES (?, ?, ?, ?, ?, ?)"
        )
        self._database.write(sql, self._owner, str(day), number, *answer)

    def latest(self, count: int) -> list[tuple[date, int]]:
        """The last so many days that were finished, newest first, and the points lost on each."""
        sql = (
            "SELECT day, sum(lost) FROM daily_answers WHERE owner = ?"
            f" GROUP BY day HAVING count(*) = {POSITIONS} ORDER BY day DESC LIMIT ?"
        )
        rows = self._database.read(sql, self._owner, count)
        return [(date.fromisoformat(day), lost) for day, lost in rows]

    def streaks(self, today: date) -> tuple[int, int]:
        """The days in a row that were finished on time: now, and at best.

        A streak stands until today has been missed.
        """
        sql = f"""
            SELECT count(*), max(day) >= date(?, '-1 day') FROM (
                SELECT day, julianday(day) - row_number() OVER (ORDER BY day) AS streak
                FROM daily_answers WHERE owner = ? GROUP BY day HAVING {_FINISHED_ON_TIME})
            GROUP BY streak ORDER BY streak
        """
        rows = self._database.read(sql, str(today), self._owner) or [(0, False)]
        latest, stands = rows[-1]
        return latest * stands, max(days for days, _stands in rows)

    def members_scores(self, day: date) -> list[tuple[str, int]]:
        """The name and the loss of each who finished on time, best first. Empty at home."""
        sql = (
            "SELECT name, sum(lost) FROM daily_answers JOIN members ON key = owner"
            f" WHERE day = ? GROUP BY owner HAVING {_FINISHED_ON_TIME} ORDER BY sum(lost), folded"
        )
        return self._database.read(sql, str(day)) if self._owner else []
