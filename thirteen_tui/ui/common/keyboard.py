"""Keys, pastes and clicks, given to an app one at a time.

Textual passes each key to the focused widget's own queue and goes on to the next. Keys typed
quickly would then overtake one another, or miss a field that the key before them is opening.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from textual.events import Callback, Key
from textual.message import Message
from textual.message_pump import MessagePump

from thirteen_tui.ui.common.textual_compat import CellApp

_MOST_WAITING = 500
_LONGEST_WORK = 1.0
"""The most seconds to wait for the work of one key.

A widget that is removed may never report that it is done.
"""


class Stroke(NamedTuple):
    """One piece of input, and when it arrived."""

    event: Message
    time: float

    @property
    def is_enter(self) -> bool:
        return isinstance(self.event, Key) and self.event.key == "enter"

    @property
    def is_a_buttons_key(self) -> bool:
        """Whether it is the key that a tap on a button stands for. Those have no character."""
        return isinstance(self.event, Key) and self.event.character == ""


class Keyboard:
    """An app's queue of input. Each piece waits until the work of the last is done."""

    def __init__(self, app: CellApp, deliver: Callable[[Stroke], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[Stroke] = deque()
        self._arrived = asyncio.Event()
        self._settled_on: object = None
        self.idle = asyncio.Event()
        """Set while no input is waiting or being dealt with."""

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def next_is_enter(self) -> bool:
        return bool(self._waiting) and self._waiting[0].is_enter

    def add(self, stroke: Stroke) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(stroke)
            self.idle.clear()
            self._arrived.set()

    async def run(self) -> None:
        while True:
            # Screens also change by themselves, as when a game starts under an open chat.
            while self._settled_on != self._app.screen_stack:
                await self._settle()
            if not self._waiting:
                self.idle.set()
                self._arrived.clear()
                await self._arrived.wait()
                continue
            await self._deliver(self._waiting.popleft())
            if self._may_have_work():
                await self._settle()

    def _may_have_work(self) -> bool:
        """Whether the last key may have left messages that must be waited for.

        At the table nothing has the focus, and most keys are dealt with and post nothing.
        """
        app = self._app
        return bool(
            app.focused or any(node.message_queue_size for node in (app, *app.screen_stack))
        )

    async def _settle(self) -> None:
        """Wait until the last key, and the messages that it led to, have bubbled up to the app."""
        app, before = self._app, None
        while app.screen_stack and before != (now := (app.screen, app.focused)):
            before = now
            # Once for the key, and once more for what a focused widget's binding posts.
            for node in app.focused.ancestors_with_self * 2 if app.focused else (app.screen, app):
                await _emptied(node)
        self._settled_on = app.screen_stack


async def _emptied(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.post_message(Callback(done.set)):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WORK):
                await done.wait()
