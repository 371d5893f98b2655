"""A visitor's terminal, at the far end of a connection."""

import asyncio
from collections.abc import Callable, Mapping

from thirteen_tui import limits
from thirteen_tui.errors import Refusal
from thirteen_tui.serving.connection import Connection
from thirteen_tui.terminal.driver import Terminal

_RESIZE_SECONDS = 0.1
"""The least time between two layouts of the screen, while a window is being dragged."""


def _sane(width: int, height: int) -> tuple[int, int]:
    """A window's size within the limits. One that is unknown, or zero, is taken as 80 by 24."""
    widest, tallest = limits.WINDOW
    return min(max(width, 0) or 80, widest), min(max(height, 0) or 24, tallest)


class RemoteTerminal(Terminal):
    """A visitor's terminal. It drops frames if they read slowly, and bounds their window's size."""

    def __init__(
        self,
        connection: Connection,
        send: Callable[[bytes], None],
        size: tuple[int, int],
        environ: Mapping[str, str],
    ) -> None:
        super().__init__(_sane(*size), environ)
        self.hung_up = asyncio.Event()
        """Set when no more keys can come, or the server ends the visit."""
        self.connection, self._send = connection, send
        self._new_size: tuple[int, int] | None = None

    @property
    def congested(self) -> bool:
        return super().congested or self.connection.backed_up

    def write(self, data: bytes) -> None:
        self._send(data)

    def end(self, why: Refusal) -> None:
        self.connection.end(why)

    def move_to(self, connection: Connection, size: tuple[int, int]) -> None:
        """Carry on over a new connection, as when a browser comes back, and send a whole frame."""
        old, self.connection = self.connection, connection
        connection.on_end, connection.on_room = old.on_end, old.on_room
        old.release()
        self.reopen(_sane(*size))

    async def until_ready_for_input(self) -> None:
        await asyncio.sleep(0)

    def schedule_frame(self, when: float, draw: Callable[[], None]) -> asyncio.Handle:
        return self.connection.share.draw_at(when, draw)

    def window_changed(self, width: int, height: int) -> None:
        if not self._new_size:
            asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resize)
        self._new_size = _sane(width, height)

    def _resize(self) -> None:
        size, self._new_size = self._new_size, None
        if size:
            self.resized(size)
