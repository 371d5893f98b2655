"""One club and its visitors, however they came, from the start to a shutdown in good order."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

from thirteen_tui.club.club import Club
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving.admission import AccessPolicy, Admission
from thirteen_tui.serving.connection import Connection
from thirteen_tui.serving.visits import Visits
from thirteen_tui.ui.common.textual_compat import leave_output_alone

SHUTTING_DOWN = N_("the server is shutting down; your table is saved")

_TEND_SECONDS = 0.5
_THREAD_TURN_SECONDS = 0.0005
"""How long a thread that works out a hint may keep the event loop waiting for the GIL."""
_NEW_OBJECTS = 20_000
"""How many objects may be made before the young ones are collected. Frames make many that last
only a moment, and at Python's own threshold those would bring on full collections far sooner."""


class Server:
    """The club, its visits and its limits, which the SSH and web listeners share."""

    def __init__(self, club: Club, access: AccessPolicy) -> None:
        leave_output_alone()
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        gc.freeze()  # The program itself is never garbage, so no collection need look through it.
        gc.set_threshold(_NEW_OBJECTS, 10, 10)
        self.club, self.access = club, access
        self.admission = Admission(access)
        self.visits = Visits(club, self.admission)
        self._tasks: set[asyncio.Task[None]] = set()
        self._tending = asyncio.create_task(self._tend())

    def spawn(self, work: Coroutine[Any, Any, None], connection: Connection) -> asyncio.Task[None]:
        """Start a task that is charged to a client's share of the core. A shutdown waits for it."""
        task = asyncio.create_task(work, context=connection.context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def shut_down(self) -> None:
        """End every visit and stop the tables. The listeners must already be closed."""
        self._end_connections()
        self.club.halt()
        while self.admission.connections:
            await asyncio.sleep(0.02)
            self._end_connections()  # One may have been accepted just before its listener closed.
        self._tending.cancel()
        await asyncio.gather(*self._tasks)

    def _end_connections(self) -> None:
        for connection in self.admission.connections:
            connection.end(Refusal(SHUTTING_DOWN))

    async def _tend(self) -> None:
        while True:
            await asyncio.sleep(_TEND_SECONDS)
            for connection in self.admission.connections:
                connection.tend()
