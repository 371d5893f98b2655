"""The time that people have for a question at a shared table."""

import asyncio
from contextlib import suppress

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.engine.steps import Step


def now() -> float:
    """The event loop's time, which every deadline in the club is given in."""
    return asyncio.get_running_loop().time()


async def sleep_until(when: float | None, woken: asyncio.Event) -> None:
    """Sleep until that time, if there is one, or until woken."""
    with suppress(TimeoutError):
        async with asyncio.timeout_at(when):
            await woken.wait()


class Clock:
    """One deadline for all the questions that are open, since punters stake side by side."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline: float | None = None

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and now() >= self.deadline

    def start(self, game: Game) -> None:
        """Set the deadline, unless it is set. Turning a card gets half the time."""
        if self.deadline is None:
            self.deadline = now() + self.seconds / (2 if game.phase is Phase.FLIP else 1)

    def stop(self) -> None:
        self.deadline = None

    def note(self, step: Step) -> None:
        """Stop the clock after a step, unless the same people are still asked the same question."""
        before, after = step.before, step.after
        waited_for = set(asked(after)) - after.bots.keys()
        same_turn = after.turn == before.turn and after.phase is before.phase
        if not (same_turn and waited_for and waited_for <= set(asked(before))):
            self.stop()
