"""What a visit leaves behind is freed."""

import asyncio
import time

import pytest

from tests.support.window import PATIENCE

CENSUS = """
import signal, weakref
from textual.dom import DOMNode
from thirteen_tui.serving import memory
memory._SPARE_OBJECTS, memory._SECONDS_BETWEEN_LOOKS = 0, 0.3
made, make = weakref.WeakSet(), DOMNode.__init__
DOMNode.__init__ = lambda self, *a, **k: made.add(self) or make(self, *a, **k)
names = lambda: sorted({type(each).__name__ for each in made})
signal.signal(signal.SIGUSR1, lambda *_: print('alive', *names(), flush=True))
"""


@pytest.mark.posix
async def test_a_visit_that_has_ended_is_freed(serve):
    server = await serve(prelude=CENSUS)

    async def alive():
        names = (await server.report("alive")).split()
        return [name for name in names if name.endswith(("App", "Screen"))]

    guest = await server.guest("Ann")
    await guest.expect("Play now")
    await guest.press("\r", "Table 1")
    await guest.press("s", "Language")
    assert await alive()
    guest.connection.abort()
    deadline = time.monotonic() + PATIENCE
    while left := await alive():
        assert time.monotonic() < deadline, left
        await asyncio.sleep(0.1)
