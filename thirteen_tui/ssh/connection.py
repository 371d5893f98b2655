"""One client: who it is, and whether it keeps within the limits."""

import asyncio
import logging
from typing import TYPE_CHECKING

import asyncssh
from asyncssh import SSHKey, SSHServerConnection

from thirteen_tui.club.visitor import TokenBucket
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ssh import limits
from thirteen_tui.ssh.asyncssh_compat import meter_input, send_no_padding_packets, unsent
from thirteen_tui.ssh.session import Session

if TYPE_CHECKING:
    from thirteen_tui.ssh.server import Server

_GRACE_SECONDS = 1

log = logging.getLogger(__name__)


class Connection(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the methods that this leaves as they are."""

    def __init__(self, server: "Server") -> None:
        self.server = server
        self.key: str | None = None
        self.session: Session | None = None
        self._input = TokenBucket(limits.INPUT_BURST, limits.INPUT_PER_SECOND)
        self._sessions = TokenBucket(limits.SESSION_BURST, limits.SESSIONS_PER_SECOND)
        self._flooded = False
        self._login: asyncio.TimerHandle | None = None

    @property
    def user_name(self) -> str:
        return str(self._ssh.get_extra_info("username"))

    @property
    def unsent(self) -> int:
        return unsent(self._ssh)

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._ssh = conn
        self.address = str((conn.get_extra_info("peername") or ["0.0.0.0"])[0])
        if why := self.server.register(self):
            log.warning("%s: refused: %s", self.address, why)
            code = asyncssh.DISC_TOO_MANY_CONNECTIONS
            asyncio.get_running_loop().call_soon(conn.disconnect, code, f"thirteen: {why}")
        meter_input(conn, self._admit_input)
        send_no_padding_packets(conn)
        self._start_login_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self.arrived()
        self.server.unregister(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        # Not proven yet. But a login ends either with this key's signature or as a guest's.
        self.key = key.get_fingerprint("sha256")
        return self.server.admits(key, self.address)

    def kbdint_auth_supported(self) -> bool:
        return not self.server.private

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this after their keys, so it is the way in for guests. Nothing is asked."""
        self.key = None
        return True

    def session_requested(self) -> Session | bool:
        if self.session or not self._sessions.spend():
            return False
        self.session = Session(self)
        return self.session

    def arrived(self) -> None:
        """Stop the login clock."""
        if self._login:
            self._login.cancel()

    def session_ended(self) -> None:
        self.session = None
        if not self._ssh.is_closed():
            self._start_login_clock()

    def end(self, why: Refusal) -> None:
        """Say why if the client is listening, and hang up in any case."""
        if self.session:
            self.session.end(why)
        asyncio.get_running_loop().call_later(
            _GRACE_SECONDS if self.session else 0, self._ssh.abort
        )

    def tend(self) -> None:
        """asyncssh does not say when the socket drains, so the server looks now and then."""
        if self.unsent > limits.OUTPUT_MOST:
            log.warning("%s: dropped: it has stopped reading", self.address)
            self._ssh.abort()
        elif self.session:
            self.session.retry_output()

    def _admit_input(self, size: int) -> bool:
        if not self._flooded and not self._input.spend(size):
            self._flooded = True
            log.warning("%s: dropped: too much input", self.address)
            self.end(Refusal(N_("disconnected: too much input")))
        return not self._flooded

    def _start_login_clock(self) -> None:
        self.arrived()
        self._login = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._ssh.abort)
