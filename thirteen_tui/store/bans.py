"""Who is kept out of a server."""

from time import time
from typing import NamedTuple

from thirteen_tui.engine.names import fold
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.store.database import Database
from thirteen_tui.store.roster import Roster


class Ban(NamedTuple):
    """One person's ban, by key, by address or by both."""

    name: str
    key: str | None
    address: str | None
    since: float


class Bans:
    """Read afresh at each login, so a ban made by another process holds at once."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Ban]:
        rows = self._database.read("SELECT name, key, address, since FROM bans ORDER BY since")
        return list(map(Ban._make, rows))

    def add(self, ban: Ban) -> None:
        if ban[:3] not in (each[:3] for each in self.all()):
            self._database.write("INSERT INTO bans VALUES (?, ?, ?, ?)", *ban)

    def add_member(self, name: str) -> Ban:
        """Ban someone who is not here, by the key that is known for their name."""
        if not (key := Roster(self._database).key_of(name)):
            raise Refusal(N_("nobody called {name} is known here"), name=quote(name))
        self.add(ban := Ban(name, key, None, time()))
        return ban

    def lift(self, name: str) -> list[Ban]:
        """Remove and give every ban with this name, key or address."""
        lifted = [ban for ban in self.all() if fold(ban.name) == fold(name) or name in ban[1:3]]
        self._database.write_many(
            "DELETE FROM bans WHERE name = ? AND key IS ? AND address IS ?",
            [ban[:3] for ban in lifted],
        )
        return lifted

    def keeps_out(self, key: str | None, address: str) -> bool:
        """An address may be a whole household's, so its ban spares those who are members."""
        return bool(
            self._database.read(
                "SELECT 1 FROM bans WHERE key = ?1"
                " OR (address = ?2 AND NOT EXISTS (SELECT 1 FROM members WHERE key = ?1))",
                key,
                address,
            )
        )
