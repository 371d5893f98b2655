"""Bytes from a terminal, as keys, pastes and clicks.

Textual names the keys, but the sequences are framed here. Its own parser types out a sequence
that arrives late or is unknown (textual#4816), and fails on bytes that are not UTF-8 (#6456).
"""

import codecs
import re

from textual.events import Key, Paste
from textual.message import Message

from thirteen_tui.terminal.textual_compat import key_for, mouse_for

LONGEST_PASTE = 1000

_MOST_AT_ONCE = 256
"""Nobody types more keys than this between two reads. The rest is dropped unparsed."""
_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_STATUS_REPORT = "\x1b[0n"
_TOKEN = re.compile(
    r"\x1b\[\[[A-E]"  # a function key on the Linux console
    r"|(?P<partial>\x1b(?:\[\[|\[[0-?]{0,40}[ -/]{0,2}|O)?\Z)"
    r"|\x1b\[M...|\x1b\[[0-?]*[ -/]*[@-~]?|\x1bO[@-~]|\x1b[ -~]|\r\n|.",
    re.DOTALL,
)


class Acknowledged(Message):
    """The terminal has answered a status request, so it has shown all that came before it."""


class Burst(Message):
    """Words that arrived all at once: a paste, on a terminal that does not mark them."""

    def __init__(self, keys: list[Key]) -> None:
        super().__init__()
        self.keys = keys


class Parser:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._pending = ""
        self._pasted: str | None = None

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun, before calling `give_up`."""
        if self._pasted is None and self._pending == _ESCAPE:
            return 0.25
        return 2.0 if self._pending or self._pasted is not None else None

    def give_up(self) -> list[Message]:
        lone_escape = self._pasted is None and self._pending == _ESCAPE
        self._pending, self._pasted = "", None
        return [Key("escape", None)] if lone_escape else []

    def feed(self, data: bytes) -> list[Message]:
        text, self._pending = self._pending + self._decode(data), ""
        messages: list[Message] = []
        at = 0
        while at < len(text) and len(messages) < _MOST_AT_ONCE:
            if self._pasted is not None:
                at = self._paste(text, at, messages)
                continue
            token = _TOKEN.match(text, at)
            assert token
            at = token.end()
            if token["partial"]:
                self._pending = token[0]
            elif token[0] == _PASTE_START:
                self._pasted = ""
            elif message := _message_for(token[0]):
                messages.append(message)
        return _gathered(messages)

    def _paste(self, text: str, at: int, messages: list[Message]) -> int:
        end = text.find(_PASTE_END, at)
        # The end mark may itself arrive in pieces.
        stop = end if end >= 0 else max(at, len(text) - len(_PASTE_END))
        self._pasted = f"{self._pasted}{text[at:stop]}"[:LONGEST_PASTE]
        if end < 0:
            self._pending = text[stop:]
            return len(text)
        messages.append(Paste(self._pasted))
        self._pasted = None
        return end + len(_PASTE_END)


def _message_for(token: str) -> Message | None:
    if token == _STATUS_REPORT:
        return Acknowledged()
    if len(token) > 32:
        return None
    if token.startswith("\x1b[<"):
        return mouse_for(token)
    try:
        key = key_for("\r" if token in ("\r\n", "\n") else token)
    except (ValueError, OverflowError):  # A number that is no character.
        return None
    return Key(*key) if key else None


def _gathered(messages: list[Message]) -> list[Message]:
    keys = [message for message in messages if isinstance(message, Key)]
    letters = {key.key for key in keys if len(key.key) == 1 and key.key.isalpha()}
    if len(letters) < 3:
        return messages
    return [*(message for message in messages if not isinstance(message, Key)), Burst(keys)]
