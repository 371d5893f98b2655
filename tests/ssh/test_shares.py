"""Work and memory: each visitor pays for their own, and what has closed is freed."""

import asyncio
import threading
import time
from contextvars import Context

import pytest

from tests.support.apps import until
from tests.support.window import PATIENCE
from thirteen_tui.analysis.background import think
from thirteen_tui.serving import shares
from thirteen_tui.serving.frame_queue import frame_queue
from thirteen_tui.serving.loop import FairLoop
from thirteen_tui.serving.shares import Pool, Share, current_share, within_share


class Clocks:
    """The wall clock and the CPU's, moved by the test."""

    wall = cpu = 0.0

    def work(self, seconds):
        self.wall, self.cpu = self.wall + seconds, self.cpu + seconds


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr(shares, "monotonic", lambda: clocks.wall)
    monkeypatch.setattr(shares, "thread_time", lambda: clocks.cpu)
    return clocks


@pytest.mark.parametrize(("greedy", "part"), [(1, 0.11), (10, 0.20)])
def test_the_greedy_get_their_shares_and_a_player_never_waits(clocks, greedy, part):
    pool = Pool()
    others, player = [Share(pool) for _ in range(greedy)], Share(pool)
    for _ in range(20_000):
        clocks.wall += 0.05
        for share in others:
            if not share.wait_for_input():
                share.run(clocks.work, 0.1)
        assert player.wait_for_input() == player.wait_for_frame() == 0
        player.run(clocks.work, 0.0001)
    assert clocks.cpu / clocks.wall == pytest.approx(part, abs=0.01)


def test_tasks_timers_and_frames_are_charged_to_their_own_visitor(clocks):
    mine, theirs = Share(Pool()), Share(Pool())

    async def visit():
        clocks.cpu += 0.01
        asyncio.get_running_loop().call_later(0, setattr, clocks, "cpu", 0.03)
        await asyncio.sleep(0.01)
        frame_queue().add_at(0, lambda: setattr(clocks, "cpu", 0.07), theirs)
        await asyncio.sleep(0.01)

    full = mine.left
    run_as((mine, visit()))
    assert (full - mine.left, full - theirs.left) == pytest.approx((0.03, 0.04))


def run_as(*visits):
    """Run each coroutine at the expense of the share that is paired with it."""

    async def main():
        async with asyncio.TaskGroup() as tasks:
            for share, visit in visits:
                (context := Context()).run(current_share.set, share)
                tasks.create_task(visit, context=context)

    with asyncio.Runner(loop_factory=FairLoop) as runner:
        runner.run(main())


def test_whoever_has_used_least_goes_first():
    greedy, modest, order = Share(Pool()), Share(Pool()), []
    greedy.left = -1

    async def visit(name):
        for _ in range(3):
            order.append(name)
            await asyncio.sleep(0)

    run_as((greedy, visit("greedy")), (modest, visit("modest")))
    assert order == ["modest"] * 3 + ["greedy"] * 3


def test_thinking_in_a_thread_is_charged_too(monkeypatch):
    spent, share = threading.local(), Share(Pool())
    monkeypatch.setattr(shares, "thread_time", lambda: getattr(spent, "seconds", 0))
    run_as((share, think(setattr, spent, "seconds", 5)))
    assert share.left < -4


async def test_keys_and_frames_wait_for_a_debt_to_be_paid(clocks):
    share, done = Share(Pool()), []
    share.left = -10
    current_share.set(share)
    key = asyncio.create_task(within_share())
    frame_queue().add_at(0, lambda: done.append("late"), share)
    frame_queue().add_at(asyncio.get_running_loop().time() + 0.3, lambda: done.append("own"), None)
    await until(lambda: done)
    assert (done, key.done()) == (["own"], False)
    clocks.wall += 2000
    await until(lambda: key.done() and "late" in done)


async def test_a_guest_who_has_spent_their_share_waits_and_others_do_not(serve):
    costly = (
        "from thirteen_tui.ui.common.app import ThirteenApp\n"
        "from thirteen_tui.serving.shares import current_share\n"
        "def spend(app): current_share.get().left = -1e6; app.bell()\n"
        "ThirteenApp.action_redraw, redraw = spend, ThirteenApp.action_redraw\n"
        "ThirteenApp.on_resize = lambda app: app.screen_stack and redraw(app)\n"
    )
    server = await serve(prelude=costly)
    greedy, other = await server.guest("Ann"), await server.guest("Bea")
    for guest in (greedy, other):
        await guest.expect("Play now")
    greedy.send("\x0c\r")
    await until(lambda: greedy.raw.endswith(b"\a"))
    await other.press("\r", "Table 1")
    assert "Play now" in greedy.text
    assert "Ann" not in other.text


@pytest.mark.posix
@pytest.mark.parametrize(
    "collector",
    [
        "m._LONGEST_COLLECTION = m._ROUNDS_BETWEEN_COUNTS = 999; m._NEW_OBJECTS = -1",
        "m._LONGEST_COLLECTION = m._NEW_OBJECTS = -1; m._ROUNDS_BETWEEN_COUNTS = 2",
    ],
    ids=["while recent", "once frozen"],
)
async def test_a_visit_that_has_ended_is_freed(serve, collector):
    census = (
        "import signal, weakref\n"
        "from textual.dom import DOMNode\n"
        f"from thirteen_tui.serving import memory as m; {collector}\n"
        "made, make = weakref.WeakSet(), DOMNode.__init__\n"
        "DOMNode.__init__ = lambda self, *a, **k: made.add(self) or make(self, *a, **k)\n"
        "names = lambda: sorted({type(each).__name__ for each in made})\n"
        "signal.signal(signal.SIGUSR1, lambda *_: print('alive', *names(), flush=True))\n"
    )
    server = await serve(prelude=census)

    async def alive():
        return (await server.report("alive")).split()

    guest = await server.guest("Ann")
    await guest.expect("Play now")
    await guest.press("\r", "Table 1")
    await guest.press("s", "Language")
    assert "VisitorApp" in await alive()
    guest.connection.abort()
    deadline = time.monotonic() + PATIENCE
    while left := [name for name in await alive() if name.endswith(("App", "Screen"))]:
        assert time.monotonic() < deadline, left
        await asyncio.sleep(0.1)
