"""One client's socket, kept within the limits whichever protocol it speaks."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from thirteen_tui import limits
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving.shares import Share
from thirteen_tui.token_bucket import TokenBucket

BACKED_UP_BYTES = 32 * 1024
"""How much output may wait to be sent to a client before its frames are dropped."""

_BYTES_IN_A_TURN = 1024
_GRACE_SECONDS = 2

log = logging.getLogger(__name__)
_warnings = TokenBucket(limits.WARNINGS)


def warn(address: str, what: str) -> None:
    """Log what a client did, but not so often that clients could fill the disk."""
    if _warnings.spend():
        log.warning("%s: %s", address, what)


class Connection(asyncio.Protocol):
    """Stands between a transport and its protocol, and passes on input in the client's own turn."""

    def __init__(self, transport: asyncio.Transport, gone: Callable[["Connection"], None]) -> None:
        """`gone` is called once the socket has closed and nothing runs for it any more."""
        self.address = str((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        self.proxied = False
        """Whether `address` may be a proxy's, which many visitors share and no ban may take."""
        self.share = Share()
        self.farewell: Refusal | None = None
        """Why the server is ending this connection."""
        self.queued: Callable[[], int] = lambda: 0
        """Counts the output that the protocol has yet to give to the transport."""
        self.on_room: Callable[[], None] = lambda: None
        """Called now and then while there is room for more output."""
        self.on_end: Callable[[], None] | None = None
        """Called to end the visit that is running on this connection. None if there is none."""
        self._transport, self._gone = transport, gone
        self._protocol: asyncio.Protocol = transport.get_protocol()  # type: ignore[assignment]
        self._loop = asyncio.get_running_loop()
        self._allowance = TokenBucket(limits.INPUT_BYTES)
        self._flooded = self._closed = False
        self._deadline = self._loop.call_later(limits.LOGIN_SECONDS, self.abort)
        transport.set_protocol(self)

    @property
    def unsent(self) -> int:
        return 0 if self._closed else self.queued() + self._transport.get_write_buffer_size()

    @property
    def backed_up(self) -> bool:
        return self._closed or self.unsent > BACKED_UP_BYTES

    def context(self) -> Context:
        """A context whose tasks and callbacks are charged to this client's share of the core."""
        return self.share.keys.context()

    def release(self) -> None:
        """Note that the client's visit or export is over. It must start another, or be dropped."""
        self.on_room, self.on_end = lambda: None, None
        if self._closed:
            self._gone(self)
        elif not self.farewell:
            self._abort_in(limits.LOGIN_SECONDS)

    def stop_login_clock(self) -> None:
        if not self.farewell:
            self._deadline.cancel()

    def end(self, why: Refusal) -> None:
        """Say why if the client is listening, and hang up in any case."""
        if not self.farewell:
            self.farewell = why
            self._abort_in(_GRACE_SECONDS if self.on_end else 0)
            if self.on_end:
                self.on_end()

    def abort(self) -> None:
        if not self._closed:
            self._transport.abort()

    def tend(self) -> None:
        """Drop a client that has stopped reading, or else offer it more output.

        Not every buffer says when it drains, so the server calls this now and then.
        """
        if self.unsent > limits.UNSENT_BYTES:
            warn(self.address, "dropped: it has stopped reading")
            self.abort()
        elif not self.backed_up:
            self.on_room()

    def data_received(self, data: bytes) -> None:
        if self._flooded:
            return
        if self._allowance.spend(len(data)):
            self._transport.pause_reading()
            self._loop.call_soon(self._pass_on, data, context=self.context())
        else:
            self._flooded = True
            warn(self.address, "dropped: too much input")
            self.end(Refusal(N_("disconnected: too much input")))

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()
        self.tend()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self._deadline.cancel()
        if not self.on_end:
            self._gone(self)
        # In the client's own turn, so that it cannot overtake the protocol's start.
        self._loop.call_soon(self._protocol.connection_lost, exc, context=self.context())

    def _pass_on(self, data: bytes) -> None:
        if self._closed:
            return
        self._protocol.data_received(data[:_BYTES_IN_A_TURN])
        if rest := data[_BYTES_IN_A_TURN:]:
            self._loop.call_soon(self._pass_on, rest)
        else:
            self._transport.resume_reading()

    def _abort_in(self, seconds: float) -> None:
        self._deadline.cancel()
        # A cancelled timer keeps its context until it is due, and the caller's may hold an app.
        self._deadline = self._loop.call_later(seconds, self.abort, context=Context())
