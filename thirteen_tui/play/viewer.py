"""One screen's place at a game that is going on."""

from collections import deque
from collections.abc import Callable

from thirteen_tui.engine.events import Stake
from thirteen_tui.engine.steps import Step


class Viewer:
    """The steps that a screen has yet to show. Each holds the whole game, so any may be lost."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake
        self.steps: deque[Step] = deque(maxlen=64)

    def tell(self, step: Step) -> None:
        # Stakes that are still waiting to be shown go down together.
        if self.steps and isinstance(step.event, Stake) and isinstance(self.steps[-1].event, Stake):
            earlier = self.steps.pop()
            step = Step(earlier.before, earlier.events + step.events, step.after)
        self.steps.append(step)
        self.wake()
