"""The time that people have for a question at a shared table."""

from asyncio import get_running_loop

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.engine.steps import Step


def now() -> float:
    """The event loop's time, which every deadline in the club is given in."""
    return get_running_loop().time()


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
        """Run on through a step, unless it puts a new question to someone."""
        before, after = step.before, step.after
        waited_for = set(asked(after)) - after.bots.keys()
        same_turn = after.turn == before.turn and after.phase is before.phase
        if not (same_turn and waited_for and waited_for <= set(asked(before))):
            self.stop()
