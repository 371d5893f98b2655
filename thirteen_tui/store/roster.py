"""A server's members: everyone whose name is kept. Each one's `key` is their identity."""

import time
from collections.abc import Callable

from thirteen_tui.engine.names import fold
from thirteen_tui.store.database import Database

_PAUSE_IN_PRUNING = 0.01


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

    def last_name_of(self, identity: str) -> str | None:
        """The name on someone's latest seat or request, which is all that is kept of a guest."""
        sql = "SELECT name FROM seats WHERE identity = ? ORDER BY rowid DESC LIMIT 1"
        asking = "SELECT name FROM requests WHERE identity = ?"
        rows = self.database.read(sql, identity) or self.database.read(asking, identity)
        return rows[0][0] if rows else None

    def keys_like(self, name: str, likeness: str) -> set[str]:
        """The members who have this name, or one that looks like it."""
        sql = "SELECT key FROM members WHERE folded = ? OR likeness = ?"
        return {key for (key,) in self.database.read(sql, fold(name), likeness)}

    def enrol(self, key: str, name: str, likeness: str) -> None:
        """Add a member, or change a member's name."""
        sql = (
            "INSERT INTO members (key, name, folded, likeness, seen) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE"
            " SET name = excluded.name, folded = excluded.folded, likeness = excluded.likeness"
        )
        self.database.write(sql, key, name, fold(name), likeness, time.time())

    def fill_likenesses(self, likeness: Callable[[str], str]) -> None:
        """Work out the likenesses that a migration left empty, since SQL cannot."""
        if rows := self.database.read("SELECT key, name FROM members WHERE likeness IS NULL"):
            self.database.write_many(
                "UPDATE members SET likeness = ? WHERE key = ?",
                [(likeness(name), key) for key, name in rows],
            )

    def forget_non_members(self) -> None:
        """Delete the profiles that guests left behind when a server died."""
        delete_profiles(self.database, "owner != '' AND owner NOT IN (SELECT key FROM members)")

    def prune(self, before: float) -> int:
        """Delete the tables closed, and visitors' own series last played, before then.

        Members who have not come since, and have no game and no place on the leaderboard, go too.
        It gives the number of games deleted.
        """
        games = self.database.read(
            "SELECT game FROM rooms WHERE evening IN"
            " (SELECT evening FROM rooms GROUP BY evening HAVING min(closed) AND max(visited) < ?1)"
            " UNION SELECT id FROM games WHERE first_game IN"
            " (SELECT first_game FROM games WHERE owner IN (SELECT key FROM members)"
            " GROUP BY 1 HAVING max(opened) < ?1)",
            before,
        )
        for (number,) in games:  # One at a time, so that a running server's tables get their turn.
            self.database.write("DELETE FROM games WHERE id = ?", number)
            time.sleep(_PAUSE_IN_PRUNING)
        unused = (
            "SELECT key FROM members WHERE seen < ? AND NOT runs AND key NOT IN (SELECT identity"
            " FROM seats UNION SELECT key FROM ratings UNION SELECT owner FROM games)"
        )
        with self.database.transaction():
            delete_profiles(self.database, f"owner IN ({unused})", before)
            self.database.write(f"DELETE FROM members WHERE key IN ({unused})", before)
        return len(games)


def profile_tables(database: Database) -> list[str]:
    """The tables that make up people's profiles: each with an `owner`, apart from shared rooms."""
    rows = database.read(
        "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS its"
        " WHERE tables.type = 'table' AND its.name = 'owner' AND tables.name != 'rooms'"
    )
    return [table for (table,) in rows]


def delete_profiles(database: Database, condition: str, *values: object) -> None:
    """Delete the profiles of the owners who meet an SQL condition."""
    for table in profile_tables(database):
        # It looks first, since a write must wait for the lock even with nothing to delete.
        if database.read(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1", *values):
            database.write(f"DELETE FROM {table} WHERE {condition}", *values)
