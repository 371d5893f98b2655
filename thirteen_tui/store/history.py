"""The list of saved games."""

import json
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import DamagedGame, Journal, SavedGame, claim, listed, no_such_game

_ALL_GAMES = "SELECT first_game, id FROM games WHERE ?1 = '' AND {0}"
"""The query that lists every game, for use at home, where there is no owner.

That is also how an operator reads a server's folder.
"""
_VISITORS_GAMES = (
    "SELECT first_game, id FROM games WHERE owner = ?1 AND {0} UNION SELECT first_game, id"
    " FROM (SELECT first_game, game AS id FROM seats WHERE identity = ?1) WHERE {0}"
)
_LAST_NUMBER = 2**63 - 1
_SAME_SERIES = "first_game = (SELECT first_game FROM games WHERE id = ?2)"
_SHARED = "EXISTS (SELECT 1 FROM rooms WHERE game = id)"
_UNFINISHED = "(winners IS NULL OR next_is_due)"


class Summary(NamedTuple):
    """What the history lists about one game."""

    number: int
    started: datetime | None
    """When the game began, or None if what is saved about it is damaged."""
    players: str
    winners: str | None
    chips: int | None
    shared: bool = False
    first_game: int = 0
    """The number of its series' first game. A single game is its own first."""
    wins: int = 0
    rung: int | None = None
    goes_on: bool = False
    """Whether there is more to play, of this game or of its series."""
    first_player: str = ""
    """Whoever has the first seat, which at a table of one's own is one's own."""
    bots: Container[str] = ()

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
        """Every game, newest first. `bot_name` translates a bot's name for the reader."""
        return [self._summary(number, bot_name) for number in reversed(self.numbers())]

    def series(self, bot_name: Callable[[str], str] = str) -> Iterator[Summary]:
        """The latest game of each series, newest series first. Each is read when it is wanted."""
        before = _LAST_NUMBER
        while found := self._find("first_game < ?2", before, "1 DESC, 2 DESC LIMIT 1"):
            yield (game := self._summary(found[0], bot_name))
            before = game.first_game

    def is_empty(self) -> bool:
        return not self._find("first_game < ?2", _LAST_NUMBER, "1, 2 LIMIT 1")

    def numbers(self) -> list[int]:
        """The games' numbers, oldest first."""
        return self._find("id > ?2", 0, "2")

    def games_of_series(self, number: int) -> list[int]:
        """The numbers of this person's games in the same series as this one, in order."""
        return self._find(_SAME_SERIES, number, "1, 2")

    def last_of_series(self, number: int) -> int:
        """The number of this person's latest game in the same series as this one."""
        self.check_own(number)
        return self._find(_SAME_SERIES, number, "1 DESC, 2 DESC LIMIT 1")[0]

    def latest(self) -> int:
        """The game that was played last, of any kind. Only the commands at home ask."""
        if not (rows := self._database.read("SELECT id FROM games ORDER BY opened DESC LIMIT 1")):
            raise Refusal(N_("no game has been played yet"))
        return int(rows[0][0])

    def unfinished(self, rung: int | None = None) -> int | None:
        """The game last played that can be resumed, if need be only on one rung of the ladder."""
        rows = self._database.read(
            f"SELECT id FROM games AS this WHERE owner = ?1 AND {_UNFINISHED} AND NOT {_SHARED}"
            " AND (?2 IS NULL OR rung = ?2)"
            " AND id = (SELECT max(id) FROM games WHERE first_game = this.first_game)"
            " ORDER BY opened DESC LIMIT 1",
            self._owner,
            rung,
        )
        return int(rows[0][0]) if rows else None

    def check_own(self, number: int) -> None:
        """Refuse someone else's game, in the same words as one that does not exist."""
        if not self._find(f"{_SAME_SERIES} AND id = ?2", min(number, _LAST_NUMBER), "2"):
            raise no_such_game(number)

    def reopen(self, number: int) -> Journal:
        """Claim a game in order to play on. Any game of a series leads to its latest."""
        self._check_not_shared(number)
        return Journal(self._database, self.last_of_series(number))

    def delete(self, number: int) -> None:
        """Delete a game, with the rest of its series."""
        self._check_not_shared(number)
        claim(self._database, last := self.last_of_series(number))
        try:
            sql = "DELETE FROM games WHERE first_game = (SELECT first_game FROM games WHERE id = ?)"
            self._database.write(sql, number)
        finally:
            self._database.unlock(last)

    def _find(self, condition: str, value: int, order: str) -> list[int]:
        """The numbers of this person's games that meet a condition, in which ?2 is the value.

        `order` sorts by column: 1 is the series' first game, and 2 the game itself.
        """
        games = (_VISITORS_GAMES if self._owner else _ALL_GAMES).format(condition)
        rows = self._database.read(f"{games} ORDER BY {order}", self._owner, value)
        return [number for _first_game, number in rows]

    def _check_not_shared(self, number: int) -> None:
        self.check_own(number)
        sql = f"SELECT 1 FROM games WHERE id = ? AND (owner != ? OR {_SHARED})"
        if self._database.read(sql, number, self._owner):
            raise Refusal(N_("game {number} belongs to the server"), number=str(number))

    def _summary(self, number: int, bot_name: Callable[[str], str]) -> Summary:
        def shown(names: str) -> str:
            return ", ".join(bot_name(each) if each in bots else each for each in names.split(", "))

        (row,) = self._database.read(
            "SELECT started, CAST(players AS BLOB), CAST(winners AS BLOB), chips,"
            " (SELECT CAST(line AS BLOB) FROM events WHERE game = id AND number = 0),"
            f" {_SHARED}, first_game, wins, rung, {_UNFINISHED} FROM games WHERE id = ?",
            number,
        )
        started, players, winners, chips, table_line, shared, first, wins, rung, more = row
        names = plain(players.decode(errors="replace"))
        damaged = Summary(number, None, names, None, None, shared, first, wins, rung, bool(more))
        with suppress(DamagedGame, ValueError, TypeError, AttributeError, OverflowError, OSError):
            table = json.loads(table_line)
            bots, (first_player, *_others) = table.get("bots", ()), table.get("players")
            if shared:  # The names saved with the game are those that its table opened with.
                names = listed(SavedGame(self._database, number).players())
            date = datetime.fromtimestamp(started, UTC).astimezone()
            summary = damaged._replace(
                started=date, players=shown(names), first_player=first_player, bots=bots
            )
            if winners is None:
                return summary
            if isinstance(chips, int):
                return summary._replace(winners=shown(plain(winners.decode())), chips=chips)
        return damaged
