"""A visitor's terminal, at the far end of a connection."""

import asyncio
from collections.abc import Callable, Mapping

from thirteen_tui.serving import limits
from thirteen_tui.serving.connection import Connection
from thirteen_tui.serving.frame_queue import frame_queue
from thirteen_tui.serving.shares import within_share
from thirteen_tui.terminal.driver import Terminal


def _sane(width: int, height: int) -> tuple[int, int]:
    return min(max(width, 0) or 80, limits.WIDEST), min(max(height, 0) or 24, limits.TALLEST)


class RemoteTerminal(Terminal):
    """Drops frames for a client that reads slowly, and bounds its size and its resizing."""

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
        self._connection, self._send = connection, send
        self._new_size: tuple[int, int] | None = None

    @property
    def congested(self) -> bool:
        return super().congested or self._connection.backed_up

    def write(self, data: bytes) -> None:
        self._send(data)

    async def until_ready_for_input(self) -> None:
        await within_share()

    def schedule_frame(self, when: float, draw: Callable[[], None]) -> asyncio.Handle:
        return frame_queue().add_at(when, draw, self._connection.share)

    def window_changed(self, width: int, height: int) -> None:
        if not self._new_size:
            asyncio.get_running_loop().call_later(limits.RESIZE_SECONDS, self._resize)
        self._new_size = _sane(width, height)

    def _resize(self) -> None:
        size, self._new_size = self._new_size, None
        if size:
            self.resized(size)
