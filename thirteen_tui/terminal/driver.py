"""A terminal at the end of a wire, and the Textual driver that talks to it."""

import asyncio
import signal
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.events import Callback, Resize
from textual.message import Message

from thirteen_tui.terminal.frame_diff import Cursor, FrameDiff, Patch, Pens
from thirteen_tui.terminal.page import Narrator
from thirteen_tui.terminal.parser import Acknowledged, Parser

# The alternate screen, no cursor, no wrapping, marked pastes, and clicks and drags in SGR form.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
# The screen is wiped first, since GNU screen and the Linux console have no other to go back to.
LEAVE = (
    b"\x1b[0m\x1b[H\x1b[J\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_SET_CLIPBOARD = "\x1b]52;"
_SAVE_TITLE = "\x1b[22;0t"
# A terminal that cannot restore its title is left with none, rather than with a stale one.
_RESTORE_TITLE = b"\x1b]2;\x07\x1b[23;0t"

# Buffers on the way hide a slow link, so the terminal itself is asked how far it has got.
_STATUS_REQUEST = b"\x1b[5n"
_ASK_EVERY = 4096
_MOST_IN_FLIGHT = 12288
ANSWER_WITHIN = 3.0
"""Seconds after which a status report that has not come is taken as lost."""
_FIRST_ANSWER_WITHIN = 1.0
"""Seconds to wait for a terminal's first status report: few, since some never send one."""
_SLOWEST_LINK = 4096
"""The bytes a second that a link is assumed to carry at least, while an answer is awaited."""


class Ended(Message):
    """A signal says to stop, or the terminal has gone (textual#5140, #6690)."""

    def __init__(self, cause: signal.Signals) -> None:
        super().__init__()
        self.status = 128 + cause


