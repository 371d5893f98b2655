"""What a visit leaves behind is freed."""

import asyncio
import time

import pytest

from tests.support.window import PATIENCE
from thirteen_tui import limits

CENSUS = """
import gc, signal
from textual.dom import DOMNode

def count(*_):
    gc.collect()
    alive = {type(each).__name__ for each in gc.get_objects() if issubclass(type(each), DOMNode)}
    print("alive", *alive, flush=True)

signal.signal(signal.SIGUSR1, count)
"""


@pytest.mark.posix
async def test_a_visit_that_has_ended_is_freed_but_its_quotas_are_kept(serve):
    server = await serve("--max-per-address", 20, prelude=CENSUS)

    async def alive():
        names = (await server.report("alive")).split()
        return [name for name in names if name.endswith(("App", "Screen"))]

    guest = await server.guest("Ann")
    await guest.expect("Play now")
    await guest.press("\r", "Table 1")
    await guest.press("s", "Language")
    assert await alive()
    for _ in range(limits.WRONG_CODES.burst):
        await server.run("export BBBBBB")
    guest.connection.abort()
    deadline = time.monotonic() + PATIENCE
    while left := await alive():
        assert time.monotonic() < deadline, left
        await asyncio.sleep(0.1)
    assert "too many tries" in (await server.run("export BBBBBB")).stderr
