"""The time that people have for a question at a shared table."""

import asyncio
from contextlib import suppress

from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question, asked
from thirteen_tui.engine.steps import Step

EXTRA_SECONDS = 5.0
"""The least time that a punter has once the stake before theirs is down."""
_SILENCES_WAITED_FOR = 3


def now() -> float:
    """The event loop's time, which every deadline in the club is given in."""
    return asyncio.get_running_loop().time()


async def sleep_until(when: float | None, woken: asyncio.Event) -> None:
    """Sleep until that time, if there is one, or until woken."""
    with suppress(TimeoutError):
        async with asyncio.timeout_at(when):
            await woken.wait()


class Clock:
    """One deadline for all the open questions, since punters are asked at once.

    Their stakes go down in turn, so the deadline is put off for one whose turn comes late.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline: float | None = None
        self.silences = 0
        """How many connected people have let the time run out since the clock was started."""
        self._started_at, self._player = 0.0, ""

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and now() >= self.deadline

    def run_for(self, question: Question, last_key: float | None) -> None:
        """Time the question whose turn it is. Turning a card gets half the time.

        `last_key` is when its player last pressed a key, or None if they have dropped.
        """
        if self.deadline is None:
            self._started_at, self.silences = now(), 0
            self.deadline = now() + self.seconds / (2 if question.phase is Phase.FLIP else 1)
        elif question.player != self._player and self._is_worth_waiting_for(last_key):
            self.deadline = max(self.deadline, now() + min(EXTRA_SECONDS, self.seconds))
        self._player = question.player

    def stop(self) -> None:
        self.deadline = None

    def note(self, step: Step) -> None:
        """Stop the clock after a step, unless the same people are still asked the same question."""
        before, after = step.before, step.after
        waited_for = set(asked(after)) - after.bots.keys()
        same_turn = after.turn == before.turn and after.phase is before.phase
        if not (same_turn and waited_for and waited_for <= set(asked(before))):
            self.stop()

    def _is_worth_waiting_for(self, last_key: float | None) -> bool:
        """Whether a punter whose turn comes late gets extra seconds.

        One who has dropped does not. After a few silences it takes a key press to earn them, so
        that they cannot add up.
        """
        if last_key is None:
            return False
        return self.silences < _SILENCES_WAITED_FOR or last_key > self._started_at
