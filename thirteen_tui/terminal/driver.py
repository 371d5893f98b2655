"""A terminal at the end of a wire, and the Textual driver that talks to it."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.events import Resize
from textual.message import Message

from thirteen_tui.terminal.frame_diff import FrameDiff, Patch, Pens
from thirteen_tui.terminal.parser import Acknowledged, Parser

# The alternate screen, no cursor, no wrapping, marked pastes, and clicks in SGR form.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = b"\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"

# Buffers on the way hide a slow link, so the terminal itself is asked how far it has got.
_STATUS_REQUEST = b"\x1b[5n"
_ASK_EVERY = 4096
_MOST_IN_FLIGHT = 12288
_ANSWER_WITHIN = 3.0


class Terminal(ABC):
    """Subclasses carry the bytes. No thread and no polling: an idle game sleeps."""

    def __init__(self, size: tuple[int, int], environ: Mapping[str, str]) -> None:
        self.size = size
        self.environ = environ
        self._post: Callable[[Message], object] | None = None
        self._parser = Parser()
        self._diff = FrameDiff()
        self._pens: Pens | None = None
        self._key_timer: asyncio.TimerHandle | None = None
        self._answer_timer: asyncio.TimerHandle | None = None
        self._answers = False
        self._in_flight: deque[int] = deque()
        self._unasked = _ASK_EVERY

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @property
    def congested(self) -> bool:
        return self._answers and sum(self._in_flight) >= _MOST_IN_FLIGHT

    @property
    def behind(self) -> bool:
        """Whether the latest frame has yet to be sent."""
        return self._diff.behind

    @property
    def owes_answer(self) -> bool:
        return self._answers and bool(self._in_flight)

    def open(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._diff.forget()
        self.write(ENTER)

    def close(self) -> None:
        if self._post:
            self._post = None
            self.write(LEAVE)
        for timer in (self._key_timer, self._answer_timer):
            if timer:
                timer.cancel()

    def paint(self, patches: Iterable[Patch], pens: Pens) -> None:
        self._pens = pens
        self._diff.want(patches)
        self.flush()

    def forget(self) -> None:
        """Have the next whole frame sent in full."""
        self._diff.forget()

    def flush(self) -> None:
        """Send the latest frame. While the link is full, frames are dropped instead."""
        if not (self._post and self._pens and self._diff.behind) or self.congested:
            return
        frame = self._diff.catch_up(self._pens).encode(errors="replace")
        self._unasked += len(frame)
        # A terminal that has never answered is asked only once.
        if self._unasked >= _ASK_EVERY and (self._answers or not self._in_flight):
            frame += _STATUS_REQUEST
            self._in_flight.append(self._unasked)
            self._unasked = 0
            self._await_answer()
        self.write(frame)

    def received(self, data: bytes) -> None:
        if self._key_timer:
            self._key_timer.cancel()
        self.deliver(self._parser.feed(data))
        if patience := self._parser.patience:
            self._key_timer = asyncio.get_running_loop().call_later(
                patience, lambda: self.deliver(self._parser.give_up())
            )

    def resized(self, size: tuple[int, int]) -> None:
        self.size = size
        if self._post:
            self._post(Resize.from_dimensions(size, None))

    def deliver(self, messages: list[Message]) -> None:
        for message in messages:
            if isinstance(message, Acknowledged):
                self._answers = True
                self._acknowledged()
            elif self._post:
                self._post(message)

    def _acknowledged(self) -> None:
        """An answer has come, or is taken as lost so that the screen cannot freeze."""
        if self._in_flight:
            self._in_flight.popleft()
        self._await_answer()
        self.flush()

    def _await_answer(self) -> None:
        if self._answer_timer:
            self._answer_timer.cancel()
        if self._post and self._in_flight and self.congested:
            loop = asyncio.get_running_loop()
            self._answer_timer = loop.call_later(_ANSWER_WITHIN, self._acknowledged)


class TerminalDriver(Driver):
    def __init__(self, terminal: Terminal, app: App[Any], **_options: object) -> None:
        super().__init__(app, size=terminal.size)
        self._terminal = terminal
        self._deliver = app.post_message

    def write(self, data: str) -> None:
        """Nothing but frames reaches the terminal, and those come by `Terminal.paint`."""

    def start_application_mode(self) -> None:
        self._terminal.open(self._deliver)

    def disable_input(self) -> None:
        """Input stops when the terminal is closed."""

    def stop_application_mode(self) -> None:
        self._terminal.close()
