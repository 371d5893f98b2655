"""One saved game: reading it, and adding to it while it is played."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from thirteen_tui.engine.cards import commit
from thirteen_tui.engine.events import Bank, End, Event, Join, Leave, Reveal, Shuffle, Stake, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step, steps
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.record.lines import read_event, write_line
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.scores import Scores

_PAGE = 500
_CHECKPOINTS_KEPT_FOR = 50_000
"""Checkpoints are deleted once they are this many events old."""
_NAMES_LISTED = 6
_LINE = "CAST(line AS BLOB)"
"""The SQL that reads an event's line as bytes.

As text, sqlite3 would blame the whole file for one line that is not UTF-8.
"""


class DamagedGame(StoreError):
    """One saved game cannot be read. The others may well be whole."""


class SeriesTerms(NamedTuple):
    """What each game of a series is saved with. The defaults are those of a single game."""

    wins: int = 0
    rung: int | None = None
    first_game: int | None = None
    """The number of the series' first game, or None for a series that has yet to begin."""


_SINGLE_GAME = SeriesTerms()


class SavedGame:
    """A game as the database holds it. Reading one needs no lock."""

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        if not database.read("SELECT 1 FROM games WHERE id = ?", min(number, 2**63 - 1)):
            raise no_such_game(number)
        with self.intact():
            table = _parse(next(self.lines(), ""))
        if not isinstance(table, Table):
            raise self._damaged()
        self.table = table

    def length(self) -> int:
        """How many events have happened."""
        sql = "SELECT max(number) FROM events WHERE game = ?"
        return int(self._database.read(sql, self.number)[0][0])

    def checkpoint(self, events_back: int) -> str | None:
        """The latest checkpoint that is at least so many events from the end."""
        rows = self._database.read(
            "SELECT state FROM bookmarks WHERE game = ? AND length <= ?"
            " ORDER BY length DESC LIMIT 1",
            self.number,
            self.length() - events_back,
        )
        return rows[0][0] if rows else None

    def lines(self, start: int = 0) -> Iterator[str]:
        """The record. It is read in pages, so that a slow reader holds no lock."""
        sql = f"SELECT number, {_LINE} FROM events WHERE game = ? AND number >= ? ORDER BY number"
        while page := self._database.read(f"{sql} LIMIT {_PAGE}", self.number, start):
            with self.intact():
                lines = [line.decode() for _, line in page]
            yield from lines
            start = page[-1][0] + 1

    def _events(self, start: int) -> Iterator[Event]:
        for line in self.lines(start):
            event = _parse_short(line) if len(line) < 100 else _parse(line)
            if isinstance(event, Table):
                raise self._damaged()
            yield event

    def steps(self, since: Game | None = None) -> Iterator[Step]:
        with self.intact():
            game = since or open_table(self.table)
            yield from steps(game, self._events(game.length + 1))

    def recording(self) -> tuple[Table, list[Event]]:
        return self.table, [event for step in self.steps() for event in step.events]

    def sealed(self) -> Reveal | None:
        """The order of the deck in play, if there is one."""
        latest = self._of_kinds(Shuffle, Reveal, order="ORDER BY number DESC LIMIT 1")
        if not latest or not isinstance(shuffle := latest[0], Shuffle):
            return None
        sql = "SELECT CAST(sealed AS BLOB) FROM games WHERE id = ?"
        with self.intact():
            deck = _parse(self._database.read(sql, self.number)[0][0])
        if not isinstance(deck, Reveal) or commit(deck.salt, deck.deck) != shuffle.commitment:
            raise self._damaged()
        return deck

    def players(self) -> list[str]:
        """Those who took part: everyone but those who left without ever staking or banking."""
        changes = self._of_kinds(Join, Leave)
        if not changes:
            return list(self.table.players)
        joins = [change for change in changes if isinstance(change, Join)]
        everyone = dict.fromkeys([*self.table.players, *(join.player for join in joins)])
        moves = self._of_kinds(Bank, Stake, order="GROUP BY line")
        played = {move.player for move in moves if isinstance(move, Bank | Stake)}
        last_changes = {each.player: each for each in changes if isinstance(each, Join | Leave)}
        left = {name for name, change in last_changes.items() if isinstance(change, Leave)}
        bots = {*self.table.bots, *(join.player for join in joins if join.bot)}
        # People come first, since a list of many names is cut short.
        return sorted((n for n in everyone if n in played or n not in left), key=bots.__contains__)

    def winners(self) -> list[str]:
        """Those who came first. It is empty until the game has ended."""
        match self._of_kinds(End):
            case [End(purses)]:
                most = max(purses.values(), default=0)
                return [name for name, chips in purses.items() if chips == most]
        return []

    @contextmanager
    def intact(self) -> Iterator[None]:
        """Report any failure to read or replay as damage, since only legal events are saved."""
        try:
            yield
        except StoreError:
            raise
        except (Refusal, ValueError, TypeError, LookupError, AttributeError) as error:
            raise self._damaged() from error

    def _of_kinds(self, *kinds: type, order: str = "ORDER BY number") -> list[Table | Event]:
        """Some events, picked by SQLite from how their lines start, without playing the game."""
        starts = [f"""line GLOB '{{"event": "{kind.__name__.lower()}"*'""" for kind in kinds]
        sql = f"SELECT {_LINE} FROM events WHERE game = ?1 AND ({' OR '.join(starts)}) {order}"
        with self.intact():
            return [_parse(line) for (line,) in self._database.read(sql, self.number)]

    def _damaged(self) -> DamagedGame:
        return DamagedGame(
            N_("game {number} is damaged; it has been left as it is in {path}"),
            number=str(self.number),
            path=self._database.path,
        )


