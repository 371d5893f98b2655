"""What a visit leaves behind is freed."""

import asyncio
import subprocess
import sys
import time

import pytest

from tests.support.window import PATIENCE
from thirteen_tui import limits

CENSUS = """
import signal, weakref
from textual.dom import DOMNode
from thirteen_tui.serving import memory
memory._SPARE_OBJECTS, memory._LOOKS_IN_A_ROUND = 0, 5
made, make = weakref.WeakSet(), DOMNode.__init__
DOMNode.__init__ = lambda self, *a, **k: made.add(self) or make(self, *a, **k)
names = lambda: sorted({type(each).__name__ for each in made})
signal.signal(signal.SIGUSR1, lambda *_: print('alive', *names(), flush=True))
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


CHURN = """
import asyncio, sys
from thirteen_tui.serving import memory
memory._SECONDS_BETWEEN_LOOKS, memory._LOOKS_IN_A_ROUND = 0, 1
collect, memory._collect_everything = memory._collect_everything, lambda: print("full") or collect()

async def churn(in_cycles):
    collector = asyncio.create_task(memory.collect_garbage(()))
    for _ in range(20):
        lists = [[] for _ in range(memory._MOST_RECENT)]
        for each in lists if in_cycles else ():
            each.append(each)
        await asyncio.sleep(0)
        del lists
        await asyncio.sleep(0)

asyncio.run(churn(sys.argv[1] == "True"))
"""


@pytest.mark.parametrize("in_cycles", [False, True])
def test_only_garbage_that_is_still_there_stops_the_tables_for_a_full_collection(in_cycles):
    printed = subprocess.check_output([sys.executable, "-c", CHURN, str(in_cycles)], text=True)
    assert ("full" in printed) == in_cycles


BESIDE_A_THREAD = """
import functools, gc, sys
from concurrent.futures import ThreadPoolExecutor
from thirteen_tui.serving import memory
memory._NEW_OBJECTS = 0
sys.setswitchinterval(1e-5)
remembered = functools.lru_cache(str)
remembered(1)
done = False

def build_tuples():
    while not done:
        tuple(n for n in range(50))

gc.freeze()
with ThreadPoolExecutor() as pool:
    building = pool.submit(build_tuples)
    for _ in range(int(sys.argv[2])):
        getattr(memory, sys.argv[1])()
    done = True
    building.result()
print(remembered.cache_info().currsize)
"""


@pytest.mark.parametrize(
    ("collect", "times", "cached"), [("_collect_recent", 2000, 1), ("_collect_everything", 20, 0)]
)
def test_a_collection_leaves_the_work_of_other_threads_alone(collect, times, cached):
    command = [sys.executable, "-c", BESIDE_A_THREAD, collect, str(times)]
    assert int(subprocess.check_output(command)) == cached
