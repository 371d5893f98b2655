"""What one address may ask of the tables and the disk. docs/tables.md lists these limits."""

from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.engine.events import Bank, End, Lot, Settle, Stake
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal

MOST_ROOMS = 100
ROOMS_PER_ADDRESS = 10
MOST_PEOPLE = 100
MOST_REMOVALS = 1000
MOST_MASTERS = 7
LONGEST_GAME = 500_000
"""Lines of the record."""
LONGEST_REVIEWED = 5000
MOST_BYTES = 2 * 1024**3

# A table's work is counted in lines of the record, of about 60 bytes each.
TABLE_LINES = 3000, 50
"""At once, and then each second."""
UNATTENDED_LINES = 2000
"""How far a table plays on while none of its players presses a key."""

_LINES_FOR_A_MASTER = 25
_ADDRESSES_KEPT = 10_000


class Quota:
    """An allowance for each address. The empty address is not counted."""

    def __init__(self, burst: float, each_second: float) -> None:
        self._terms = burst, each_second
        self._buckets: dict[str, TokenBucket] = {}

    def check(self, address: str) -> None:
        if self._bucket(address).left < 1:
            raise Refusal(N_("too many tries from your address: wait a minute"))

    def spend(self, address: str) -> bool:
        return self._bucket(address).spend()

    def charge(self, address: str) -> None:
        self.check(address)
        self.spend(address)

    def borrow(self, address: str, amount: float) -> float:
        return self._bucket(address).borrow(amount)

    def _bucket(self, address: str) -> TokenBucket:
        bucket = self._buckets.pop(address, None) or TokenBucket(*self._terms)
        if address:
            self._buckets[address] = bucket
        if len(self._buckets) > _ADDRESSES_KEPT:
            del self._buckets[next(iter(self._buckets))]  # The one unused for longest.
        return bucket


class Quotas:
    """Everything that is rationed by address."""

    def __init__(self) -> None:
        self.members = Quota(30, 1 / 600)
        self.tables = Quota(30, 1 / 60)
        self.seats = Quota(100, 1 / 10)
        self.names = Quota(30, 1 / 60)
        self.wrong_codes = Quota(10, 1 / 10)
        self.reviewed_lines = Quota(10_000, 5)
        self.lines = Quota(200_000, 2)


def lines_of_work(step: Step) -> int:
    """What a step cost: its lines, more if they list every player, and a master's thinking."""
    bots = step.after.bots
    masters = sum(
        isinstance(e, Stake | Bank) and bots.get(e.player) == "master" for e in step.events
    )
    listed = len(step.after.purses) // 4 if isinstance(step.event, Lot | Settle | End) else 0
    return len(step.events) + listed + masters * _LINES_FOR_A_MASTER
