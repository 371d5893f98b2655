"""How the news of a game reaches one front: a queue of steps, and a way to wait for more."""

import asyncio
from collections import deque
from weakref import WeakSet

from thirteen_tui.engine.events import Stake
from thirteen_tui.engine.steps import Step


class Viewer:
    """The steps that a front has yet to show. Each holds the whole game, so any may be lost."""

    def __init__(self) -> None:
        self.steps: deque[Step] = deque(maxlen=64)
        self._listeners: WeakSet[asyncio.Event] = WeakSet()

    def listen(self) -> asyncio.Event:
        """An event that is set at each change, for as long as the caller keeps it."""
        self._listeners.add(changed := asyncio.Event())
        changed.set()
        return changed

    def wake(self) -> None:
        """Tell every listener that something has changed."""
        for changed in self._listeners:
            changed.set()

    def tell(self, step: Step) -> None:
        # Stakes that are still waiting to be shown go down together.
        if self.steps and isinstance(step.event, Stake) and isinstance(self.steps[-1].event, Stake):
            earlier = self.steps.pop()
            step = Step(earlier.before, earlier.events + step.events, step.after)
        self.steps.append(step)
        self.wake()
