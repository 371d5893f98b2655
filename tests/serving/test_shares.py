"""Turns at the core: a share binds only while others are waiting."""

import asyncio
import threading

import pytest

from thirteen_tui import limits, token_bucket
from thirteen_tui.analysis.background import think
from thirteen_tui.serving import loop, shares
from thirteen_tui.serving.shares import Share


class Clocks:
    """The wall clock and each thread's CPU time, which move only when a test does work."""

    def __init__(self):
        self.wall, self._thread = 0.0, threading.local()

    def cpu(self):
        return getattr(self._thread, "seconds", 0.0)

    def work(self, seconds):
        self.wall += seconds
        self._thread.seconds = self.cpu() + seconds


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr(token_bucket, "monotonic", lambda: clocks.wall)
    monkeypatch.setattr(loop, "perf_counter", lambda: clocks.wall)
    monkeypatch.setattr(shares, "thread_time", clocks.cpu)
    return clocks


def run_as(*visits):
    """Run each coroutine at the expense of the share that is paired with it."""

    async def main():
        async with asyncio.TaskGroup() as tasks:
            for share, visit in visits:
                tasks.create_task(visit, context=share.keys.context())

    with asyncio.Runner(loop_factory=loop.FairLoop) as runner:
        runner.run(main())


async def toil(clocks, done, name, until, step=0.01):
    while clocks.wall < until:
        clocks.work(step)
        done.append(name)
        await asyncio.sleep(0)


def test_on_a_quiet_server_one_visitor_has_the_whole_core_and_owes_almost_nothing(clocks):
    share, done = Share(), []
    run_as((share, toil(clocks, done, "review", until=60)))
    assert len(done) == pytest.approx(6000, abs=1)
    assert share.keys.left >= -0.01


def test_on_a_busy_server_the_greedy_get_their_share_and_players_get_the_rest(clocks):
    done = []

    async def player(share):
        while clocks.wall < 60:
            drawn = asyncio.Event()
            share.draw_at(0, lambda drawn=drawn: (clocks.work(0.002), drawn.set()))
            await drawn.wait()

    greedy = [(Share(), toil(clocks, done, name, until=60)) for name in range(3)]
    run_as(*greedy, *((share, player(share)) for share in [Share() for _ in range(100)]))
    allowed = limits.CORE_SECONDS.burst + 60 * limits.CORE_SECONDS.each_second
    assert [done.count(name) * 0.01 for name in range(3)] == pytest.approx([allowed] * 3, abs=0.05)


def test_the_overdrawn_take_turns_at_what_is_left(clocks):
    done = []
    run_as(*((Share(), toil(clocks, done, name, until=30)) for name in "abc"))
    assert [done.count(name) for name in "abc"] == pytest.approx([1000] * 3, rel=0.05)


def test_a_key_goes_before_the_greedy_and_before_frames(clocks):
    greedy, watcher, player, done = Share(), Share(), Share(), []
    greedy.keys.borrow(10)

    def draw():
        clocks.work(0.01)
        done.append("frame")

    async def crowd_and_key():
        def first_frame():
            draw()
            asyncio.get_running_loop().call_soon(done.append, "key", context=player.keys.context())

        for frame in (first_frame, draw, draw):
            asyncio.get_running_loop().call_soon(frame, context=watcher.frames.context())
        clocks.work(0.01)
        await asyncio.sleep(0)
        done.append("greedy")

    run_as((greedy, crowd_and_key()))
    assert done == ["frame", "key", "frame", "frame", "greedy"]


def test_thinking_in_a_thread_is_charged_but_not_to_the_keys(clocks):
    share = Share()
    run_as((share, think(clocks.work, 5)))
    assert share.thinking.left == limits.CORE_SECONDS.burst - 5
    assert share.keys.left == limits.CORE_SECONDS.burst
