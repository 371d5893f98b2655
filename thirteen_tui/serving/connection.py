"""One client's socket, kept within the limits whichever protocol it speaks."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving import limits
from thirteen_tui.serving.shares import Share, current_share

_GRACE_SECONDS = 2

log = logging.getLogger(__name__)
_warnings = TokenBucket(limits.WARNING_BURST, limits.WARNINGS_PER_SECOND)


def warn(address: str, what: str) -> None:
    """Log what a client did, but not so often that clients could fill the disk."""
    if _warnings.spend():
        log.warning("%s: %s", address, what)


def _nothing(*_: object) -> None:
    pass


class Connection(asyncio.Protocol):
    """Stands between a transport and its protocol, and passes on input as the share allows."""

    def __init__(
        self, transport: asyncio.Transport, share: Share, lost: Callable[["Connection"], None]
    ) -> None:
        self.address = str((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        self.share = share
        self.farewell: Refusal | None = None
        """Why the server is ending this connection."""
        self.queued: Callable[[], int] = int
        """Counts the output that the protocol has yet to give to the transport."""
        self.on_room: Callable[[], None] = _nothing
        """Called now and then while there is room for more output."""
        self.on_end: Callable[[], None] | None = None
        """Set while there is someone to say the farewell to."""
        self._transport, self._lost = transport, lost
        self._protocol: asyncio.Protocol = transport.get_protocol()  # type: ignore[assignment]
        self._loop = asyncio.get_running_loop()
        self._context = Context()
        self._context.run(current_share.set, share)
        self._allowance = TokenBucket(limits.INPUT_BURST, limits.INPUT_PER_SECOND)
        self._input = bytearray()
        self._flooded = False
        self._deadline: asyncio.TimerHandle | None = None
        transport.set_protocol(self)
        self.release()

    @property
    def unsent(self) -> int:
        return self.queued() + self._transport.get_write_buffer_size()

    @property
    def backed_up(self) -> bool:
        return self.unsent > limits.OUTPUT_PAUSE

    def context(self) -> Context:
        """For a task that works for this client."""
        return self._context.copy()

    def release(self) -> None:
        """The client has nothing running. It must start something soon, or be dropped."""
        self.on_room, self.on_end = _nothing, None
        if not self.farewell and not self._transport.is_closing():
            self._abort_in(limits.LOGIN_SECONDS)

    def stop_login_clock(self) -> None:
        if self._deadline and not self.farewell:
            self._deadline.cancel()

    def end(self, why: Refusal) -> None:
        """Say why if the client is listening, and hang up in any case."""
        if not self.farewell:
            self.farewell = why
            self._abort_in(_GRACE_SECONDS if self.on_end else 0)
            if self.on_end:
                self.on_end()

    def abort(self) -> None:
        self._transport.abort()

    def tend(self) -> None:
        """Not every buffer says when it drains, so the server looks now and then."""
        if self.unsent > limits.OUTPUT_MOST:
            warn(self.address, "dropped: it has stopped reading")
            self.abort()
        elif not self.backed_up:
            self.share.run(self.on_room)

    def data_received(self, data: bytes) -> None:
        if self._flooded:
            return
        if not self._allowance.spend(len(data)):
            self._flooded = True
            warn(self.address, "dropped: too much input")
            self.end(Refusal(N_("disconnected: too much input")))
            return
        waiting = bool(self._input)
        self._input += data
        if not waiting:
            self._context.run(self.share.run, self._pass_on_input)

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()
        self.tend()

    def connection_lost(self, exc: Exception | None) -> None:
        self._input.clear()
        if self._deadline:
            self._deadline.cancel()
        self._lost(self)
        self.queued = int
        self._protocol.connection_lost(exc)

    def _pass_on_input(self) -> None:
        wait = self.share.wait_for_input()
        if self._input and not wait:
            piece = bytes(self._input[: limits.INPUT_SLICE])
            del self._input[: limits.INPUT_SLICE]
            self._protocol.data_received(piece)
        if self._input:
            self._transport.pause_reading()
            self._loop.call_later(wait, self._pass_on_input)
        else:
            self._transport.resume_reading()

    def _abort_in(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self._loop.call_later(seconds, self.abort, context=Context())
