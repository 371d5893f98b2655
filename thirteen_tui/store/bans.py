"""Who is kept out of a server."""

from time import time
from typing import NamedTuple

from thirteen_tui.engine.names import fold
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.store.database import Database
from thirteen_tui.store.devices import Devices
from thirteen_tui.store.roster import Roster


class Ban(NamedTuple):
    """A ban on one of a person's keys, on their address, or on both."""

    name: str
    key: str | None
    address: str | None
    since: float


class Bans:
    """The saved bans. They are read at each login, so one made by another process holds at once."""

    def __init__(self, database: Database) -> None:
        self._database, self._devices = database, Devices(database)

    def all(self) -> list[Ban]:
        rows = self._database.read("SELECT name, key, address, since FROM bans ORDER BY since")
        return list(map(Ban._make, rows))

    def add(self, ban: Ban, identity: str) -> None:
        """Keep someone out, with a ban for each of their devices."""
        others = self._devices.of(identity).keys() - {ban.key}
        bans = [ban, *(ban._replace(key=key, address=None) for key in others)]
        known = {each[:3] for each in self.all()}
        rows = [each for each in bans if each[:3] not in known]
        self._database.write_many("INSERT INTO bans VALUES (?, ?, ?, ?)", rows)

    def add_member(self, name: str) -> Ban:
        """Ban someone who is not here, by the devices that are known for their name."""
        if not (identity := Roster(self._database).key_of(name)):
            raise Refusal(N_("nobody called {name} is known here"), name=quote(name))
        self.add(ban := Ban(name, next(iter(self._devices.of(identity))), None, time()), identity)
        return ban

    def lift(self, name: str) -> list[Ban]:
        """Remove and give every ban with this name, key or address, and those made with it."""
        bans = self.all()
        named = {(b.name, b.since) for b in bans if fold(b.name) == fold(name) or name in b[1:3]}
        lifted = [ban for ban in bans if (ban.name, ban.since) in named]
        self._database.write_many("DELETE FROM bans WHERE name = ? AND since = ?", list(named))
        return lifted

    def keeps_out(self, key: str | None, address: str) -> bool:
        """Whether a ban bars someone who comes with this key from this address.

        An address may be a whole household's, so its ban spares those who are members.
        """
        return bool(
            self._database.read(
                "SELECT 1 FROM bans WHERE key = ?1"
                " OR (address = ?2 AND NOT EXISTS (SELECT 1 FROM devices WHERE key = ?1))",
                key,
                address,
            )
        )
