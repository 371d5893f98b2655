"""What a game leaves behind it: the ledger, and each player's chips over time.

It is kept up step by step and, for a live game, within a fixed size.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from thirteen_tui.engine.events import (
    Bank,
    Cut,
    End,
    Event,
    Flip,
    Leave,
    Seating,
    Settle,
    Shuffle,
    Stake,
)
from thirteen_tui.engine.game import Game, Result
from thirteen_tui.engine.steps import Step
from thirteen_tui.engine.transfers import Transfer, transfers

LEDGER_ENTRIES = 5000
EVENTS_IN_LEDGER = 5 * LEDGER_ENTRIES
"""Enough events to fill the ledger: a run is at most 15 events, and has 3 entries or more."""
_CHART_POINTS = 128


class NewRun(NamedTuple):
    """Heads a run's entries, from the first move that leads up to it."""


class Entry(NamedTuple):
    """One line of the ledger."""

    length: int
    """How long the game was once this had happened. No screen may show it sooner."""
    run: int
    banker: str
    what: Event | Result | Transfer | NewRun
    bots: Mapping[str, str]
    """Who was a bot then. Their names are translated, even once they have left."""


class Ledger:
    """Takes note of each step of one game."""

    def __init__(self, opening: Game, keep: int | None = LEDGER_ENTRIES) -> None:
        self.entries: deque[Entry] = deque(maxlen=keep)
        self.fortunes = [opening.holdings()]
        """Everyone's chips, after every `stride` runs."""
        self.stride = 1

    def note(self, step: Step) -> None:
        before, events, after = step
        event = events[-1]
        if isinstance(event, Flip):
            return
        if isinstance(event, Settle) and after.result:
            self._plot(after)
        if isinstance(event, Seating) and not before.banker:
            return  # Who came and went before the lot is no part of the game.
        entered, banker = _entered(step), before.banker or after.banker
        run = self.entries[-1].run if self.entries else before.runs_done
        if run <= before.runs_done and isinstance(event, Bank | Shuffle | Cut | Stake | Settle):
            run, entered = before.runs_done + 1, [NewRun(), *entered]
        bots = before.bots if isinstance(event, Leave) else after.bots
        self.entries.extend(Entry(after.length, run, banker, what, bots) for what in entered)

    def latest(self, game: Game) -> Iterator[Entry]:
        """The ledger as it stood at that moment, newest first."""
        return (entry for entry in reversed(self.entries) if entry.length <= game.length)

    def _plot(self, game: Game) -> None:
        if game.runs_done % self.stride == 0:
            self.fortunes.append(game.holdings())
        if len(self.fortunes) > _CHART_POINTS:
            self.fortunes = self.fortunes[::2]
            self.stride *= 2


def _entered(step: Step) -> list[Event | Result | Transfer | NewRun]:
    moved = [move for move in transfers(step) if move.reason != "stake back"]
    if isinstance(step.event, Settle) and step.after.result:
        return [step.after.result, *moved]
    return [*moved] if moved or isinstance(step.event, End) else [step.event]
