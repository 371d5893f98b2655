"""Who is here, each with an app of their own."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, field
from time import time
from typing import NamedTuple

from thirteen_tui.club.club import Club
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, language_of, translator
from thirteen_tui.serving.admission import Admission, source_of
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.terminal import RemoteTerminal
from thirteen_tui.store.bans import Bans
from thirteen_tui.ui.visitor_app import VisitorApp, for_visitors

BANNED = N_("you are banned from this server")
WEB_KEY = "web:"
"""Begins the key of a browser, which is a hash of its token."""

_RECENT = 1000

log = logging.getLogger(__name__)


class Caller(NamedTuple):
    """Someone who has logged in, and what they ask for."""

    way: str
    name: str
    key: str | None
    code: str | None = None
    """The table to go straight to."""
    only_table: str | None = None


class Farewell(NamedTuple):
    """What to tell a visitor at the end, in their own language."""

    line: str = ""
    failed: bool = False


@dataclass(eq=False)
class Visit:
    """One person's time on the server."""

    visitor: Visitor
    way: str
    address: str
    since: float = field(default_factory=time)


def farewell_for(error: Exception, address: str, _: Translator) -> Farewell:
    if not isinstance(error, Refusal):
        # The traceback is for the log alone: a client must learn nothing from a crash.
        log.error("%s: crashed", address, exc_info=error)
        error = Refusal(N_("sorry, something went wrong; the table is safe"))
    return Farewell(plain(_.explain(for_visitors(error))), failed=True)


class Visits:
    """Runs each visitor's app, and remembers who has been here lately."""

    def __init__(self, club: Club, admission: Admission) -> None:
        self.club = club
        self.bans = Bans(club.roster.database)
        self.current: dict[Visit, Connection] = {}
        self.recent: deque[Visit] = deque(maxlen=_RECENT)
        """Those who have left, so that leaving is no way to escape a ban."""
        self._admission = admission

    def check_ban(self, key: str | None, address: str) -> None:
        if self.bans.keeps_out(key, source_of(address)):
            warn(address, "refused: banned")
            raise Refusal(BANNED)

    async def run(
        self, caller: Caller, connection: Connection, terminal: RemoteTerminal
    ) -> Farewell:
        """A whole visit. Whatever goes wrong, the terminal is restored and the farewell says so."""
        _ = translator(language_of(terminal.environ))
        connection.on_end, connection.on_room = terminal.hung_up.set, terminal.flush
        try:
            self.check_ban(caller.key, connection.address)
            parting = None
            if not (terminal.hung_up.is_set() or connection.farewell):
                _, parting = await self._play(caller, connection, terminal)
            reasons = filter(None, (connection.farewell, parting))
            return Farewell(plain("; ".join(map(_.explain, reasons))), bool(connection.farewell))
        except Exception as error:
            return farewell_for(error, connection.address, _)

    async def _play(
        self, caller: Caller, connection: Connection, terminal: RemoteTerminal
    ) -> tuple[Translator, Refusal | None]:
        """Gives the language last chosen, and what a guest must know in order to come back."""
        address = connection.address
        quota = self._admission.counted_as(address)
        visitor = self.club.admit(caller.name, caller.key, quota, caller.only_table)
        visitor.dismiss = connection.end
        for other, its_connection in self.current.items():
            if caller.key and other.visitor.key == caller.key:
                its_connection.end(Refusal(N_("you have connected from somewhere else")))
        visit = Visit(visitor, caller.way, address)
        self.current[visit] = connection
        try:
            app = VisitorApp(terminal, self.club, visitor, caller.code)
            key = caller.key or "guest"
            log.info("%s: %s comes in by %s (%s)", address, visitor.name, caller.way, key)
            parting = None

            def end() -> None:
                nonlocal parting
                parting = app.parting  # Now, since a shutdown is about to clear the tables.
                terminal.hung_up.set()

            connection.on_end = end
            await _run_until(app, terminal.hung_up)
        finally:
            log.info("%s: %s leaves", address, visitor.name)
            del self.current[visit]
            self.recent.append(Visit(Visitor(visitor.name, visitor.key), caller.way, address))
            self.club.release(visitor)
        if app.crash:
            raise app.crash
        return app.translator, parting or app.parting


async def _run_until(app: VisitorApp, stop: asyncio.Event) -> None:
    async def exit_on_stop() -> None:
        await stop.wait()
        app.exit()

    watcher = asyncio.create_task(exit_on_stop())
    try:
        await app.run_async()
    finally:
        watcher.cancel()