class Journal:
    """A saved game that is open for writing. Only one process can have it open at a time."""

    def __init__(self, database: Database, number: int) -> None:
        self.saved = SavedGame(database, number)
        self.number = number
        self._database = database
        claim(database, number)
        self._held = True
        self.at_end: Callable[[Game], None] | None = None
        """Called as the last move is saved, so that what it writes is saved with that move."""
        try:
            sql = "SELECT seed, owner, wins, rung, first_game FROM games WHERE id = ?"
            ((self.seed, self._owner, *terms),) = database.read(sql, number)
            self.terms = SeriesTerms(*terms)
            self.sealed = self.saved.sealed()
        except StoreError:
            self.close()
            raise

    @classmethod
    def begin(
        cls,
        database: Database,
        table: Table,
        seed: str | None = None,
        owner: str = "",
        terms: SeriesTerms = _SINGLE_GAME,
    ) -> Self:
        with database.transaction():
            number = database.write(
                "INSERT INTO games (started, opened, players, seed, owner, wins, rung, first_game)"
                " VALUES (?1, ?1, ?, ?, ?, ?, ?, ?)",
                time.time(),
                listed(table.players),
                seed,
                owner,
                *terms,
            )
            if terms.first_game is None:
                database.write("UPDATE games SET first_game = id WHERE id = ?", number)
                database.write("INSERT INTO series (first_game) VALUES (?)", number)
            line = write_line(replace(table, seeded=seed is not None))
            database.write("INSERT INTO events VALUES (?, 0, ?)", number, line)
            return cls(database, number)

    def begin_next(self, seed: str | None) -> Self:
        """Begin the next game of this one's series."""
        with self._database.transaction():
            self._database.write("UPDATE games SET next_is_due = 0 WHERE id = ?", self.number)
            return self.begin(self._database, self.saved.table, seed, self._owner, self.terms)

    def mark_next_due(self) -> None:
        self._database.write("UPDATE games SET next_is_due = 1 WHERE id = ?", self.number)

    def touch(self) -> None:
        """Make this the latest game."""
        self._database.write("UPDATE games SET opened = ? WHERE id = ?", time.time(), self.number)

    def mark_hinted(self, length: int) -> None:
        """Note that a hint was given when the game was so many events long."""
        with self._database.transaction():
            self._database.write("INSERT OR IGNORE INTO hinted_games VALUES (?)", self.number)
            self._database.write("INSERT OR IGNORE INTO hints VALUES (?, ?)", self.number, length)
            Scores(self._database).mark_hinted(self.number)

    def save(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        """Save a step, all or nothing. One that decides a run or ends the game waits for the disk.

        Waiting at every card would hold up all of a server's tables several times as often.
        """
        with self._database.transaction(synced=bool(step.after.winner or step.after.ended)):
            self._write(step, sealed, checkpoint)

    def close(self) -> None:
        if self._held:
            self._held = False
            self._database.unlock(self.number)

    def _write(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        numbered = enumerate(step.events, step.before.length + 1)
        rows = [(self.number, number, write_line(event)) for number, event in numbered]
        self._database.write_many("INSERT INTO events VALUES (?, ?, ?)", rows)
        if sealed:
            self._database.write(
                "UPDATE games SET sealed = ? WHERE id = ?", write_line(sealed), self.number
            )
        if checkpoint:
            self._keep_checkpoint(step.after.length, checkpoint)
        if step.after.ended:
            self._note_end(step.after)

    def _note_end(self, game: Game) -> None:
        winners = game.leaders()
        sql = "UPDATE games SET winners = ?, chips = ?, sealed = NULL WHERE id = ?"
        self._database.write(sql, listed(winners), game.chips(winners[0]), self.number)
        Scores(self._database).count_game(self.number, winners)
        if self.at_end:
            self.at_end(game)

    def _keep_checkpoint(self, length: int, state: str) -> None:
        self._database.write("INSERT INTO bookmarks VALUES (?, ?, ?)", self.number, length, state)
        sql = "DELETE FROM bookmarks WHERE game = ? AND length < ?"
        self._database.write(sql, self.number, length - _CHECKPOINTS_KEPT_FOR)


def no_such_game(number: int) -> Refusal:
    return Refusal(N_("there is no game {number} in the history"), number=str(number))


def claim(database: Database, number: int) -> None:
    if not database.lock(number):
        raise Refusal(N_("game {number} is being played in another window"), number=str(number))


def _parse(line: str | bytes) -> Table | Event:
    return read_event(json.loads(line))


_parse_short = lru_cache(maxsize=2048)(_parse)
"""A cached `_parse`, since most of a long game is the same few hundred flips and stakes."""


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + (", ..." if len(names) > _NAMES_LISTED else "")
