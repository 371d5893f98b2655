"""Holding each address, and the disk, to the limits that concern games."""

from thirteen_tui import limits
from thirteen_tui.engine.events import Bank, End, Lot, Settle, Stake, Table
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.rooms import Rooms
from thirteen_tui.token_bucket import AddressBuckets, TokenBucket

_TOO_MANY = N_("too many tries from your address: wait a minute")
_LINES_FOR_A_MASTER = 25


class Quotas:
    """Charges what an address does to its buckets, and refuses what is too much."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._buckets = AddressBuckets()

    @property
    def disk_is_full(self) -> bool:
        return self._rooms.bytes_used() >= limits.DATABASE_BYTES

    def check(self, rate: limits.Rate, address: str) -> None:
        if self._buckets.of(rate, address).left < 1:
            raise Refusal(_TOO_MANY)

    def charge(self, rate: limits.Rate, address: str, amount: int = 1) -> None:
        if not self._buckets.of(rate, address).spend(amount):
            raise Refusal(_TOO_MANY)

    def check_space(self) -> None:
        if self.disk_is_full:
            raise Refusal(N_("the server has no room for more games until its host prunes it"))

    def charge_for_game(self, table: Table, address: str) -> None:
        """Allow a new game on these terms, at a shared table or alone, or refuse it."""
        check_seats(len(table.players))
        if list(table.bots.values()).count("master") > (most := limits.MASTERS_AT_A_TABLE):
            raise Refusal(N_("a table on this server seats at most {most} masters"), most=most)
        self.check_space()
        self.charge(limits.CHANGES, address)

    def rest_after(self, step: Step, table: TokenBucket, address: str) -> float:
        """Charge a step's work to its table and address, and say how long they must rest."""
        lines = _lines_of_work(step)
        saved = self._buckets.of(limits.SAVED_LINES, address)
        return max(table.borrow(lines), saved.borrow(lines))


def check_seats(seats: int) -> None:
    most = limits.PEOPLE_AT_A_TABLE
    if not FEWEST_SEATS <= seats <= most:
        raise Refusal(N_("seats must be from {least} to {most}"), least=FEWEST_SEATS, most=most)


def _lines_of_work(step: Step) -> int:
    """What a step cost: its lines, more if they list every player, and a master's thinking."""
    bots = step.after.bots
    masters = sum(
        isinstance(e, Stake | Bank) and bots.get(e.player) == "master" for e in step.events
    )
    listed = len(step.after.purses) // 4 if isinstance(step.event, Lot | Settle | End) else 0
    return len(step.events) + listed + masters * _LINES_FOR_A_MASTER
