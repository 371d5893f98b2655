"""The private parts of asyncssh that the server uses. test_clients.py has the user names."""

import asyncio

import asyncssh
import pytest
from asyncssh.constants import MSG_IGNORE

from tests.support.apps import until
from tests.support.guests import new_key
from thirteen_tui.ssh.asyncssh_compat import (
    held_for_rekeying,
    send_no_padding_packets,
    transport_of,
)


@pytest.fixture
async def ends():
    """The server's and the client's end of a connection on loopback."""
    made = []

    class Anyone(asyncssh.SSHServer):
        def connection_made(self, conn):
            made.append(conn)

        def begin_auth(self, username):
            return False

    options = {"server_factory": Anyone, "server_host_keys": [new_key()], "config": None}
    async with asyncssh.listen("127.0.0.1", 0, **options) as acceptor:
        options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        async with asyncssh.connect("127.0.0.1", acceptor.get_port(), **options) as client:
            yield made[0], client
            client.abort()


async def test_the_transport_is_the_connections_own(ends):
    assert isinstance(transport_of(ends[0]), asyncio.Transport)
    assert transport_of(ends[0]).get_protocol() is ends[0]


async def test_output_is_counted_while_a_key_exchange_is_unfinished(ends):
    server, client = ends
    client._transport.pause_reading()
    server._send_kexinit()
    server.send_debug("x" * 1000)
    assert held_for_rekeying(server) > 1000


@pytest.mark.parametrize(("filtered", "padding"), [(False, 1), (True, 0)])
async def test_no_empty_packet_goes_before_a_real_one(ends, filtered, padding):
    server, client = ends
    kinds = []
    client.log_received_packet = lambda kind, *_: kinds.append(kind)
    if filtered:
        send_no_padding_packets(server)
    server._send_global_request(b"keepalive@openssh.com")
    await until(lambda: set(kinds) - {MSG_IGNORE})
    assert kinds.count(MSG_IGNORE) == padding
