"""The plain front's input and output: whole lines, which are never redrawn."""

import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from importlib import import_module
from string import digits

from thirteen_tui.engine.names import plain
from thirteen_tui.i18n import Translator

LONGEST_LINE = 1000


class Console(ABC):
    """Where one person reads and types: this process's own streams, or an SSH channel."""

    line_begun_at: float | None = None
    """When the last line's first key came, in the event loop's time. None if keys are not seen."""
    zone: tzinfo | None = None
    """The person's time zone. None stands for this machine's own."""

    def now(self) -> datetime:
        return datetime.now(UTC).astimezone(self.zone)

    def say(self, *lines: str) -> None:
        self.write("".join(plain(line) + "\n" for line in lines if line))

    async def ask(self, prompt: str = "") -> str:
        """Read a line. The prompt is said as a whole line, so that a pipe passes it on at once."""
        self.say(prompt)
        # Control codes stay in, so that an arrow key or a pasted tab never passes for an answer.
        return (await self.read_line()).removeprefix("\ufeff").strip()

    def ring(self) -> None:  # noqa: B027
        """Ring the bell, if there is one."""

    @abstractmethod
    def write(self, text: str) -> None: ...

    @abstractmethod
    async def read_line(self) -> str:
        """The next line. Raises EOFError once the input has ended."""


class LocalConsole(Console):
    """Standard input and output. Reading blocks, since at home nothing else is going on."""

    _is_reading = _has_ended = False

    def end_input(self) -> None:
        """End the input as Ctrl+D would. From a signal's handler, it also ends a blocked read."""
        self._has_ended = True
        if self._is_reading:
            raise EOFError

    def write(self, text: str) -> None:
        print(text, end="", flush=True)

    async def read_line(self) -> str:
        try:
            self._is_reading = True
            if self._has_ended:
                raise EOFError
            return self._next_line()
        finally:
            self._is_reading = False

    def _next_line(self) -> str:
        if sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(ImportError):  # The Windows console edits the line by itself.
                editor = import_module("readline")
                for digit in digits:  # Or after a stray Esc, an amount would be a count of repeats.
                    editor.parse_and_bind(rf'"\e{digit}": self-insert')
            return input()
        line = rest = sys.stdin.readline(LONGEST_LINE)
        if not line:
            raise EOFError
        # Skip the rest of a long line, which would otherwise be read as another answer.
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        return line


class SpokenTranslator(Translator):
    """A translator that writes 1000 for 1 000, which a screen reader would say as two numbers."""

    def number(self, n: int) -> str:
        return super().number(n).replace(" ", "")
