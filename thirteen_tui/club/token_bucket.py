"""The one kind of bucket with which a server limits every rate."""

from time import monotonic


class TokenBucket:
    """An allowance: so much at once, and so much more each second."""

    def __init__(self, burst: float, each_second: float) -> None:
        self._burst, self._rate = burst, each_second
        self._left, self._counted = burst, monotonic()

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
