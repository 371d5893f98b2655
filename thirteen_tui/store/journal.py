"""One saved game: reading it, and adding to it while it is played."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from thirteen_tui.engine.events import Event, Reveal, Table
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step, steps
from thirteen_tui.record.lines import read_event, write_line
from thirteen_tui.refusal import N_, Refusal
from thirteen_tui.store.database import DAMAGED, Database, StoreError

_PAGE = 500
_NAMES_LISTED = 6


class SavedGame:
    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        if not database.read("SELECT 1 FROM games WHERE id = ?", min(number, 2**63 - 1)):
            raise Refusal(N_("there is no game {number} in the history"), number=str(number))
        with self._intact():
            table = self._parse(next(self.lines(), ""))
            if not isinstance(table, Table):
                raise Refusal(DAMAGED)
        self.table = table

    def lines(self, start: int = 0) -> Iterator[str]:
        """The record. It is read in pages, so that a slow reader holds no lock."""
        sql = "SELECT number, line FROM events WHERE game = ? AND number >= ? ORDER BY number"
        while page := self._database.read(f"{sql} LIMIT {_PAGE}", self.number, start):
            yield from (line for _, line in page)
            start = page[-1][0] + 1

    def _events(self) -> Iterator[Event]:
        for line in self.lines(start=1):
            event = self._parse(line)
            if isinstance(event, Table):
                raise Refusal(DAMAGED)
            yield event

    def steps(self) -> Iterator[Step]:
        with self._intact():
            yield from steps(open_table(self.table), self._events())

    def recording(self) -> tuple[Table, list[Event]]:
        return self.table, [event for step in self.steps() for event in step.events]

    def sealed(self) -> Reveal | None:
        ((line,),) = self._database.read("SELECT sealed FROM games WHERE id = ?", self.number)
        with self._intact():
            event = line and self._parse(line)
        return event if isinstance(event, Reveal) else None

    @staticmethod
    def _parse(line: str) -> Table | Event:
        return read_event(json.loads(line))

    @contextmanager
    def _intact(self) -> Iterator[None]:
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

    def save(self, step: Step, sealed: Reveal | None) -> None:
        numbered = enumerate(step.events, step.before.length + 1)
        rows = [(self.number, number, write_line(event)) for number, event in numbered]
        with self._database.transaction():
            self._database.write_many("INSERT INTO events VALUES (?, ?, ?)", rows)
            if sealed:
                self._database.write(
                    "UPDATE games SET sealed = ? WHERE id = ?", write_line(sealed), self.number
                )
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


def claim(database: Database, number: int) -> None:
    if not database.lock(number):
        raise Refusal(N_("game {number} is being played in another window"), number=str(number))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + (", ..." if len(names) > _NAMES_LISTED else "")