class Terminal(ABC):
    """A terminal as an app sees it: frames go out as bytes, and bytes come in as events.

    Subclasses carry the bytes. There is no thread and no polling, so an idle app sleeps.
    """

    is_page = False
    """Whether a web page is around it, which can do what `tell` asks."""
    touch = False
    """Whether it is worked by a finger, so that prompts should name buttons and not keys."""
    narrator: Narrator | None = None

    def __init__(self, size: tuple[int, int], environ: Mapping[str, str]) -> None:
        self.size = size
        self.environ = environ
        self._post: Callable[[Message], object] | None = None
        self._parser = Parser()
        self._diff = FrameDiff()
        self._pens: Pens | None = None
        self._title = ""
        self._shown_title: str | None = None
        self._key_timer: asyncio.TimerHandle | None = None
        self._answer_timer: asyncio.TimerHandle | None = None
        self._answers = False
        """Whether this terminal has ever answered a status request."""
        self._in_flight: deque[int] = deque()
        """For each request that is waited for, the bytes sent since the one before it."""
        self._unasked = _ASK_EVERY
        """Bytes sent since the last request. It starts full, so the first frame asks."""
        self._unanswered = 0
        """How many status requests have had no answer, including those that were given up on."""
        self._last_exchange = 0.0
        self._receipt: Callback | None = None
        self._answers_to_receipt = 0
        """How many more of the terminal's answers must come before `when_shown` calls back.

        It is 0 until the frame in question has been sent.
        """

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @property
    def congested(self) -> bool:
        """Whether so much is still on its way that frames should be dropped."""
        return self._answers and sum(self._in_flight) >= _MOST_IN_FLIGHT

    @property
    def owes_answer(self) -> bool:
        """Whether an answer is still expected. Hang up now, and it is typed into the shell."""
        patience = _FIRST_ANSWER_WITHIN
        if self._answers:
            patience = ANSWER_WITHIN + sum(self._in_flight) / _SLOWEST_LINK
        return self._unanswered > 0 and time.monotonic() < self._last_exchange + patience

    async def until_ready_for_input(self) -> None:
        """Wait before a key is handled. On a server, this lets other visitors have their turn."""
        return

    def schedule_frame(self, when: float, draw: Callable[[], None]) -> asyncio.Handle:
        """Draw at this time of the event loop. A busy server may draw later."""
        return asyncio.get_running_loop().call_at(when, draw)

    def when_shown(self, shown: Callable[[], None]) -> None:
        """Have the app call this once the next frame has reached the screen.

        The terminal's answer comes in line with its keys, so it parts those that were pressed
        before that frame from those after, however slow the link or the server is.
        """
        self._receipt, self._answers_to_receipt = Callback(shown), 0

    async def drain(self) -> None:
        """Wait for the answers that are owed. Input must still be passed to `received`."""
        while self.owes_answer:
            await asyncio.sleep(0.02)

    def open(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._diff = FrameDiff()
        self.write(ENTER)

    def reopen(self, size: tuple[int, int]) -> None:
        """Start again on a new wire, where nothing is on its way and nothing has been shown."""
        self._parser = Parser()
        self._in_flight.clear()
        self._unanswered, self._unasked, self._answers_to_receipt = 0, _ASK_EVERY, 0
        if self._post:
            self.open(self._post)
        self.resized(size)  # The app answers this with a whole frame.

    def close(self) -> None:
        if self._post:
            self._post = None
            self.write(LEAVE if self._shown_title is None else _RESTORE_TITLE + LEAVE)
            self._shown_title = None
        for timer in (self._key_timer, self._answer_timer):
            if timer:
                timer.cancel()

    def paint(self, patches: Iterable[Patch], pens: Pens, cursor: Cursor = None) -> None:
        """Show these cells, and leave the terminal's own cursor at a place, or hidden."""
        self._pens = pens
        # A frame may have been drawn before the window shrank. What is too much for a terminal
        # piles up in its last column and row.
        width, height = self.size
        within = ((x, y, cells[: width - x]) for x, y, cells in patches if x < width and y < height)
        self._diff.want(within, cursor)
        self.flush()

    def bell(self) -> None:
        if self._post and not self.congested:
            self.write(b"\a")

    def set_title(self, text: str) -> None:
        """Name the window until the terminal is closed."""
        self._title = "".join(filter(str.isprintable, text))
        self.flush()

    def tell(self, kind: str, value: object) -> None:
        """Pass on what only a web page can use, such as the language or a link to share."""
        return

    def forget(self) -> None:
        """Have the next whole frame sent in full."""
        self._diff.forget()

    def flush(self) -> None:
        """Send the latest frame. While the link is full, frames are dropped instead."""
        if not self._post or self.congested:
            return
        changes = self._diff.catch_up(self._pens) if self._pens and self._diff.behind else ""
        frame = (self._retitle() + changes).encode(errors="replace")
        if self._receipt and not self._answers:
            self._give_receipt()
        elif self._receipt and not self._answers_to_receipt:
            # Before the frame, so that no key from someone who has read it can be ahead.
            self._answers_to_receipt = len(self._in_flight) + 1
            frame = self._request() + frame
        if not frame:
            return
        self._unasked += len(frame)
        # A terminal that has never answered is asked only once.
        if self._unasked >= _ASK_EVERY and (self._answers or not self._in_flight):
            frame += self._request()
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
        """Pass input on to the app, except for the terminal's own answers."""
        for message in messages:
            if isinstance(message, Acknowledged):
                self._answers = True
                self._unanswered = max(0, self._unanswered - 1)
                self._last_exchange = time.monotonic()
                self._acknowledged()
            elif self._post:
                self._post(message)

    def _retitle(self) -> str:
        if self._title == (self._shown_title or ""):
            return ""
        save = _SAVE_TITLE if self._shown_title is None else ""
        self._shown_title = self._title
        return f"{save}\x1b]2;{self._title}\x07"

    def _request(self) -> bytes:
        self._in_flight.append(self._unasked)
        self._unasked = 0
        self._unanswered += 1
        self._last_exchange = time.monotonic()
        self._await_answer()
        return _STATUS_REQUEST

    def _give_receipt(self) -> None:
        if self._post and self._receipt:
            self._post(self._receipt)
        self._receipt = None

    def _acknowledged(self) -> None:
        """Note that the oldest status request is over, and send any frame that was waiting.

        Its answer has come, or is taken as lost so that the screen cannot freeze.
        """
        if self._in_flight:
            self._in_flight.popleft()
        if self._answers_to_receipt:
            self._answers_to_receipt -= 1
            if not self._answers_to_receipt:
                self._give_receipt()
        self._await_answer()
        self.flush()

    def _await_answer(self) -> None:
        if self._answer_timer:
            self._answer_timer.cancel()
        if self._post and self._in_flight and (self.congested or self._answers_to_receipt):
            loop = asyncio.get_running_loop()
            self._answer_timer = loop.call_later(ANSWER_WITHIN, self._acknowledged)


class TerminalDriver(Driver):
    """Joins a Textual app to a `Terminal`, in place of Textual's own driver."""

    def __init__(self, terminal: Terminal, app: App[Any], **_options: object) -> None:
        super().__init__(app, size=terminal.size)
        self._terminal = terminal
        self._deliver = app.post_message

    def write(self, data: str) -> None:
        """Send a bell or a copy to the clipboard, and drop the rest of Textual's own output.

        Frames come by `Terminal.paint` instead.
        """
        if data == "\a":
            self._terminal.bell()
        elif data.startswith(_SET_CLIPBOARD):
            self._terminal.write(data.encode())

    def start_application_mode(self) -> None:
        self._terminal.open(self._deliver)

    def disable_input(self) -> None:
        """Do nothing, since input stops when the terminal is closed."""

    def stop_application_mode(self) -> None:
        self._terminal.close()
