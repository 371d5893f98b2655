"""Who is here, each with an app of their own."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import time
from typing import NamedTuple, TypeAlias

from thirteen_tui.club.club import Club
from thirteen_tui.club.session import Session
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, language_of, translator
from thirteen_tui.serving.admission import Admission, source_of
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.terminal import RemoteTerminal
from thirteen_tui.store.bans import Bans
from thirteen_tui.ui.app import ThirteenApp

BANNED = N_("you are banned from this server")
ELSEWHERE = N_("you have connected from somewhere else")

_RECENT = 1000

log = logging.getLogger(__name__)

Front: TypeAlias = Callable[[Session], Awaitable[None]]
"""Serves a visitor in place of the full-screen app. It is cancelled if they hang up."""


class Caller(NamedTuple):
    """Someone who has logged in, and what they ask for."""

    way: str
    """How the caller has come in: "ssh" or "web"."""
    name: str
    key: str | None
    code: str | None = None
    """The table to go straight to."""
    only_table: str | None = None
    """The one table that a browser may use, on a private server."""


class Farewell(NamedTuple):
    """What to tell a visitor at the end, in their own language."""

    line: str = ""
    failed: bool = False


class Trace(NamedTuple):
    """What a ban needs to know of a visit, which is remembered for a while after it."""

    name: str
    identity: str
    key: str | None
    address: str | None
    """The address that the visitor came from, or None if it may be a proxy's."""


@dataclass(eq=False)
class Visit:
    """One person's stay on the server, from login until their app or plain front ends."""

    session: Session
    way: str
    terminal: RemoteTerminal
    since: float = field(default_factory=time)

    @property
    def address(self) -> str:
        return self.terminal.connection.address

    @property
    def trace(self) -> Trace:
        address = None if self.terminal.connection.proxied else self.address
        return Trace(self.session.name, self.session.identity, self.session.key, address)


def farewell_for(error: Exception, address: str, _: Translator) -> Farewell:
    """What to tell a visitor whose visit has failed. A crash is logged, and not described."""
    if not isinstance(error, Refusal):
        log.error("%s: crashed", address, exc_info=error)
        error = Refusal(N_("sorry, something went wrong; the table is safe"))
    return Farewell(plain(_.explain(Session.for_visitor(error))), failed=True)


class Visits:
    """Runs each visitor's app, and remembers who has been here lately."""

    def __init__(self, club: Club, admission: Admission) -> None:
        self.club = club
        self.bans = Bans(club.database)
        self.current: list[Visit] = []
        self.recent: deque[Trace] = deque(maxlen=_RECENT)
        """The traces of the latest visits that have ended, so that leaving escapes no ban."""
        self._admission = admission

    def check_ban(self, key: str | None, address: str) -> None:
        if self.bans.keeps_out(key, source_of(address)):
            warn(address, "refused: banned")
            raise Refusal(BANNED)

    def terminal_of(self, key: str | None) -> RemoteTerminal | None:
        """The terminal of the visit that this key has under way."""
        for visit in self.current:
            if key and visit.session.key == key and not visit.terminal.hung_up.is_set():
                return visit.terminal
        return None

    async def run(
        self,
        caller: Caller,
        connection: Connection,
        terminal: RemoteTerminal,
        front: Front | None = None,
    ) -> Farewell:
        """Run a whole visit. If it fails, the terminal is restored and the farewell says why."""
        _ = translator(language_of(terminal.environ))
        connection.on_end, connection.on_room = terminal.hung_up.set, terminal.flush
        try:
            self.check_ban(caller.key, connection.address)
            parting = None
            if not (terminal.hung_up.is_set() or connection.farewell):
                _, parting = await self._play(caller, terminal, front)
            ended = terminal.connection.farewell
            reasons = filter(None, (ended, parting))
            return Farewell(plain("; ".join(map(_.explain, reasons))), bool(ended))
        except Exception as error:
            return farewell_for(error, connection.address, _)

    async def _play(
        self, caller: Caller, terminal: RemoteTerminal, front: Front | None
    ) -> tuple[Translator, Refusal | None]:
        """Run the visitor's front. Gives their language, and how a guest can come back."""
        with self._visiting(caller, terminal) as session:
            parting = None

            def end() -> None:
                nonlocal parting
                parting = session.parting()  # A shutdown is about to clear the tables.
                terminal.hung_up.set()

            terminal.connection.on_end = end
            if front:
                await _run_front(front(session), terminal)
                _ = translator(language_of(terminal.environ))
            else:
                app = ThirteenApp(session.profile, terminal, session=session, code=caller.code)
                await _run_app(app, terminal)
                _ = app.translator
        return _, parting or session.parting()

    @contextmanager
    def _visiting(self, caller: Caller, terminal: RemoteTerminal) -> Iterator[Session]:
        address = terminal.connection.address
        quota = self._admission.counted_as(address)
        session = Session(self.club, caller.name, caller.key, quota, caller.only_table)
        session.dismiss = terminal.end
        for other in self.current:  # A person has one visit, whichever device they come by.
            if other.session.identity == session.identity:
                other.terminal.end(Refusal(ELSEWHERE))
        self.current.append(visit := Visit(session, caller.way, terminal))
        key = caller.key or "guest"
        log.info("%s: %s comes in by %s (%s)", address, session.name, caller.way, key)
        try:
            yield session
        finally:
            log.info("%s: %s leaves", visit.address, session.name)
            self.current.remove(visit)
            self.recent.append(visit.trace)
            session.close()


async def _run_app(app: ThirteenApp, terminal: RemoteTerminal) -> None:
    with _on_hang_up(terminal, app.exit):
        await app.run_async()
    if app.crash:
        raise app.crash


async def _run_front(front: Awaitable[None], terminal: RemoteTerminal) -> None:
    task = asyncio.ensure_future(front)
    with _on_hang_up(terminal, task.cancel):
        await asyncio.wait([task])
    if not task.cancelled():
        task.result()


@contextmanager
def _on_hang_up(terminal: RemoteTerminal, stop: Callable[[], object]) -> Iterator[None]:
    async def watch() -> None:
        await terminal.hung_up.wait()
        stop()

    watcher = asyncio.create_task(watch())
    try:
        yield
    finally:
        watcher.cancel()
