"""Fair shares of the core, for apps that run in one process.

Each visitor's work is timed against their share. One who runs low first loses frames, and then
waits for each key. At home there is no share, and nothing waits.
"""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic, thread_time
from typing import ClassVar, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Seconds of CPU time that can be saved up, and that come each second.
_OWN_BURST, _OWN_RATE = 0.35, 0.01
_POOL_BURST, _POOL_RATE = 1.0, 0.1
_LOW = 0.2
"""Below this, frames slow down, so that a busy picture does not delay a key."""
_SLOW_FRAME = 0.25
_RETRY = 0.05


class Allowance:
    """CPU time, which builds up while it is not used."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self.left, self._counted = burst, monotonic()

    def refill(self) -> None:
        now = monotonic()
        self.left = min(self._burst, self.left + (now - self._counted) * self._rate)
        self._counted = now


class Pool(Allowance):
    """The time that all visitors who have run low must share."""

    def __init__(self) -> None:
        super().__init__(_POOL_BURST, _POOL_RATE)

    def take(self, wanted: float) -> float:
        self.refill()
        taken = min(wanted, self.left)
        self.left -= taken
        return taken


class Share(Allowance):
    """One visitor's own time, topped up from the pool."""

    _charged: ClassVar[float] = 0.0
    """To all shares, so that work done inside someone else's is charged only once."""

    def __init__(self, pool: Pool) -> None:
        super().__init__(_OWN_BURST, _OWN_RATE)
        self._pool = pool

    def run(self, work: Callable[[*Ts], object], /, *arguments: *Ts) -> None:
        """Do some work, and pay for it."""
        start = thread_time() - Share._charged
        try:
            work(*arguments)
        finally:
            cost = thread_time() - Share._charged - start
            Share._charged += cost
            self.left -= cost

    def run_in_thread(self, work: Callable[[*Ts], T], /, *arguments: *Ts) -> T:
        start = thread_time()
        try:
            return work(*arguments)
        finally:
            cost = thread_time() - start
            self.left -= cost

    def refill(self) -> None:
        super().refill()
        if self.left < _LOW:
            self.left += self._pool.take(_LOW - self.left)

    def wait_for_input(self) -> float:
        """Zero if more input may be dealt with now, or else the seconds before asking again."""
        self.refill()
        return 0.0 if self.left > 0 else _RETRY

    def wait_for_frame(self) -> float:
        """Seconds until the next frame may be drawn."""
        self.refill()
        return 0.0 if self.left >= _LOW / 2 else _SLOW_FRAME


current_share: ContextVar[Share | None] = ContextVar("current_share", default=None)
"""Whose work this is. Tasks and timers inherit it from whatever starts them."""


async def within_share() -> None:
    """Wait until this visitor may have more work done."""
    while (share := current_share.get()) and (wait := share.wait_for_input()):
        await asyncio.sleep(wait)
