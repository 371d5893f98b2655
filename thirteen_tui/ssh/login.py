"""One SSH client: who it is, and the sessions that it may open."""

import asyncio

import asyncssh
from asyncssh import SSHKey, SSHServerConnection

from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.errors import Refusal
from thirteen_tui.serving import limits
from thirteen_tui.serving.server import Server
from thirteen_tui.serving.visits import Caller
from thirteen_tui.ssh.asyncssh_compat import (
    held_for_rekeying,
    send_no_padding_packets,
    transport_of,
)
from thirteen_tui.ssh.authorized_keys import AuthorizedKeys
from thirteen_tui.ssh.session import Session


class Login(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the methods that this leaves as they are."""

    def __init__(self, server: Server, authorized: AuthorizedKeys | None) -> None:
        self._server, self._authorized = server, authorized
        self._key: str | None = None
        self._session: Session | None = None
        self._sessions = TokenBucket(limits.SESSION_BURST, limits.SESSIONS_PER_SECOND)
        self._let_in = False

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._ssh = conn
        self._connection = self._server.admission.accept(transport_of(conn))
        self._connection.queued = self._queued
        send_no_padding_packets(conn)
        try:
            self._server.admission.check_room(self._connection)
        except Refusal as refusal:
            self._turn_away(refusal)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        # Not proven yet. But a login ends either with this key's signature or as a guest's.
        self._key = key.get_fingerprint("sha256")
        return not self._authorized or self._authorized.admits(key, self._connection.address)

    def kbdint_auth_supported(self) -> bool:
        return not self._authorized

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this after their keys, so it is the way in for guests. Nothing is asked."""
        self._key = None
        return True

    def auth_completed(self) -> None:
        try:
            self._server.admission.let_in(self._connection)
            self._let_in = True
        except Refusal as refusal:
            self._turn_away(refusal)

    def session_requested(self) -> Session | bool:
        busy = self._session and not self._session.ended
        if busy or not self._let_in or not self._sessions.spend():
            return False
        caller = Caller("ssh", str(self._ssh.get_extra_info("username")), self._key)
        self._session = Session(self._server, self._connection, caller)
        return self._session

    def _queued(self) -> int:
        return held_for_rekeying(self._ssh) + (self._session.queued if self._session else 0)

    def _turn_away(self, why: Refusal) -> None:
        """In English, since the client has not yet said which language it speaks."""
        code = asyncssh.DISC_TOO_MANY_CONNECTIONS
        asyncio.get_running_loop().call_soon(self._ssh.disconnect, code, f"thirteen: {why}")
