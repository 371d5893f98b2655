"""Every use of asyncssh's private parts. Each has a test in tests/ssh/test_asyncssh_compat.py."""

import asyncio
from typing import Any

import asyncssh.connection
from asyncssh import SSHServerConnection
from asyncssh.constants import MSG_IGNORE


def transport_of(connection: SSHServerConnection) -> asyncio.Transport:
    assert connection._transport
    return connection._transport


def held_for_rekeying(connection: SSHServerConnection) -> int:
    """Bytes that wait for a key exchange, which a client can start and never finish."""
    return sum(len(part) for _, parts in connection._deferred_packets for part in parts)


def accept_any_user_name() -> None:
    """Turn off asyncssh's check of user names, which refuses emoji. The club tidies names."""
    setattr(asyncssh.connection, "saslprep", str)  # noqa: B010


def send_no_padding_packets(connection: SSHServerConnection) -> None:
    """Stop asyncssh from sending an empty packet before each real one.

    Those protect CBC ciphers, which are not offered here, and each costs an encryption and a system
    call.
    """
    send = connection.send_packet

    def send_unless_empty(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_empty  # type: ignore[method-assign,assignment]
