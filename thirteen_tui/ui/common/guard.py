"""The one rule that stands between input and whatever it would commit.

Enter or a tap is ignored until what it would act on has been on the screen for a moment, and while
it is only repeating. An amount or a line that the player has typed is never held up.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from time import monotonic

from textual.events import Key, MouseDown, MouseUp, Paste
from textual.message import Message

from thirteen_tui.terminal.page import FieldEdited
from thirteen_tui.ui.common.keyboard import Keyboard, Stroke
from thirteen_tui.ui.common.shortcuts import is_in_a_field
from thirteen_tui.ui.common.textual_compat import CellApp

MOMENT = 0.3
"""The fewest seconds in which anyone can have seen something new, or can mean a second press."""
PAUSE = 1.1
"""The seconds within which a key that is held down has started to repeat."""
_NEXT_REPEAT = 0.1
"""The most seconds between two repeats of a key that is held down, once they have started."""
_SAME_SPOT = 4
"""How many cells apart a finger's two taps on one button may land."""
_STEPPING = {"up", "down", "left", "right", "space", "backspace", *"0123456789"}
"""The keys whose buttons are meant to be tapped again and again."""


def _repeats(press: Stroke, last: Stroke) -> bool:
    """Whether a press repeats the last one: Enter after Enter, or a tap on the same spot."""
    if isinstance(press.event, MouseDown) and isinstance(last.event, MouseDown):
        return press.event.offset.get_distance_to(last.event.offset) <= _SAME_SPOT
    return press.is_enter and last.is_enter and not press.is_a_buttons_key


@dataclass
class _Showing:
    """What is on offer, and when it reached the player's screen."""

    subject: object
    since: float = inf
    typed_into: bool = False


class Guard:
    """Applies the rule to each piece of input, before any screen has it."""

    def __init__(self, app: CellApp, keyboard: Keyboard, ask_for_pause: Callable[[], None]) -> None:
        self._app, self._keyboard, self._ask_for_pause = app, keyboard, ask_for_pause
        self.clock = monotonic
        self._showing = _Showing(None)
        self._last_press = Stroke(Message(), -inf)
        self._admitted = True
        """Whether the last Enter or tap was let through to the screen."""

    def watch(self) -> None:
        """Start the wait afresh if the screen offers something new. It is called for each frame."""
        if self._subject() != self._showing.subject:
            self._start_wait()

    async def admits(self, stroke: Stroke) -> bool:
        event = stroke.event
        if isinstance(event, MouseUp):
            return self._admitted
        self.watch()
        last = self._last_press
        if not stroke.is_a_buttons_key:
            self._last_press = stroke
        if isinstance(event, MouseDown) or stroke.is_enter:
            self._admitted = await self._is_meant(stroke, last)
            if self._admitted and stroke.is_enter:
                self._start_wait()
            return self._admitted
        if isinstance(event, Key) and stroke.is_a_buttons_key and event.key not in _STEPPING:
            # A second tap would undo the first, as on Auto or Mute. Over a slow link both taps may
            # have been admitted before the first one's key comes, so its key is judged too.
            if stroke.time - self._showing.since < MOMENT:
                return False
            self._start_wait()
        elif self._is_typing(stroke):
            self._showing.typed_into = True
        return True

    async def _is_meant(self, press: Stroke, last: Stroke) -> bool:
        showing = self._showing
        if press.is_enter and showing.typed_into:
            return True
        gap = press.time - last.time if _repeats(press, last) else inf
        carried_over = gap < PAUSE and (last.time < showing.since or not self._admitted)
        if carried_over and getattr(self._app.screen, "WANTS_A_PAUSE", False):
            if gap > MOMENT:
                self._ask_for_pause()
            return False
        if press.time - showing.since < MOMENT or (press.is_enter and gap < MOMENT):
            return False
        if press.is_enter and gap < PAUSE:
            # The first repeat of a held key can be told from a second press only by what follows.
            await asyncio.sleep(_NEXT_REPEAT)
            self.watch()
            return showing is self._showing and not self._keyboard.next_is_enter
        return True

    def _is_typing(self, stroke: Stroke) -> bool:
        """Whether a piece of input is the player typing an amount or a line.

        Digits that were on their way before a question was shown were not typed for it.
        """
        event = stroke.event
        if is_in_a_field(self._app):
            return isinstance(event, Paste | FieldEdited) or getattr(event, "is_printable", False)
        return isinstance(event, Key) and event.key.isdigit() and stroke.time >= self._showing.since

    def _subject(self) -> object:
        screen = self._app.screen
        return screen, screen.has_class("-too-small"), getattr(screen, "subject", None)

    def _start_wait(self) -> None:
        showing = self._showing = _Showing(self._subject())

        def note_shown() -> None:
            showing.since = self.clock()

        if terminal := self._app.terminal:
            terminal.when_shown(note_shown)
            terminal.flush()
        else:
            note_shown()
