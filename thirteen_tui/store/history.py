"""The list of saved games."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import DamagedGame, Journal, SavedGame, claim, listed


class Summary(NamedTuple):
    """One line of the history."""

    number: int
    started: datetime | None
    """None if what is saved about the game is damaged."""
    players: str
    winners: str | None
    chips: int | None

    @property
    def date(self) -> str:
        return f"{self.started:%Y-%m-%d %H:%M}" if self.started else "????-??-?? ??:??"

    def outcome(self, _: Translator) -> str:
        if not self.started:
            return _("damaged")
        return f"{self.winners}: {_.number(self.chips)}" if self.chips else _("unfinished")


class History:
    """All the games in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def summaries(self, bot_name: Callable[[str], str] = str) -> list[Summary]:
        """Newest first. `bot_name` puts a bot's name into the reader's language."""
        rows = self._database.read(
            "SELECT id, started, CAST(players AS BLOB), CAST(winners AS BLOB), chips,"
            " (SELECT CAST(line AS BLOB) FROM events WHERE game = id AND number = 0),"
            " id IN (SELECT game FROM rooms) FROM games ORDER BY id DESC"
        )
        return [self._summary(bot_name, *row) for row in rows]

    def numbers(self) -> list[int]:
        """Oldest first."""
        return [number for (number,) in self._database.read("SELECT id FROM games ORDER BY id")]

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

    def _summary(
        self,
        bot_name: Callable[[str], str],
        number: int,
        started: float,
        players: bytes,
        winners: bytes | None,
        chips: int | None,
        table_line: bytes,
        shared: bool,
    ) -> Summary:
        def shown(names: str) -> str:
            return ", ".join(bot_name(each) if each in bots else each for each in names.split(", "))

        names = plain(players.decode(errors="replace"))
        with suppress(DamagedGame, ValueError, TypeError, AttributeError, OverflowError, OSError):
            bots = json.loads(table_line).get("bots", ())
            if shared:  # The names saved with the game are those that its table opened with.
                names = listed(SavedGame(self._database, number).players())
            date = datetime.fromtimestamp(started, UTC).astimezone()
            if winners is None:
                return Summary(number, date, shown(names), None, None)
            if isinstance(chips, int):
                return Summary(number, date, shown(names), shown(plain(winners.decode())), chips)
        return Summary(number, None, names, None, None)

    def _last_opened(self, where: str, if_none: str) -> int:
        rows = self._database.read(f"SELECT id FROM games {where} ORDER BY opened DESC LIMIT 1")
        if not rows:
            raise Refusal(if_none)
        return int(rows[0][0])
