"""Each day's positions, and what someone's answers to them lost."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from thirteen_tui.store.database import Database

POSITIONS = 5
"""How many positions a day has."""

_FINISHED_ON_TIME = f"sum(on_time) = {POSITIONS}"


class Dailies:
    """The saved dailies: the positions, which everyone shares, and one owner's answers."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def positions(self, day: date) -> list[Any]:
        """A day's positions. There are none until someone has opened that day."""
        rows = self._database.read("SELECT positions FROM daily_positions WHERE day = ?", str(day))
        return json.loads(rows[0][0]) if rows else []

    def keep_positions(self, day: date, positions: Sequence[object]) -> None:
        """Save a day's positions, unless it has them already."""
        sql = "INSERT OR IGNORE INTO daily_positions VALUES (?, ?)"
        self._database.write(sql, str(day), json.dumps(positions))

    def losses(self, day: date) -> list[int]:
        sql = "SELECT lost FROM daily_answers WHERE owner = ? AND day = ? ORDER BY number"
        return [lost for (lost,) in self._database.read(sql, self._owner, str(day))]

    def note(self, day: date, number: int, lost: int, on_time: bool) -> None:
        """Save what an answer lost. Only the first try counts, even with two windows open."""
        sql = "INSERT OR IGNORE INTO daily_answers VALUES (?, ?, ?, ?, ?)"
        self._database.write(sql, self._owner, str(day), number, lost, on_time)

    def streak(self, today: date) -> int:
        """The days in a row that were finished on time. It stands until today has been missed."""
        sql = (
            f"SELECT day FROM daily_answers WHERE owner = ? GROUP BY day HAVING {_FINISHED_ON_TIME}"
        )
        rows = self._database.read(sql, self._owner)
        days_ago = {(today - date.fromisoformat(day)).days for (day,) in rows}
        latest = missed = 0 if 0 in days_ago else 1
        while missed in days_ago:
            missed += 1
        return missed - latest

    def members_scores(self, day: date) -> list[tuple[str, int]]:
        """The name and the loss of each who finished on time, best first. Empty at home."""
        sql = (
            "SELECT name, sum(lost) FROM daily_answers JOIN members ON key = owner"
            f" WHERE day = ? GROUP BY owner HAVING {_FINISHED_ON_TIME} ORDER BY sum(lost), folded"
        )
        return self._database.read(sql, str(day)) if self._owner else []
