"""A recorded game that can be walked in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import overload

from thirteen_tui.engine.events import Event, Reveal, Settle, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step, steps
from thirteen_tui.play.ledger import Ledger

Recording = tuple[Table, list[Event]]


class Recordings(Sequence[Recording]):
    """Several saved games, each read only when it is asked for, since a series can be very long."""

    def __init__(self, numbers: Sequence[int], read: Callable[[int], Recording]) -> None:
        self._numbers, self._read = numbers, read

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Recording: ...

    @overload
    def __getitem__(self, index: slice) -> "Recordings": ...

    def __getitem__(self, index: int | slice) -> "Recording | Recordings":
        if isinstance(index, slice):
            return Recordings(self._numbers[index], self._read)
        return self._read(self._numbers[index])


class Replay:
    """The steps of a game, from its table or from some later position, and a place among them."""

    def __init__(self, start: Table | Game, events: Iterable[Event]) -> None:
        self._opening = start if isinstance(start, Game) else open_table(start)
        self._steps = list(steps(self._opening, events))
        self._position = 0
        self.ledger = Ledger(self._opening, keep=None)
        self._run_starts = [0]
        for position, step in enumerate(self._steps, 1):
            self.ledger.note(step)
            if isinstance(step.event, Settle):
                self._run_starts.append(position)

    @property
    def last_step(self) -> Step | None:
        return self._steps[self._position - 1] if self._position else None

    @property
    def game(self) -> Game:
        return self.last_step.after if self.last_step else self._opening

    @property
    def recording(self) -> Recording | None:
        """The game as a record, or None if it starts from a made-up position."""
        if self._opening.banker:
            return None
        return self._opening.table, [event for step in self._steps for event in step.events]

    @property
    def runs(self) -> int:
        return len(self._run_starts) - 1

    @property
    def at_end(self) -> bool:
        return self._position == len(self._steps)

    def forward(self) -> Step | None:
        if self.at_end:
            return None
        self._position += 1
        return self.last_step

    def back(self) -> None:
        self._position = max(0, self._position - 1)
        if self.last_step and isinstance(self.last_step.event, Reveal):
            self.back()

    def next_run(self) -> None:
        later = self._run_starts[bisect_right(self._run_starts, self._position) :]
        self._position = later[0] if later else len(self._steps)

    def previous_run(self) -> None:
        self._position = self._run_starts[max(0, bisect_left(self._run_starts, self._position) - 1)]

    def seek(self, length: int) -> None:
        """Go to where the game was so many events long, or to the start of the step it was in."""
        self._position = bisect_right(self._steps, length, key=lambda step: step.after.length)

    def to_start(self) -> None:
        self._position = 0

    def to_end(self) -> None:
        self._position = len(self._steps)
