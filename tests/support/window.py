"""A real program in a real pty, with pyte as the terminal that shows it."""

import asyncio
import os
import re
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

from thirteen_tui.ui.common.guard import MOMENT

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

THIRTEEN = (sys.executable, "-m", "thirteen_tui")
PATIENCE = float(os.environ.get("PATIENCE", 120))
"""Seconds. A guest's review or flood gets a tenth of a core, which is long on a slow machine."""


class Display:
    """What a terminal shows for the bytes that it is fed."""

    def __init__(self, size=(80, 24), reply=None):
        self.screen = pyte.Screen(*size)
        if reply:
            self.screen.write_process_input = lambda text: reply(text.encode())
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._text = ""

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    @property
    def text(self):
        """What the screen says. Tests poll it, so it is read again only after a change."""
        screen = self.screen
        if screen.dirty:
            screen.dirty.clear()
            rows = (screen.buffer[y] for y in range(screen.lines))
            lines = ("".join(row[x].data for x in range(screen.columns)) for row in rows)
            self._text = "\n".join(lines)
        return self._text

    @property
    def whole_frames(self):
        return self.raw.count(b"\x1b[1;1H")

    def is_guarded(self, keys):
        """Whether these keys hold an Enter that counts only once the screen has been seen.

        Before one, a test presses Ctrl+L, and waits for the app to answer and then for a MOMENT.
        """
        full_screen = self.raw.rfind(b"?1049h") > self.raw.rfind(b"?1049l")
        return full_screen and isinstance(keys, str) and "\r" in keys

    @property
    def depth(self):
        """The most colours that anything sent so far has needed."""
        needs = {
            "truecolor": rb"[\[;][34]8;2;",
            "256": rb"[\[;][34]8;5;",
            "16": rb"[\[;]3[0-7]m|;4[0-7]m",
        }
        return next((name for name, code in needs.items() if re.search(code, self.raw)), "none")


async def until(condition, context=lambda: ""):
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not condition():
        assert asyncio.get_running_loop().time() < deadline, f"gave up waiting on:\n{context()}"
        await asyncio.sleep(0.002)


class RemoteDisplay(Display):
    """A display at the far end of a connection. A subclass has `send`."""

    async def expect(self, *texts):
        await until(lambda: any(text in self.text for text in texts), lambda: self.text)

    async def look(self):
        """For long enough that an Enter or a tap counts."""
        drawn = self.whole_frames
        self.send("\x0c")
        await until(lambda: self.whole_frames > drawn, lambda: self.text)
        await asyncio.sleep(MOMENT)

    async def press(self, keys, then):
        if self.is_guarded(keys):
            await self.look()
        self.send(keys)
        await self.expect(then)


class Window(Display):
    """A program in a pty. On Windows, which has none, the test that opens one is skipped."""

    def __init__(self, *arguments, size=(80, 24), program=THIRTEEN, controlling=True, **environ):
        if sys.platform == "win32":
            pytest.skip("needs a POSIX terminal")
        super().__init__(size, self.send)
        self._just_seen = False
        self.master, self.slave = os.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self._set_size(size)
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | environ,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        if self._just_seen and self.is_guarded(keys):
            self._just_seen = False
            drawn, deadline = self.whole_frames, time.monotonic() + 3
            self.send("\x0c")
            # A multiplexer may find nothing to redraw.
            self.until(lambda: self.whole_frames > drawn or time.monotonic() > deadline)
            time.sleep(MOMENT)
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)

    def read(self, timeout):
        """Whatever has been written, without showing it."""
        ready = select.select([self.master], [], [], timeout)[0]
        return os.read(self.master, 1 << 16) if ready else b""

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting on:\n{self.text}"
            self.feed(self.read(0.02))
        while rest := self.read(0):
            self.feed(rest)

    def expect(self, *texts):
        """Wait for any of the texts."""
        self.until(lambda: any(text in self.text for text in texts))
        self._just_seen = True

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def is_restored(self):
        switches = [(b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?7l", b"?7h")]
        switches += [(b"?2004h", b"?2004l"), (b"?1000h", b"?1000l"), (b"?1006h", b"?1006l")]
        switches += [(b"?1002h", b"?1002l")]
        undone = all(self.raw.rfind(off) >= self.raw.rfind(on) for on, off in switches)
        return undone and b"?1049l" in self.raw and termios.tcgetattr(self.slave) == self.modes

    def unread(self):
        """The input that the program has left for whatever reads the terminal next."""
        tty.setraw(self.slave, termios.TCSANOW)
        return os.read(self.slave, 1024) if select.select([self.slave], [], [], 0)[0] else b""

    def play_to_the_end(self, last_screen="Final standings"):
        def pressing():
            if not (done := last_screen in self.text):
                self.send(" \r")
            return done

        self.until(pressing)

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
