"""A visitor's terminal, at the end of an SSH channel."""

import asyncio
from collections.abc import Callable

from asyncssh import SSHServerChannel
from textual.message import Message

from thirteen_tui.club.visitor import TokenBucket
from thirteen_tui.ssh import limits
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.terminal.parser import Burst

_VARIABLES = (
    b"LANGUAGE",
    b"LC_ALL",
    b"LC_CTYPE",
    b"LC_MESSAGES",
    b"LANG",
    b"COLORTERM",
    b"NO_COLOR",
)


def environment(channel: SSHServerChannel[bytes]) -> dict[str, str]:
    """The client's own, so that its terminal decides the language and the colours."""
    sent = channel.get_environment_bytes()
    environ = {
        name.decode(): sent[name].decode("ascii", "ignore") for name in _VARIABLES if name in sent
    }
    return environ | {"TERM": channel.get_terminal_type() or ""}


def _sane(width: int, height: int) -> tuple[int, int]:
    return min(width or 80, limits.WIDEST), min(height or 24, limits.TALLEST)


class SshTerminal(Terminal):
    def __init__(self, channel: SSHServerChannel[bytes], backed_up: Callable[[], bool]) -> None:
        super().__init__(_sane(*channel.get_terminal_size()[:2]), environment(channel))
        self._channel, self._backed_up = channel, backed_up
        self._keys = TokenBucket(limits.KEY_BURST, limits.KEYS_PER_SECOND)
        self._resizing: asyncio.TimerHandle | None = None

    @property
    def congested(self) -> bool:
        return super().congested or self._backed_up()

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def deliver(self, messages: list[Message]) -> None:
        super().deliver(messages)
        keys = sum(len(message.keys) if isinstance(message, Burst) else 1 for message in messages)
        if wait := self._keys.borrow(keys):
            self._channel.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._channel.resume_reading)

    def window_changed(self) -> None:
        if not self._resizing:
            loop = asyncio.get_running_loop()
            self._resizing = loop.call_later(limits.RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        self.resized(_sane(*self._channel.get_terminal_size()[:2]))
