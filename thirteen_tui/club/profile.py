"""A visitor's own games, which are played as at home but within the server's limits."""

from thirteen_tui import limits
from thirteen_tui.club.quotas import Quotas
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.database import Database
from thirteen_tui.token_bucket import TokenBucket


class VisitorProfile(Profile):
    """The profile of one identity, whose work is charged to the address that it came from."""

    def __init__(self, database: Database, visitor: Visitor, quotas: Quotas) -> None:
        super().__init__(database, visitor.identity)
        self._address, self._quotas = visitor.address, quotas
        self._lines = TokenBucket(limits.TABLE_LINES)

    def check_new_game(self, table: Table) -> None:
        self._quotas.charge_for_game(table, self._address)

    def charge_for_reading(self, lines: int) -> None:
        if lines > limits.LONGEST_READ:
            raise Refusal(N_("this game is too long to open here: export it, and open it at home"))
        self._quotas.charge(limits.SAVED_LINES, self._address, lines)

    def rest_after(self, step: Step) -> float:
        if step.after.length >= limits.LONGEST_GAME:
            raise Refusal(N_("this game is as long as the server allows"))
        return self._quotas.rest_after(step, self._lines, self._address)
