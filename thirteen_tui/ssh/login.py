"""One SSH client: who it is, and the sessions that it may open."""

import asyncssh
from asyncssh import SSHKey, SSHServerConnection

from thirteen_tui.errors import Refusal
from thirteen_tui.serving.server import Server
from thirteen_tui.serving.visits import Caller
from thirteen_tui.ssh.asyncssh_compat import (
    held_for_rekeying,
    send_no_padding_packets,
    transport_of,
)
from thirteen_tui.ssh.authorized_keys import AuthorizedKeys
from thirteen_tui.ssh.session import SshSession


class Login(asyncssh.SSHServer):
    """One SSH connection: who the client is, and whether it may open a session.

    asyncssh refuses every kind of forwarding, since its methods for that are left as they are.
    """

    def __init__(self, server: Server, authorized: AuthorizedKeys | None) -> None:
        self._server, self._authorized = server, authorized
        self._key: str | None = None
        self._session: SshSession | None = None

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._ssh = conn
        self._connection = self._server.admission.accept(transport_of(conn))
        self._connection.queued = self._queued
        send_no_padding_packets(conn)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        # Not proven yet. But a login ends either with this key's signature or as a guest's.
        self._key = key.get_fingerprint("sha256")
        return not self._authorized or self._authorized.admits(key, self._connection.address)

    def kbdint_auth_supported(self) -> bool:
        return not self._authorized

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let in a client with no key as a guest, asking nothing. Clients try this after keys."""
        self._key = None
        return True

    def session_requested(self) -> SshSession | bool:
        """Open a session, if there is room. They run one at a time, and each counts as a login."""
        if self._session and not self._session.ended:
            return False
        try:
            self._server.admission.let_in(self._connection)
        except Refusal as why:
            # In English, since the client has not yet said which language it speaks.
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, f"thirteen: {why}")
            return False
        caller = Caller("ssh", str(self._ssh.get_extra_info("username")), self._key)
        self._session = SshSession(self._server, self._connection, caller)
        return self._session

    def _queued(self) -> int:
        return held_for_rekeying(self._ssh) + (self._session.queued if self._session else 0)
