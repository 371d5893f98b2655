"""The plain front's console, over an SSH channel."""

import asyncio
import codecs
import re
from collections import deque
from collections.abc import Callable
from typing import Any, cast

from asyncssh import PTY_ECHO, SSHServerChannel
from asyncssh.editor import SSHLineEditor

from thirteen_tui import limits
from thirteen_tui.plain.console import Console

_LONGEST_LINE = 200
_KEYS_AT_ONCE = re.compile(r"[^\r\n]{1,64}|[\r\n]")
"""How many keys the editor gets at once: few, so that a paste holds nobody up."""
_HISTORY = 20
_STRAY_INPUT = re.compile(
    r"""
      (?<=\r) \n                              # the editor would take CR LF for two lines
    | \x1b (?! [\[O][A-DHF] | OM | \[[134]~ )  # and, unless it knows the key,
      (?: \[[0-?]*[@-~] | O[P-S] )?           # type its tail, or swallow the letter after Esc
    """,
    re.VERBOSE,
)
_UNFINISHED_KEY = re.compile(r"(?:\x1b(?:\[[0-?]{0,20}|O)?)?\Z")
_CURSOR_LEFT = re.compile(r"\x1b\[(\d+)D")


class RemoteConsole(Console):
    """A console on asyncssh's line editor, which keeps a half-typed line below any news.

    With no terminal the editor still gathers the lines, but its echo is not sent.
    """

    def __init__(self, channel: SSHServerChannel[bytes], send: Callable[[bytes], None]) -> None:
        self._channel, self._send = channel, send
        self._echoes = channel.get_terminal_type() is not None
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._keys = self._unfinished_key = ""
        self._ended = False
        self._arrived = asyncio.Event()
        self._typed = _Typed(self._echo)
        ends = cast(Any, self._typed)
        self._editor = SSHLineEditor(ends, ends, True, _HISTORY, _LONGEST_LINE, "xterm", 0)
        # A client that echoes for itself, such as an Emacs shell, sends only whole lines.
        self._sees_keys = self._echoes and channel.get_terminal_mode(PTY_ECHO) != 0
        self._editor.set_echo(self._sees_keys)
        self.window_changed(channel.get_terminal_size()[0])

    def received(self, data: bytes) -> None:
        draft = self._editor._line  # The editor has no public way to read it.
        if self._sees_keys and not (draft or self._keys or self._typed.lines):
            self.line_begun_at = asyncio.get_running_loop().time()
        if len(self._keys) < limits.INPUT_BYTES.burst:
            text = self._unfinished_key + self._decode(data)
            self._unfinished_key = _UNFINISHED_KEY.findall(text)[0]
            self._keys += _STRAY_INPUT.sub("", text.removesuffix(self._unfinished_key))
        self._arrived.set()

    def end_input(self) -> None:
        self._ended = True
        self._arrived.set()

    def erase_draft(self) -> None:
        self._editor.set_input("", 0)
        self._editor.process_output("")  # The editor sends nothing until there is output.

    def window_changed(self, width: int) -> None:
        """Set where lines wrap: on a dumb terminal never, since it cannot move up a row."""
        dumb = self._channel.get_terminal_type() == "dumb"
        self._editor.set_width(3 * _LONGEST_LINE if dumb else width)

    def ring(self) -> None:
        self._echo("\a")

    def write(self, text: str) -> None:
        if not self._echoes:
            self._send(text.encode())
        elif text:
            self._editor.process_output(text)

    async def read_line(self) -> str:
        await asyncio.sleep(0)  # Others have their turn between the lines of a paste.
        while not self._typed.lines:
            if keys := _KEYS_AT_ONCE.match(self._keys):
                self._keys = self._keys[keys.end() :]
                self._editor.process_input(keys[0], None)
                await asyncio.sleep(0)
            elif self._ended:
                raise EOFError
            else:
                self._arrived.clear()
                await self._arrived.wait()
        if (line := self._typed.lines.popleft()) is None:
            raise EOFError
        return line

    def _echo(self, text: str) -> None:
        if self._echoes and text:
            self._send(_CURSOR_LEFT.sub(lambda move: "\b" * int(move[1]), text).encode())


class _Typed:
    """Collects the lines that asyncssh's line editor gives, by posing as its channel and session.

    A line of None is Ctrl+C or Ctrl+D.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self.write = write
        self.lines: deque[str | None] = deque()

    def data_received(self, line: str, _datatype: None) -> None:
        self.lines.append(line)

    def soft_eof_received(self) -> None:
        self.lines.append(None)

    def break_received(self, _milliseconds: int) -> None:
        self.lines.append(None)
