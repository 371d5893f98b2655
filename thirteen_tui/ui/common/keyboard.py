"""Keys, pastes and clicks, given to an app one at a time.

Textual passes each key to the focused widget's own queue and goes on to the next. Keys typed
quickly would then overtake one another, or miss a field that the key before them is opening.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from textual.app import App
from textual.events import Callback, Event, Key
from textual.message_pump import MessagePump

from thirteen_tui.i18n import on_latin_layout

_MOST_WAITING = 500
_LONGEST_WORK = 1.0
"""Seconds. A widget that is removed may never report that it is done."""

_HELD = 0.1
"""A key that is held down repeats at least this often."""
_BOUNCED = 0.25
_FIRST_REPEAT = 1.1
"""A key that is held down starts to repeat within this time."""
_TYPING_PAUSE = 0.7


class Stroke(NamedTuple):
    """One piece of input, and when it arrived."""

    event: Event
    time: float
    pasted: bool = False

    @property
    def key(self) -> str:
        return self.event.key if isinstance(self.event, Key) else ""

    @property
    def character(self) -> str:
        event = self.event
        return event.character or "" if isinstance(event, Key) and event.is_printable else ""


class Keyboard:
    """An app's queue of input. Each piece waits until the work of the last is done."""

    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[Stroke] = deque()
        self._arrived = asyncio.Event()
        self._previous = self._current = Stroke(Event(), float("-inf"))
        self._typed_at = float("-inf")
        self.idle = asyncio.Event()
        """Set while no input is waiting or being dealt with."""

    @property
    def in_field(self) -> bool:
        """Whether letters are text now, rather than shortcuts."""
        focused = self._app.focused
        return focused is not None and focused.check_consume_key("a", "a")

    @property
    def letter_before(self) -> str:
        """If the key in hand looks like part of a word, the letter typed just before it."""
        before = self._previous
        recent = self._current.time - before.time < _TYPING_PAUSE
        return on_latin_layout(before.character) if recent and before.character.isalpha() else ""

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, event: Event, *, pasted: bool = False) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(Stroke(event, monotonic(), pasted))
            self.idle.clear()
            self._arrived.set()

    async def run(self) -> None:
        await self._settle()
        while True:
            if not self._waiting:
                self.idle.set()
                self._arrived.clear()
                await self._arrived.wait()
            self._previous, self._current = self._current, self._waiting.popleft()
            screens = self._app.screen_stack
            if event := self._meant(self._current):
                await self._deliver(event)
            if screens != self._app.screen_stack or self._may_have_work():
                await self._settle()

    async def confirms(self, shown_at: float) -> bool:
        """Whether the key in hand was pressed on purpose, for something first shown at that time.

        An Enter that bounces, is held down, or ends a burst of words was not.
        """
        now = self._current
        seen_for = now.time - shown_at
        again = self._previous.key == now.key == "enter"
        gap = now.time - self._previous.time if again else float("inf")
        if self._previous.pasted and now.time - self._previous.time < _TYPING_PAUSE:
            return False
        if seen_for < 0 or gap <= _HELD or max(seen_for, gap) <= _BOUNCED:
            return False
        if gap < _FIRST_REPEAT:
            # The first repeat of a held key can be told from a second press only by what follows.
            await asyncio.sleep(_HELD)
            return not (self._waiting and self._waiting[0].key == "enter")
        return True

    def _meant(self, stroke: Stroke) -> Event | None:
        """Letters become shortcuts whatever the layout, unless they were meant as text."""
        if self.in_field:
            self._typed_at = float("-inf") if stroke.key in ("enter", "escape") else stroke.time
            return stroke.event
        # A field that closes by itself, as when a game ends, still swallows what is being typed.
        if (stroke.character or stroke.key == "enter") and (
            stroke.time - self._typed_at < _TYPING_PAUSE and self._previous.character
        ):
            self._typed_at = stroke.time
            return None
        self._typed_at = float("-inf")
        if stroke.pasted and stroke.key != "ctrl+c":
            return None
        if stroke.character.isalpha() and "+" not in stroke.key:
            return Key(on_latin_layout(stroke.character), stroke.character)
        return stroke.event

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


async def _emptied(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.post_message(Callback(done.set)):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WORK):
                await done.wait()
