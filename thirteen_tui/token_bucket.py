"""The one kind of bucket with which a server limits every rate."""

from collections import OrderedDict
from time import monotonic

from thirteen_tui.limits import Rate

_BUCKETS_KEPT = 30_000


class TokenBucket:
    """An allowance: so much at once, and so much more each second."""

    def __init__(self, rate: Rate, scale: float = 1) -> None:
        self._burst, self._rate = rate.burst * scale, rate.each_second * scale
        self._left, self._counted = self._burst, monotonic()

    @property
    def left(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        return self._left

    def spend(self, amount: float = 1) -> bool:
        """Take the amount, if there is that much."""
        enough = self.left >= amount
        self._left -= amount * enough
        return enough

    def borrow(self, amount: float) -> float:
        """Take the amount in any case, and say how long it will be until the debt is paid."""
        self._left = self.left - amount
        return max(0.0, -self._left / self._rate)


class AddressBuckets:
    """A bucket for each address and rate. When they are many, the longest unused is forgotten."""

    def __init__(self, scale: float = 1) -> None:
        self._scale = scale
        self._buckets: OrderedDict[tuple[Rate, str], TokenBucket] = OrderedDict()

    def of(self, rate: Rate, address: str) -> TokenBucket:
        """The empty address is not counted: its bucket is always a new one."""
        new = TokenBucket(rate, self._scale)
        if not address:
            return new
        bucket = self._buckets[rate, address] = self._buckets.pop((rate, address), new)
        if len(self._buckets) > _BUCKETS_KEPT:
            self._buckets.popitem(last=False)
        return bucket
