"""The server's event loop, in which visitors take turns at the core.

Opening a screen is hundreds of callbacks, and a step of a game is a frame for every player. asyncio
would run them all before it next looked for keys. Here they wait in lanes, and each round runs
only a few. Nothing waits while the core is idle. When it is too busy, frames are late and dropped.
"""

import asyncio
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import Context
from functools import partial
from time import perf_counter
from typing import TypeVar, TypeVarTuple

from thirteen_tui.serving.shares import Lane, current_lane

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_TURN_SECONDS = 0.004

if sys.platform == "win32":
    _PlatformLoop = asyncio.ProactorEventLoop
else:
    _PlatformLoop = asyncio.SelectorEventLoop


class FairLoop(_PlatformLoop):
    """An event loop that queues each visitor's callbacks apart, and serves the queues in turn.

    It takes over `call_soon`, through which every step of a task is scheduled.
    """

    def __init__(self) -> None:
        self._lanes: defaultdict[Lane, deque[asyncio.Handle]] = defaultdict(deque)
        """The callbacks that are ready, by lane. The lane that has waited longest is first."""
        super().__init__()

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        lane = current_lane.get() if context is None else context.get(current_lane)
        if not lane:
            return super().call_soon(callback, *args, context=context)
        if not self._lanes:
            self._schedule_round()
        handle = asyncio.Handle(callback, args, self, context)
        self._lanes[lane].append(handle)
        return handle

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        """Run work, such as a hint or a review, in a thread, and charge it to whoever asked."""
        start = super().run_in_executor
        if not (lane := current_lane.get()):
            return start(executor, func, *args)
        thinking = lane.share.thinking

        async def start_in_turn() -> T:
            return await start(executor, thinking.run, lambda: func(*args))

        return self.create_task(start_in_turn(), context=thinking.context())

    def _schedule_round(self) -> None:
        self.call_at(0, self._run_round, context=Context())  # Timers run after input is read.

    def _run_round(self) -> None:
        """Run some waiting callbacks: keys first, and of those the lightest user's.

        A lane that has used up its time runs only when no other is waiting.
        """
        if in_credit := [lane for lane in self._lanes if lane.left > 0]:
            keys = [lane for lane in in_credit if lane is lane.share.keys]
            others = [lane for lane in in_credit if lane is not lane.share.keys]
            caught_up = self._take_turns(sorted(keys, key=lambda lane: -lane.left))
            self._take_turns(others if caught_up else others[:1])
        else:
            self._take_turns(list(self._lanes))
        if self._lanes:
            self._schedule_round()

    def _take_turns(self, lanes: list[Lane]) -> bool:
        """Serve these lanes in order until one turn's time is up. Says whether it was enough."""
        stop = perf_counter() + _TURN_SECONDS
        for lane in lanes:
            lane.run(partial(_run_until, stop, self._lanes[lane]))
            if handles := self._lanes.pop(lane):
                self._lanes[lane] = handles  # To the back.
            if perf_counter() >= stop:
                return False
        return True


def _run_until(stop: float, handles: deque[asyncio.Handle]) -> None:
    while handles and perf_counter() < stop:
        if not (handle := handles.popleft()).cancelled():
            handle._run()  # As asyncio's own loop does: it has no public way.
