"""The settings that someone has chosen."""

from collections.abc import Mapping

from thirteen_tui.store.database import Database


class Preferences:
    """The saved settings of the player at home, or of one visitor to a server."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database = database
        self._owner = owner

    def load(self) -> dict[str, str]:
        sql = "SELECT name, value FROM settings WHERE owner = ? AND typeof(value) = 'text'"
        return dict(self._database.read(sql, self._owner))

    def save(self, changes: Mapping[str, str]) -> None:
        rows = [(self._owner, name, value) for name, value in changes.items()]
        self._database.write_many("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", rows)
