"""The list of saved games."""

from datetime import datetime
from typing import NamedTuple

from thirteen_tui.refusal import N_, Refusal
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import Journal, claim
from thirteen_tui.words import Tongue


class Summary(NamedTuple):
    number: int
    started: float
    players: str
    winners: str | None
    chips: int | None

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.started):%Y-%m-%d %H:%M}"

    def outcome(self, _: Tongue) -> str:
        return f"{self.winners}: {_.number(self.chips)}" if self.chips else _("unfinished")


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self) -> int:
        return int(self._database.read("SELECT count(*) FROM games")[0][0])

    def page(self, start: int = 0, count: int = -1) -> list[Summary]:
        """Newest first."""
        rows = self._database.read(
            "SELECT id, started, players, winners, chips FROM games"
            " ORDER BY id DESC LIMIT ? OFFSET ?",
            *(count, start),
        )
        return [Summary(*row) for row in rows]

    def latest(self, *, unfinished: bool = False) -> int | None:
        """The game that was last opened."""
        rows = self._database.read(
            "SELECT id FROM games WHERE NOT ? OR winners IS NULL ORDER BY opened DESC LIMIT 1",
            unfinished,
        )
        return rows[0][0] if rows else None

    def reopen(self, number: int) -> Journal:
        journal = Journal(self._database, number)
        if self._database.read("SELECT 1 FROM rooms WHERE game = ?", number):
            journal.close()
            raise Refusal(N_("game {number} belongs to the server"), number=str(number))
        return journal

    def delete(self, number: int) -> None:
        claim(self._database, number)
        try:
            self._database.write("DELETE FROM games WHERE id = ?", number)
        finally:
            self._database.unlock(number)
