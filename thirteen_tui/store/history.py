"""The list of saved games."""

from datetime import datetime
from typing import NamedTuple

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import Journal, claim


class Summary(NamedTuple):
    number: int
    started: float
    players: str
    winners: str | None
    chips: int | None

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.started):%Y-%m-%d %H:%M}"

    def outcome(self, _: Translator) -> str:
        return f"{self.winners}: {_.number(self.chips)}" if self.chips else _("unfinished")


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def summaries(self) -> list[Summary]:
        """Newest first."""
        sql = "SELECT id, started, players, winners, chips FROM games ORDER BY id DESC"
        return list(map(Summary._make, self._database.read(sql)))

    def latest(self) -> int:
        return self._last_opened("", N_("no game has been played yet"))

    def latest_unfinished(self) -> int:
        return self._last_opened("WHERE winners IS NULL", N_("there is no unfinished game"))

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

    def _last_opened(self, where: str, if_none: str) -> int:
        rows = self._database.read(f"SELECT id FROM games {where} ORDER BY opened DESC LIMIT 1")
        if not rows:
            raise Refusal(if_none)
        return int(rows[0][0])
