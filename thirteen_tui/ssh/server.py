"""Listening, counting connections, and shutting down in good order."""

import asyncio
import ipaddress
import logging
from collections.abc import Coroutine
from contextvars import Context
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import asyncssh
from asyncssh import SSHAcceptor, SSHKey

from thirteen_tui.club.club import Club
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ssh import limits
from thirteen_tui.ssh.connection import Connection
from thirteen_tui.ssh.keys import authorized_keys, lets_in
from thirteen_tui.ui.textual_compat import leave_output_alone

# Clients prefer ChaCha20 if it is offered, and in asyncssh it costs twice as much for each frame.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]

log = logging.getLogger(__name__)


class AccessPolicy(NamedTuple):
    """Who may come in, and how many."""

    authorized_keys: Path | None = None
    most_connections: int = 500
    most_per_address: int | None = None


class Server:
    def __init__(self, club: Club, key: SSHKey, access: AccessPolicy) -> None:
        self.club = club
        self.connections: set[Connection] = set()
        self._key, self._access = key, access
        self._tasks: set[asyncio.Task[None]] = set()
        self._emptied = asyncio.Event()
        self._acceptor: SSHAcceptor | None = None
        if access.authorized_keys:
            authorized_keys(access.authorized_keys)  # A fault in the file stops the start.

    @property
    def private(self) -> bool:
        return self._access.authorized_keys is not None

    async def listen(self, host: str, port: int) -> int:
        """Start, and give the port that was opened."""
        leave_output_alone()
        self._acceptor = await asyncssh.listen(
            host,
            port,
            backlog=self._access.most_connections,
            server_factory=lambda: Connection(self),
            server_host_keys=[self._key],
            server_version="Thirteen",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=["none"],  # So that a little input cannot unpack into a lot.
            encryption_algs=_CIPHERS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
        )
        self._tending = asyncio.create_task(self._tend())
        return self._acceptor.get_port()

    async def shut_down(self) -> None:
        assert self._acceptor
        self._acceptor.close()
        self.club.halt()
        for connection in list(self.connections):
            connection.end(Refusal(N_("the server is shutting down; your table is saved")))
        while self.connections:
            self._emptied.clear()
            await self._emptied.wait()
        self._tending.cancel()
        await asyncio.gather(*self._tasks)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def register(self, connection: Connection) -> str | None:
        """Count a new connection in, or say why not. Its language is not known yet."""
        if len(self.connections) >= self._access.most_connections:
            return "the server is full"
        source = _source(connection.address)
        most = self._access.most_per_address
        if most or not source.is_loopback:
            neighbours = sum(_source(other.address) == source for other in self.connections)
            if neighbours >= (most or limits.PER_ADDRESS):
                return "too many connections from your address"
        self.connections.add(connection)
        return None

    def unregister(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._emptied.set()

    def admits(self, key: SSHKey, address: str) -> bool:
        """The file is read at each login, so a change to it needs no restart."""
        if not self._access.authorized_keys:
            return True
        try:
            keys = authorized_keys(self._access.authorized_keys)
        except (OSError, Refusal) as error:
            log.error("nobody can come in: %s", error)
            return False
        return lets_in(keys, key, address)

    def replace_others(self, connection: Connection) -> None:
        for other in list(self.connections):
            playing = other.session and other.session.playing
            if (
                connection.key
                and other.key == connection.key
                and other is not connection
                and playing
            ):
                other.end(Refusal(N_("you have connected from somewhere else")))

    async def _tend(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            for connection in list(self.connections):
                connection.tend()


@lru_cache(maxsize=1024)
def _source(address: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    """In IPv6 one machine has a whole /64."""
    bits = 64 if ":" in address and address != "::1" else 128 if ":" in address else 32
    return ipaddress.ip_network((address.partition("%")[0], bits), strict=False)
