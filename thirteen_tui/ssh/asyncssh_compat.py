"""Every use of asyncssh's private parts. tests/ssh/test_limits.py fails if they change."""

from collections.abc import Callable
from typing import Any

from asyncssh import SSHServerConnection
from asyncssh.constants import MSG_IGNORE


def unsent(connection: SSHServerConnection) -> int:
    """Bytes waiting below the channel. A client with a huge window never makes a channel pause."""
    transport = connection._transport
    held_for_rekeying = sum(
        len(part) for _, parts in connection._deferred_packets for part in parts
    )
    return held_for_rekeying + (transport.get_write_buffer_size() if transport else 0)


def meter_input(connection: SSHServerConnection, admit: Callable[[int], bool]) -> None:
    """Ask before each piece of input is parsed, whichever part of the protocol it is for."""
    receive = connection.data_received

    def metered(data: bytes, datatype: Any = None) -> None:
        if admit(len(data)):
            receive(data, datatype)

    connection.data_received = metered  # type: ignore[method-assign]


def send_no_padding_packets(connection: SSHServerConnection) -> None:
    """asyncssh sends an empty packet before each real one, for the sake of CBC ciphers.

    None of those is offered here, and the extra packet doubles the cost of sending a frame.
    """
    send = connection.send_packet

    def send_unless_empty(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_empty  # type: ignore[method-assign,assignment]
