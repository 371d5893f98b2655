"""Bytes from a terminal, as keys, pastes and clicks.

Textual's own parser types out a sequence that arrives late or is unknown (textual#4816), and
fails on bytes that are not UTF-8 (textual#6456).
"""

import re

from textual.events import Paste
from textual.message import Message

from thirteen_tui.terminal.keys import key_for
from thirteen_tui.terminal.mouse import mouse_for

LONGEST_PASTE = 1000

_MOST_AT_ONCE = 256
"""The most keys that are taken from one read. Nobody types more, so the rest is dropped."""
_LONGEST_KEY = 32
_ESCAPE = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_STATUS_REPORT = b"\x1b[0n"
_TOKEN = re.compile(
    rb"""
      \x1b (?= \x1b\[ (?: < | M | 0n | 200~ ))      # Esc, and then something that is no key
    | \x1b{1,2} \[ (?: \[[A-E] | \d+\$ )            # the Linux console and rxvt break the rules
    | (?P<unfinished>
        (?: \x1b{1,2} (?: \[\[ | \[M.{0,2} | \[[0-?]{0,40}[ -/]{0,2} | O[\d;]{0,4} )?
          | \x1b? (?: [\xc2-\xf4] | [\xe0-\xf4][\x80-\xbf] | [\xf0-\xf4][\x80-\xbf]{2} )
        ) \Z )
    | \x1b\[M...                                    # a mouse report in the old form
    | \x1b{1,2} (?: \[[0-?]*[ -/]*[@-~]? | O[\d;]{0,4}[@-~] )
    | \x1b? (?: \r\n                                # one character, perhaps with Alt
              | [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{2} | [\xf0-\xf4][\x80-\xbf]{3}
              | . )
    """,
    re.DOTALL | re.VERBOSE,
)


class Acknowledged(Message):
    """The terminal has answered a status request, so it has shown all that came before it."""


class Parser:
    """Cuts a terminal's input into sequences, wherever the reads happen to divide it."""

    def __init__(self) -> None:
        self._pending = b""
        self._pasted: bytes | None = None

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun, before calling `give_up`."""
        if self._pasted is None and self._pending in (_ESCAPE, _ESCAPE * 2):
            return 0.25
        return 2.0 if self._pending or self._pasted is not None else None

    def give_up(self) -> list[Message]:
        """Stop waiting for the rest of a sequence. Its start may be a key in itself, as Esc is."""
        message = _message_for(self._pending) if self._pending and self._pasted is None else None
        self._pending, self._pasted = b"", None
        return [message] if message else []

    def feed(self, data: bytes) -> list[Message]:
        messages: list[Message] = []
        # Alt with an arrow can also start with two escapes, but those come in one read.
        if self._pasted is None and self._pending == data[:1] == _ESCAPE:
            messages = self.give_up()
        data, self._pending = self._pending + data, b""
        at = 0
        while at < len(data) and len(messages) < _MOST_AT_ONCE:
            if self._pasted is not None:
                at = self._paste(self._pasted, data, at, messages)
                continue
            token = _TOKEN.match(data, at)
            assert token
            at = token.end()
            if token["unfinished"]:
                self._pending = token[0]
            elif token[0] == _PASTE_START:
                self._pasted = b""
            elif message := _message_for(token[0]):
                messages.append(message)
        return messages

    def _paste(self, so_far: bytes, data: bytes, at: int, messages: list[Message]) -> int:
        end = data.find(_PASTE_END, at)
        # The end mark may itself arrive in pieces.
        stop = end if end >= 0 else max(at, len(data) - len(_PASTE_END))
        self._pasted = (so_far + data[at:stop])[: 4 * LONGEST_PASTE]  # Up to four bytes a letter.
        if end < 0:
            self._pending = data[stop:]
            return len(data)
        messages.append(Paste(self._pasted.decode(errors="ignore")[:LONGEST_PASTE]))
        self._pasted = None
        return end + len(_PASTE_END)


def _message_for(token: bytes) -> Message | None:
    if token == _STATUS_REPORT:
        return Acknowledged()
    if len(token) > _LONGEST_KEY:
        return None
    if token.startswith((b"\x1b[<", b"\x1b[M")):
        return mouse_for(token)
    try:
        return key_for(token.decode().replace("\r\n", "\r"))
    except UnicodeDecodeError:
        return None
