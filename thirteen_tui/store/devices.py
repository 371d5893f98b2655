"""The SSH keys and browsers by which each member comes, and making two members one."""

import secrets
import time

from thirteen_tui.store.dailies import POSITIONS
from thirteen_tui.store.database import Database
from thirteen_tui.store.roster import delete_profiles, profile_tables

_IDENTITY_COLUMNS = (
    "devices.member ratings.key rooms.owner seats.identity removals.identity requests.identity"
    " votes.identity mutes.listener mutes.speaker scores.identity"
).split()
"""Where a member's identity is stored, apart from the `owner` of each table of their profile."""

_BEFORE_MOVING = (
    # Counts are added up, and the better streak stands.
    "UPDATE members SET (runs, net) ="
    " (SELECT sum(runs), sum(net) FROM members WHERE key IN (?1, ?2)) WHERE key = ?2",
    "UPDATE endgames SET (answered, solved, streak, best_streak, form) ="
    " (SELECT sum(answered), sum(solved), max(streak), max(best_streak), max(form)"
    " FROM endgames WHERE owner IN (?1, ?2)) WHERE owner = ?2",
    "UPDATE careers SET (games, firsts, by_luck) ="
    " (SELECT sum(games), sum(firsts), sum(by_luck) FROM careers WHERE owner IN (?1, ?2))"
    " WHERE owner = ?2",
    # Of two ratings the better tried stands, so that a fresh key cannot wipe out a poor one.
    "UPDATE ratings SET games = (SELECT sum(games) FROM ratings WHERE key IN (?1, ?2))"
    " WHERE key IN (?1, ?2)",
    "DELETE FROM ratings WHERE key IN"
    " (SELECT key FROM ratings WHERE key IN (?1, ?2) ORDER BY counted DESC, key = ?1 LIMIT 1, 1)",
    # Of two tries at one daily, one stands whole: the one that counts for the streak, if either.
    "DELETE FROM daily_answers WHERE (owner, day) IN (SELECT owner, day FROM"
    " (SELECT owner, day, row_number() OVER"
    f" (PARTITION BY day ORDER BY sum(on_time) = {POSITIONS} DESC, count(*) DESC, owner = ?1) AS n"
    " FROM daily_answers WHERE owner IN (?1, ?2) GROUP BY owner, day) WHERE n > 1)",
    # Where both have wins in one series, they stay two players, so that no score changes.
    "UPDATE series SET winner = ?2 WHERE winner = ?1 AND NOT EXISTS"
    " (SELECT 1 FROM scores WHERE first_game = series.first_game AND identity = ?2)",
)
"""The SQL that combines what two members both have, before one's rows move to the other.

?1 is the member who goes, and ?2 the one who stays.
"""


class Devices:
    """Which member each key leads to. A key is an SSH key's fingerprint, or a browser's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def identity_of(self, key: str) -> str:
        """The identity of whoever comes with this key.

        A newcomer's is the key itself. But a member keeps that identity even after removing the
        key, which must then be given another.
        """
        if rows := self._database.read("SELECT member FROM devices WHERE key = ?", key):
            return str(rows[0][0])
        taken = self._database.read("SELECT 1 FROM members WHERE key = ?", key)
        return f"{key} {secrets.token_hex(8)}" if taken else key

    def of(self, member: str) -> dict[str, float]:
        """A member's keys, each with when it last came. The latest is first."""
        sql = "SELECT key, seen FROM devices WHERE member = ? ORDER BY seen DESC"
        return dict(self._database.read(sql, member))

    def note_visit(self, key: str, member: str) -> None:
        """Save that a member has just come by this key."""
        with self._database.transaction():
            sql = "INSERT OR REPLACE INTO devices VALUES (?, ?, ?)"
            self._database.write(sql, key, member, time.time())
            self._database.write("UPDATE members SET seen = ? WHERE key = ?", time.time(), member)

    def remove(self, key: str) -> None:
        self._database.write("DELETE FROM devices WHERE key = ?", key)

    def merge(self, goes: str, stays: str) -> None:
        """Give all that one member has to another, whose name and settings stand."""
        database = self._database
        owners = (f"{table}.owner" for table in profile_tables(database))
        with database.transaction():
            for sql in _BEFORE_MOVING:
                database.write(sql, goes, stays)
            for table, column in (each.split(".") for each in (*_IDENTITY_COLUMNS, *owners)):
                sql = f"UPDATE OR IGNORE {table} SET {column} = ?2 WHERE {column} = ?1"
                database.write(sql, goes, stays)
            delete_profiles(database, "owner = ?", goes)
            database.write("DELETE FROM members WHERE key = ?", goes)
