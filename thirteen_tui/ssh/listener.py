"""Listening for SSH clients, and the algorithms that they are offered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncssh
from asyncssh import SSHKey

from thirteen_tui import limits
from thirteen_tui.serving.server import Server
from thirteen_tui.ssh.asyncssh_compat import accept_any_user_name
from thirteen_tui.ssh.authorized_keys import AuthorizedKeys
from thirteen_tui.ssh.login import Login

# Clients prefer ChaCha20 if it is offered, and in asyncssh it costs twice as much for each frame.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
# Dropbear guesses the first of these, and fails with asyncssh if the guess is wrong. The larger
# Diffie-Hellman groups are left out, because one exchange in them stops every table. Each
# pattern must match something, so the ML-KEM hybrids, which older OpenSSLs lack, have none alone.
_KEY_EXCHANGES = "curve25519-sha256,*25519*,*nistp*,diffie-hellman-group14-sha256"


@asynccontextmanager
async def listen_for_ssh(server: Server, key: SSHKey, host: str, port: int) -> AsyncIterator[int]:
    """Serve SSH clients while the context lasts. Gives the port that it opened."""
    path = server.access.authorized_keys
    authorized = AuthorizedKeys(path) if path else None
    accept_any_user_name()
    acceptor = await asyncssh.listen(
        host,
        port,
        backlog=server.admission.backlog,
        server_factory=lambda: Login(server, authorized),
        server_host_keys=[key],
        server_version="Thirteen",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        compression_algs=["none"],  # So that a little input cannot unpack into a lot.
        encryption_algs=_CIPHERS,
        kex_algs=_KEY_EXCHANGES,
        keepalive_interval=limits.LOGIN_SECONDS / 4,  # Three may go unanswered.
        login_timeout=0,  # Each `Connection` has its own clock.
        max_startups=None,  # It refuses clients at random. `Admission` does this job.
    )
    try:
        yield acceptor.get_addresses()[0][1]
    finally:
        acceptor.close()
