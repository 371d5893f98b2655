"""The terminal that this process was started in, on any system but Windows."""

import asyncio
import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.message import Message

from thirteen_tui.terminal.driver import Ended, Terminal

assert sys.platform != "win32"

_INPUT, _OUTPUT = 0, 1
_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


def report_endings(post: Callable[[Message], object]) -> None:
    """Turn the signals that would kill the process into `Ended`, so that it can tidy up."""
    for ending in _ENDINGS:
        asyncio.get_running_loop().add_signal_handler(ending, post, Ended(ending))


class LocalTerminal(Terminal):
    """Standard input and output, in raw mode while it is open."""

    def __init__(self) -> None:
        super().__init__(_window_size(), os.environ)
        self._cooked: list[Any] = []

    def open(self, post: Callable[[Message], object]) -> None:
        # In the background this stops the process until `fg`, and `kill` can still end it.
        termios.tcdrain(_INPUT)
        self._cooked = termios.tcgetattr(_INPUT)
        loop = asyncio.get_running_loop()
        report_endings(post)
        loop.add_signal_handler(signal.SIGWINCH, lambda: self.resized(_window_size()))
        loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        loop.add_reader(_INPUT, self._read)
        tty.setraw(_INPUT, termios.TCSANOW)
        super().open(post)

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(_INPUT)
        super().close()
        while self.owes_answer:
            if select.select([_INPUT], [], [], 0.05)[0] and not self._read():
                break
        if self._cooked:
            with suppress(termios.error):
                termios.tcsetattr(_INPUT, termios.TCSANOW, self._cooked)

    def suspend(self) -> None:
        """Hand the terminal back to the shell until `fg`."""
        if post := self._post:
            self.close()
            # The terminal is restored, so `kill` may now end the process on the spot.
            for handled in (*_ENDINGS, signal.SIGTSTP):
                signal.signal(handled, signal.SIG_DFL)
            # The whole job stops. A shell waits for its own child, which may be `make`.
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            self.open(post)
            self.resized(_window_size())

    def write(self, data: bytes) -> None:
        try:
            while data:
                try:
                    data = data[os.write(_OUTPUT, data) :]
                except BlockingIOError:  # An earlier program left the terminal non-blocking.
                    select.select([], [_OUTPUT], [])
        except OSError:
            self._hung_up()

    def _read(self) -> bool:
        try:
            data = os.read(_INPUT, 65536)
        except OSError:
            data = b""
        if data:
            self.received(data)
        else:
            self._hung_up()
        return bool(data)

    def _hung_up(self) -> None:
        asyncio.get_running_loop().remove_reader(_INPUT)
        self.deliver([Ended(signal.SIGHUP)])


def _window_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(_OUTPUT)
    except OSError:
        columns = rows = 0
    return columns or 80, rows or 24
