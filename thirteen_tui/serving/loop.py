"""The server's event loop, which charges each callback to the visitor that it works for.

Opening a screen is hundreds of callbacks, and asyncio would run them all before it next looks for
keys. Here a visitor's callbacks wait in a queue of their own. In each round of the loop visitors
take turns, starting with whoever has used least, and the first to use a whole turn ends the round.
"""

import asyncio
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import Context
from time import thread_time
from typing import TypeVar, TypeVarTuple

from thirteen_tui.serving.shares import Share, current_share, within_share

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_TURN_SECONDS = 0.004

if sys.platform == "win32":
    _PlatformLoop = asyncio.ProactorEventLoop
else:
    _PlatformLoop = asyncio.SelectorEventLoop


class FairLoop(_PlatformLoop):
    """Every step of a task and every timer is scheduled through `call_soon` or `call_at`."""

    def __init__(self) -> None:
        self._queues: defaultdict[Share, deque[asyncio.Handle]] = defaultdict(deque)
        self._own_context = Context()
        super().__init__()

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        if not (share := _share_in(context)):
            return super().call_soon(callback, *args, context=context)
        if not self._queues:
            super().call_soon(self._run_some, context=self._own_context)
        handle = asyncio.Handle(callback, args, self, context)
        self._queues[share].append(handle)
        return handle

    def call_at(
        self,
        when: float,
        callback: Callable[[*Ts], object],
        *args: *Ts,
        context: Context | None = None,
    ) -> asyncio.TimerHandle:
        if share := _share_in(context):
            return super().call_at(when, share.run, callback, *args, context=context)
        return super().call_at(when, callback, *args, context=context)

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        """Hints and reviews are worked out in a thread, and are paid for like all else."""
        start = super().run_in_executor
        if not (share := current_share.get()):
            return start(executor, func, *args)

        async def start_within_share() -> T:
            await within_share()
            return await start(executor, share.run_in_thread, func, *args)

        return self.create_task(start_within_share())

    def _run_some(self) -> None:
        for share in sorted(self._queues, key=lambda each: -each.left):
            handles, before = self._queues[share], share.left
            share.run(_run_for_a_turn, handles)
            if not handles:
                del self._queues[share]
            if before - share.left >= _TURN_SECONDS:
                break
        if self._queues:  # As a timer, which runs after the next round's input has been read.
            super().call_at(0, self._run_some, context=self._own_context)


def _share_in(context: Context | None) -> Share | None:
    return current_share.get() if context is None else context.get(current_share)


def _run_for_a_turn(handles: deque[asyncio.Handle]) -> None:
    stop = thread_time() + _TURN_SECONDS
    while handles and thread_time() < stop:
        if not (handle := handles.popleft()).cancelled():
            handle._run()  # As asyncio's own loop does: it has no public way.
