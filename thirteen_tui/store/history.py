"""The list of saved games."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import DamagedGame, Journal, SavedGame, claim, listed, no_such_game

# At home there is no owner, and all is listed: that is how an operator reads a server's folder.
_OWN = "(?1 = '' OR owner = ?1 OR id IN (SELECT game FROM seats WHERE identity = ?1))"
_SHARED = "id IN (SELECT game FROM rooms)"
_UNFINISHED = "(winners IS NULL OR next_is_due)"


class Summary(NamedTuple):
    """One line of the history."""

    number: int
    started: datetime | None
    """None if what is saved about the game is damaged."""
    players: str
    winners: str | None
    chips: int | None
    shared: bool = False
    first_game: int = 0
    """The number of its match's first game. A single game is its own first."""
    wins: int = 0
    rung: int | None = None
    goes_on: bool = False
    """Whether there is more to play, of this game or of its match."""

    @property
    def date(self) -> str:
        return f"{self.started:%Y-%m-%d %H:%M}" if self.started else "????-??-?? ??:??"

    def outcome(self, _: Translator) -> str:
        if not self.started:
            return _("damaged")
        return f"{self.winners}: {_.number(self.chips)}" if self.chips else _("unfinished")


class History:
    """One person's games: their own, and the shared ones at which they had a seat."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._owner = database, owner

    def summaries(self, bot_name: Callable[[str], str] = str) -> list[Summary]:
        """A line for each game, newest first. `bot_name` translates a bot's name for the reader."""
        rows = self._database.read(
            "SELECT id, started, CAST(players AS BLOB), CAST(winners AS BLOB), chips,"
            f" (SELECT CAST(line AS BLOB) FROM events WHERE game = id AND number = 0), {_SHARED},"
            f" coalesce(first_game, id), wins, rung, {_UNFINISHED}"
            f" FROM games WHERE {_OWN} ORDER BY id DESC",
            self._owner,
        )
        return [self._summary(row, bot_name) for row in rows]

    def numbers(self) -> list[int]:
        """The games' numbers, oldest first."""
        rows = self._database.read(f"SELECT id FROM games WHERE {_OWN} ORDER BY id", self._owner)
        return [number for (number,) in rows]

    def games_of_series(self, number: int) -> list[int]:
        """The numbers of this person's games in the same match as this one, in order."""
        first = "(SELECT coalesce(first_game, id) FROM games WHERE id = ?2)"
        sql = f"SELECT id FROM games WHERE (id = {first} OR first_game = {first}) AND {_OWN}"
        return [each for (each,) in self._database.read(f"{sql} ORDER BY id", self._owner, number)]

    def latest(self) -> int:
        if not (number := self._last_opened(_OWN)):
            raise Refusal(N_("no game has been played yet"))
        return number

    def unfinished(self, rung: int | None = None) -> int | None:
        """The game last played that can be resumed, if need be only on one rung of the ladder."""
        on_rung = "" if rung is None else f"AND rung = {rung:d}"
        return self._last_opened(f"owner = ?1 AND {_UNFINISHED} AND NOT {_SHARED} {on_rung}")

    def check_own(self, number: int) -> None:
        """Refuse someone else's game, in the same words as one that does not exist."""
        sql = f"SELECT 1 FROM games WHERE {_OWN} AND id = ?2"
        if not self._database.read(sql, self._owner, min(number, 2**63 - 1)):
            raise no_such_game(number)

    def reopen(self, number: int) -> Journal:
        """Claim a game in order to play on. Any game of a match leads to its latest."""
        self._check_not_shared(number)
        return Journal(self._database, self.games_of_series(number)[-1])

    def delete(self, number: int) -> None:
        """Delete a game, with the rest of its match."""
        self._check_not_shared(number)
        numbers = self.games_of_series(number)
        claim(self._database, numbers[-1])
        try:
            rows = [(each,) for each in numbers]
            self._database.write_many("DELETE FROM games WHERE id = ?", rows)
        finally:
            self._database.unlock(numbers[-1])

    def _check_not_shared(self, number: int) -> None:
        self.check_own(number)
        sql = f"SELECT 1 FROM games WHERE id = ? AND (owner != ? OR {_SHARED})"
        if self._database.read(sql, number, self._owner):
            raise Refusal(N_("game {number} belongs to the server"), number=str(number))

    def _summary(self, row: tuple[Any, ...], bot_name: Callable[[str], str]) -> Summary:
        def shown(names: str) -> str:
            return ", ".join(bot_name(each) if each in bots else each for each in names.split(", "))

        number, started, players, winners, chips, table_line, shared, first, wins, rung, more = row
        names = plain(players.decode(errors="replace"))
        damaged = Summary(number, None, names, None, None, shared, first, wins, rung, bool(more))
        with suppress(DamagedGame, ValueError, TypeError, AttributeError, OverflowError, OSError):
            bots = json.loads(table_line).get("bots", ())
            if shared:  # The names saved with the game are those that its table opened with.
                names = listed(SavedGame(self._database, number).players())
            date = datetime.fromtimestamp(started, UTC).astimezone()
            summary = damaged._replace(started=date, players=shown(names))
            if winners is None:
                return summary
            if isinstance(chips, int):
                return summary._replace(winners=shown(plain(winners.decode())), chips=chips)
        return damaged

    def _last_opened(self, where: str) -> int | None:
        sql = f"SELECT id FROM games WHERE {where} ORDER BY opened DESC LIMIT 1"
        rows = self._database.read(sql, self._owner)
        return int(rows[0][0]) if rows else None
