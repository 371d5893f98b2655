"""One saved game: reading it, and adding to it while it is played."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Self

from thirteen_tui.engine.events import Event, Reveal, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step, steps
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.record.lines import read_event, write_line
from thirteen_tui.store.database import DAMAGED, Database, StoreError

_PAGE = 500
_CHECKPOINTS_KEPT_FOR = 50_000
"""Events."""
_NAMES_LISTED = 6


class SavedGame:
    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        if not database.read("SELECT 1 FROM games WHERE id = ?", min(number, 2**63 - 1)):
            raise Refusal(N_("there is no game {number} in the history"), number=str(number))
        with self.intact():
            table = _parse(next(self.lines(), ""))
            if not isinstance(table, Table):
                raise Refusal(DAMAGED)
        self.table = table

    def checkpoint(self, events_back: int) -> str | None:
        """The latest that is at least so far from the end."""
        rows = self._database.read(
            "SELECT state FROM bookmarks WHERE game = ?"
            " AND length <= (SELECT max(number) FROM events WHERE game = ?) - ?"
            " ORDER BY length DESC LIMIT 1",
            *(self.number, self.number, events_back),
        )
        return rows[0][0] if rows else None

    def lines(self, start: int = 0) -> Iterator[str]:
        """The record. It is read in pages, so that a slow reader holds no lock."""
        sql = "SELECT number, line FROM events WHERE game = ? AND number >= ? ORDER BY number"
        while page := self._database.read(f"{sql} LIMIT {_PAGE}", self.number, start):
            yield from (line for _, line in page)
            start = page[-1][0] + 1

    def _events(self, start: int) -> Iterator[Event]:
        for line in self.lines(start):
            event = _parse_short(line) if len(line) < 100 else _parse(line)
            if isinstance(event, Table):
                raise Refusal(DAMAGED)
            yield event

    def steps(self, since: Game | None = None) -> Iterator[Step]:
        with self.intact():
            game = since or open_table(self.table)
            yield from steps(game, self._events(game.length + 1))

    def recording(self) -> tuple[Table, list[Event]]:
        return self.table, [event for step in self.steps() for event in step.events]

    def sealed(self) -> Reveal | None:
        ((line,),) = self._database.read("SELECT sealed FROM games WHERE id = ?", self.number)
        with self.intact():
            event = line and _parse(line)
        return event if isinstance(event, Reveal) else None

    @contextmanager
    def intact(self) -> Iterator[None]:
        """Only legal events are saved, so one that is refused now has been damaged since."""
        try:
            yield
        except StoreError:
            raise
        except (Refusal, ValueError, TypeError) as error:
            raise StoreError(DAMAGED, path=self._database.path) from error


class Journal:
    """The right to add to a saved game. One process holds it at a time."""

    def __init__(self, database: Database, number: int) -> None:
        self.saved = SavedGame(database, number)
        self.number = number
        self._database = database
        claim(database, number)
        self._held = True
        ((self.seed,),) = database.read("SELECT seed FROM games WHERE id = ?", number)
        self.sealed = self.saved.sealed()

    @classmethod
    def begin(cls, database: Database, table: Table, seed: str | None = None) -> Self:
        now = time.time()
        with database.transaction():
            number = database.write(
                "INSERT INTO games (started, opened, players, seed) VALUES (?, ?, ?, ?)",
                *(now, now, _listed(table.players), seed),
            )
            line = write_line(replace(table, seeded=seed is not None))
            database.write("INSERT INTO events VALUES (?, 0, ?)", number, line)
            return cls(database, number)

    def touch(self) -> None:
        """Make this the latest game."""
        self._database.write("UPDATE games SET opened = ? WHERE id = ?", time.time(), self.number)

    def save(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        numbered = enumerate(step.events, step.before.length + 1)
        rows = [(self.number, number, write_line(event)) for number, event in numbered]
        with self._database.transaction():
            self._database.write_many("INSERT INTO events VALUES (?, ?, ?)", rows)
            if sealed:
                self._database.write(
                    "UPDATE games SET sealed = ? WHERE id = ?", write_line(sealed), self.number
                )
            if checkpoint:
                self._keep_checkpoint(step.after.length, checkpoint)
            if step.after.ended:
                winners = step.after.leaders()
                self._database.write(
                    "UPDATE games SET winners = ?, chips = ?, sealed = NULL WHERE id = ?",
                    *(_listed(winners), step.after.chips(winners[0]), self.number),
                )

    def close(self) -> None:
        if self._held:
            self._held = False
            self._database.unlock(self.number)

    def _keep_checkpoint(self, length: int, state: str) -> None:
        self._database.write("INSERT INTO bookmarks VALUES (?, ?, ?)", self.number, length, state)
        stale = self.number, length - _CHECKPOINTS_KEPT_FOR
        self._database.write("DELETE FROM bookmarks WHERE game = ? AND length < ?", *stale)


def claim(database: Database, number: int) -> None:
    if not database.lock(number):
        raise Refusal(N_("game {number} is being played in another window"), number=str(number))


def _parse(line: str) -> Table | Event:
    return read_event(json.loads(line))


_parse_short = lru_cache(maxsize=2048)(_parse)
"""Most of a long game is the same few hundred flips and stakes, over and over."""


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + (", ..." if len(names) > _NAMES_LISTED else "")
