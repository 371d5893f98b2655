"""Shows steps frame by frame, keeping to the clock: a frame that is late is dropped."""

import asyncio
from collections import deque
from contextvars import copy_context
from functools import partial
from typing import Protocol

from thirteen_tui.engine.steps import Step
from thirteen_tui.play.scene import Scene, frames
from thirteen_tui.ui.common.textual_compat import CellApp

_LONGEST_LAG = 0.5
_GRACE = 0.03
"""How long the screen may be left as it is, when the next step is about to come."""


class PlaybackScreen(Protocol):
    """The screen that a playback gets its steps from, and shows its scenes on."""

    dwell: float
    """How long a step stays on the screen when there is no motion."""

    def next_step(self) -> Step | None: ...

    def expects_step(self) -> bool:
        """Whether another step will come with nobody acting.

        It is asked once all has been shown.
        """

    def slowness(self) -> float:
        """How long a beat lasts, beside its length at the normal pace."""

    def show(self, scene: Scene) -> None: ...


class Playback:
    """Plays a screen's steps as frames. With nothing to show it holds no timer, until woken."""

    def __init__(self, screen: PlaybackScreen, scene: Scene, app: CellApp) -> None:
        self._screen = screen
        self._guarded = app.guarded
        self._landed = scene
        self._frames: deque[tuple[Scene, float]] = deque()
        self._due = 0.0
        self._show_by: float | None = None
        self._ticket = 0
        self._timer: asyncio.Handle | None = None
        self._loop = asyncio.get_running_loop()
        self._call_at = app.terminal.schedule_frame if app.terminal else self._loop.call_at
        self._context = copy_context()  # Another player's app may be the one to wake this.
        self._paused = False
        self.busy = True

    @property
    def about_to_show(self) -> bool:
        """Whether a frame will come in a moment, so that none need be painted now."""
        return self._timer is not None and self._show_by is not None

    def wake(self) -> None:
        """Look for a step to show, or else show the last scene again, since something has
        changed."""
        if not self._paused and (not self._timer or self._show_by):
            self._due = self._loop.time()
            self._schedule(self._due)

    def hurry(self) -> None:
        """Finish the step under way."""
        self._frames.clear()
        self._due = self._loop.time()
        self._tick()

    def cut_to(self, scene: Scene) -> None:
        self._landed = scene
        self.hurry()

    def pause(self) -> None:
        self._paused = True
        self._cancel()

    def resume(self) -> None:
        self._paused = False
        self.wake()

    def _tick(self) -> None:
        self._cancel()
        if self._paused:
            return
        now = self._loop.time()
        self._due = max(self._due, now - _LONGEST_LAG)
        while self._frames or self._load():
            scene, seconds = self._frames.popleft()
            self._due += seconds * self._screen.slowness() or self._screen.dwell
            if self._due > now:
                self.busy = True
                self._schedule(self._due)
                self._show(scene)
                return
        self.busy = self._screen.expects_step()
        self._show_by = self._show_by or now + _GRACE
        if self.busy and now < self._show_by:
            self._schedule(self._show_by)
        else:
            self._show(self._landed)

    def _show(self, scene: Scene) -> None:
        self._show_by = None
        self._screen.show(scene)

    def _load(self) -> bool:
        while step := self._screen.next_step():
            shown = list(frames(step))
            # A step with no frames of its own leaves the last one's words on the screen.
            self._landed = Scene(step.after, step if shown else self._landed.step)
            if shown:
                self._frames.extend(shown if self._screen.slowness() else [(self._landed, 0)])
                return True
        return False

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _schedule(self, when: float) -> None:
        self._cancel()
        self._ticket += 1
        draw = partial(self._draw, self._ticket)
        self._timer = self._call_at(when, draw)

    def _draw(self, ticket: int) -> None:
        """Go on to the frame that is due, unless it was called off while it waited in the queue."""
        if self._timer and ticket == self._ticket:
            self._context.run(self._guarded, self._tick)
