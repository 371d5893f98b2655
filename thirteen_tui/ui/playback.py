"""Shows steps frame by frame, keeping to the clock: a frame that is late is dropped."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Protocol

from thirteen_tui.engine.steps import Step
from thirteen_tui.play.scene import Scene, frames
from thirteen_tui.ui.frame_queue import frame_queue

_LONGEST_STINT = 0.01
"""How long steps may be taken without a pause for the keyboard."""
_LONGEST_LAG = 0.5


class Stage(Protocol):
    dwell: float
    """How long a step stays on the screen when there is no motion."""

    def next_step(self) -> Step | None: ...

    def slowness(self) -> float:
        """How long a beat lasts, beside its length at the normal pace."""

    def show(self, scene: Scene) -> None: ...


class Playback:
    """With nothing to show it holds no timer, and waits to be woken."""

    def __init__(
        self, stage: Stage, scene: Scene, guarded: Callable[[Callable[[], None]], None]
    ) -> None:
        self._stage = stage
        self._guarded = guarded
        self._landed = scene
        self._frames: deque[tuple[Scene, float]] = deque()
        self._due = 0.0
        self._ticket = 0
        self._timer: asyncio.Handle | None = None
        self._loop = asyncio.get_running_loop()
        self._queue = frame_queue()
        self._context = copy_context()  # Another player's app may be the one to wake this.
        self._closed = False
        self.busy = True

    def wake(self) -> None:
        """There may be a step to show. Go on at once."""
        if not self._timer:
            self._due = self._loop.time()
            self._tick()

    def wake_soon(self) -> None:
        if not self._timer:
            self._due = self._loop.time()
            self._schedule(self._due)

    def hurry(self) -> None:
        """Finish the step under way."""
        self.stop()
        self._frames.clear()
        self.wake()

    def cut_to(self, scene: Scene) -> None:
        self._landed = scene
        self.hurry()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _tick(self) -> None:
        self._timer = None
        if self._closed:
            return
        started = self._loop.time()
        self._due = max(self._due, started - _LONGEST_LAG)
        while self._frames or self._load():
            scene, seconds = self._frames.popleft()
            self._due += seconds * self._stage.slowness() or self._stage.dwell
            now = self._loop.time()
            if self._due > now or now > started + _LONGEST_STINT:
                self.busy = True
                self._schedule(self._due)
                self._stage.show(scene)
                return
        self.busy = False
        self._stage.show(self._landed)

    def _load(self) -> bool:
        while step := self._stage.next_step():
            shown = list(frames(step))
            # A step with no frames of its own leaves the last one's words on the screen.
            self._landed = Scene(step.after, step if shown else self._landed.step)
            if shown:
                self._frames.extend(shown if self._stage.slowness() else [(self._landed, 0)])
                return True
        return False

    def _schedule(self, when: float) -> None:
        self._ticket += 1
        self._timer = self._loop.call_at(when, self._queue.add, partial(self._draw, self._ticket))

    def _draw(self, ticket: int) -> None:
        """A frame that was called off may already be in the queue."""
        if self._timer and ticket == self._ticket:
            self._context.run(self._guarded, self._tick)
