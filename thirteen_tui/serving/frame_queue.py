"""The frames that are due, of every app in the process, drawn a few at a time.

The event loop looks for keys only between its rounds, and in one round it runs every timer that
is due. On a busy server a key would wait for a frame of every player. Through this queue it waits
for a few, and when the server cannot keep up, frames come late and are dropped instead.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from functools import partial
from time import monotonic
from weakref import WeakKeyDictionary

from thirteen_tui.serving.shares import Share

_SECONDS_IN_A_ROUND = 0.002


class FrameQueue:
    """Its own callbacks run in an empty context, so that no one player pays for them."""

    def __init__(self) -> None:
        self._due: deque[Callable[[], None]] = deque()
        self._last_drawn = 0.0
        self._context = Context()

    def add_at(self, when: float, draw: Callable[[], None], share: Share | None) -> asyncio.Handle:
        """Draw at that time, or later if the share that pays for it is running out."""
        loop = asyncio.get_running_loop()
        if share:
            when = max(when, loop.time() + share.wait_for_frame())
            draw = partial(self._draw_on, share, draw)
        return loop.call_at(when, self._add, draw, context=self._context)

    def _draw_on(self, share: Share, draw: Callable[[], None]) -> None:
        if share.wait_for_input():
            self.add_at(0, draw, share)
        else:
            share.run(draw)

    def _add(self, draw: Callable[[], None]) -> None:
        self._due.append(draw)
        if len(self._due) > 1:
            return  # A round is on its way.
        if monotonic() > self._last_drawn + _SECONDS_IN_A_ROUND:
            self._draw_some()
        else:
            asyncio.get_running_loop().call_soon(self._draw_some)

    def _draw_some(self) -> None:
        stop = monotonic() + _SECONDS_IN_A_ROUND
        while self._due and monotonic() < stop:
            self._due.popleft()()
        self._last_drawn = monotonic()
        if self._due:
            asyncio.get_running_loop().call_soon(self._draw_some)


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, FrameQueue] = WeakKeyDictionary()


def frame_queue() -> FrameQueue:
    return _queues.setdefault(asyncio.get_running_loop(), FrameQueue())
