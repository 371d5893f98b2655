"""Each visitor's share of the core. The loop in loop.py serves those within their share first."""

import asyncio
from collections.abc import Callable
from contextvars import Context, ContextVar
from functools import partial
from time import thread_time
from typing import TypeVar

from thirteen_tui import limits
from thirteen_tui.token_bucket import TokenBucket

T = TypeVar("T")


class Share:
    """One visitor's CPU time, in three lanes, so that a large window or a review delays no key."""

    def __init__(self) -> None:
        self.keys, self.frames, self.thinking = Lane(self), Lane(self), Lane(self)

    def draw_at(self, when: float, draw: Callable[[], None]) -> asyncio.Handle:
        """Draw a frame at that time, or later if the core is busy."""
        loop = asyncio.get_running_loop()
        return loop.call_at(when, partial(loop.call_soon, draw, context=self.frames.context()))


class Lane(TokenBucket):
    """An allowance of CPU time for one visitor's keys, frames or thinking. Unused, it builds up."""

    def __init__(self, share: Share) -> None:
        super().__init__(limits.CORE_SECONDS)
        self.share = share

    def run(self, work: Callable[[], T]) -> T:
        """Do some work, and take its CPU time from the allowance.

        If none was left the work is free, since it runs then only when nobody else is waiting.
        """
        start, overdrawn = thread_time(), self.left <= 0
        try:
            return work()
        finally:
            if not overdrawn:
                self.borrow(thread_time() - start)

    def context(self) -> Context:
        """A context whose callbacks and tasks wait in this lane."""
        context = Context()
        context.run(current_lane.set, self)
        return context


current_lane: ContextVar[Lane | None] = ContextVar("current_lane", default=None)
"""The lane that the running code is charged to. Tasks and callbacks inherit it."""
