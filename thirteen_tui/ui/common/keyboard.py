"""Keys, pastes and clicks, given to an app one at a time.

Textual passes each key to the focused widget's own queue and goes on to the next. Keys typed
quickly would then overtake one another, or miss a field that the key before them is opening.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

from textual.events import Callback, Key
from textual.message import Message
from textual.message_pump import MessagePump

from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.common.textual_compat import CellApp

_MOST_WAITING = 500
_LONGEST_WORK = 1.0
"""Seconds. A widget that is removed may never report that it is done."""

_HELD = 0.1
"""A key that is held down repeats at least this often."""
_BOUNCED = 0.25
_FIRST_REPEAT = 1.1
"""A key that is held down starts to repeat within this time."""


class Stroke(NamedTuple):
    """One piece of input, and when it arrived."""

    event: Message
    time: float

    @property
    def is_enter(self) -> bool:
        return isinstance(self.event, Key) and self.event.key == "enter"


class Keyboard:
    """An app's queue of input. Each piece waits until the work of the last is done."""

    def __init__(self, app: CellApp, deliver: Callable[[Message], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[Stroke] = deque()
        self._arrived = asyncio.Event()
        self._previous = self._current = Stroke(Message(), -inf)
        self._shown_at = inf
        """When whatever an Enter would now confirm reached the player's screen."""
        self._offers = self._offers_painted = 0
        self._settled_on: object = None
        self.clock: Callable[[], float] = monotonic
        """Tells the time of each key, and of whatever an Enter may confirm."""
        self.idle = asyncio.Event()
        """Set while no input is waiting or being dealt with."""

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def typing(self) -> bool:
        """Whether the key in hand was typed, and does not stand for a click on a button."""
        return bool(getattr(self._current.event, "character", None))

    def add(self, event: Message) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(Stroke(event, self.clock()))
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
            self._previous, self._current = self._current, self._waiting.popleft()
            await self._deliver(self._current.event)
            if self._may_have_work():
                await self._settle()

    def offer(self) -> None:
        """Something new for Enter to confirm is about to be painted."""
        self._shown_at = inf if self._app.terminal else self.clock()
        self._offers += 1

    def before_paint(self, terminal: Terminal) -> None:
        if self._offers_painted != self._offers:
            self._offers_painted = self._offers
            terminal.when_shown(partial(self._note_shown, self._offers))

    async def confirms(self) -> bool:
        """Whether the key in hand was pressed on purpose, for what is on offer.

        An Enter that bounces, is held down or was already on its way was not.
        """
        now, offer = self._current, self._offers
        seen_for = now.time - self._shown_at
        again = self._previous.is_enter and now.is_enter
        gap = now.time - self._previous.time if again else inf
        if seen_for < 0 or gap <= _HELD or max(seen_for, gap) <= _BOUNCED:
            return False
        if gap < _FIRST_REPEAT:
            # The first repeat of a held key can be told from a second press only by what follows.
            await asyncio.sleep(_HELD)
            return offer == self._offers and not (self._waiting and self._waiting[0].is_enter)
        return True

    def _note_shown(self, offer: int) -> None:
        if offer == self._offers:
            self._shown_at = self.clock()

    def _may_have_work(self) -> bool:
        """At the table nothing has the focus, and most keys are dealt with and post nothing."""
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
