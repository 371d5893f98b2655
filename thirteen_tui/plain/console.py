"""Lines in and lines out. Nothing is ever redrawn."""

from typing import TextIO

from thirteen_tui.engine.names import plain
from thirteen_tui.i18n import Translator

_LONGEST_LINE = 1000


class Console:
    """Two streams, which may be a terminal or pipes."""

    def __init__(self, source: TextIO, out: TextIO) -> None:
        self._source, self._out = source, out

    def say(self, *lines: str) -> None:
        self._out.writelines(plain(line) + "\n" for line in lines if line)
        self._out.flush()

    def ask(self, prompt: str) -> str:
        """The prompt is a whole line, so that a program that reads lines gets it too."""
        self.say(prompt)
        line = rest = self._source.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        # The rest of a long line is not another answer.
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = self._source.readline(_LONGEST_LINE)
        # Control codes stay in, so that an arrow key or a pasted tab never passes for an answer.
        return line.removeprefix("\ufeff").strip()


class SpokenTranslator(Translator):
    """Writes 1000 for 1 000, which a screen reader would say as two numbers."""

    def number(self, n: int) -> str:
        return super().number(n).replace(" ", "")
