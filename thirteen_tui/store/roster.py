"""A server's members: everyone whose name is kept for a key."""

import time
from collections.abc import Callable

from thirteen_tui.engine.names import fold
from thirteen_tui.store.database import Database


class Roster:
    """The list of members."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def name_of(self, key: str) -> str | None:
        rows = self.database.read("SELECT name FROM members WHERE key = ?", key)
        return rows[0][0] if rows else None

    def key_of(self, name: str) -> str | None:
        rows = self.database.read("SELECT key FROM members WHERE folded = ?", fold(name))
        return rows[0][0] if rows else None

    def is_known(self, name: str) -> bool:
        return self.key_of(name) is not None

    def keys_like(self, name: str, likeness: str) -> set[str]:
        """The members who have this name, or one that looks like it."""
        sql = "SELECT key FROM members WHERE folded = ? OR likeness = ?"
        return {key for (key,) in self.database.read(sql, fold(name), likeness)}

    def enrol(self, key: str, name: str, likeness: str) -> None:
        """Add a member, or change a member's name."""
        self.database.write(
            "INSERT INTO members (key, name, folded, likeness, seen) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE"
            " SET name = excluded.name, folded = excluded.folded, likeness = excluded.likeness",
            *(key, name, fold(name), likeness, time.time()),
        )

    def mark_seen(self, key: str) -> None:
        self.database.write("UPDATE members SET seen = ? WHERE key = ?", time.time(), key)

    def fill_likenesses(self, likeness: Callable[[str], str]) -> None:
        """For members enrolled before likenesses were kept, since SQL cannot work them out."""
        if rows := self.database.read("SELECT key, name FROM members WHERE likeness IS NULL"):
            self.database.write_many(
                "UPDATE members SET likeness = ? WHERE key = ?",
                [(likeness(name), key) for key, name in rows],
            )

    def prune(self, before: float) -> int:
        """Delete the games of tables that closed before then, and say how many there were.

        Members who have not come since, and have nothing on the leaderboard, go too.
        """
        games = self.database.read(
            "SELECT game FROM rooms WHERE evening IN"
            " (SELECT evening FROM rooms GROUP BY evening HAVING min(closed) AND max(visited) < ?)",
            before,
        )
        for (number,) in games:  # One at a time, so that a running server is never kept waiting.
            self.database.write("DELETE FROM games WHERE id = ?", number)
        unused = (
            "SELECT key FROM members WHERE seen < ? AND NOT runs"
            " AND key NOT IN (SELECT identity FROM seats UNION SELECT key FROM ratings)"
        )
        with self.database.transaction():
            self.database.write(f"DELETE FROM settings WHERE owner IN ({unused})", before)
            self.database.write(f"DELETE FROM members WHERE key IN ({unused})", before)
        return len(games)
