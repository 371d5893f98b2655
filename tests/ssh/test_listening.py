"""Where the server listens, and what it offers there."""

import socket
from contextlib import ExitStack, suppress

import pytest

from tests.support.browsers import free_port
from tests.support.guests import run

NO_ML_KEM = (
    "import asyncssh.kex as k; k._kex_algs[:] = [a for a in k._kex_algs if b'mlkem' not in a]"
)


def needs_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on loopback")


async def test_the_ipv6_wildcard_takes_both_families(serve, http):
    needs_ipv6()
    server = await serve("--host", "::", "--port", free_port(), "--web", web := free_port())
    for host, in_url in (("127.0.0.1", "127.0.0.1"), ("::1", "[::1]")):
        with socket.create_connection((host, server.port)) as client:
            assert client.recv(16) == b"SSH-2.0-Thirteen"
        assert (await http.head(f"http://{in_url}:{web}")).status == 200


async def test_by_default_it_listens_on_this_machine_only_and_on_port_2213():
    with ExitStack() as holding:
        with suppress(OSError):  # If it is taken already, that does as well.
            holding.enter_context(socket.create_server(("127.0.0.1", 2213)))
        assert "cannot listen on 127.0.0.1, port 2213" in (await run("serve"))[2]


async def test_a_cryptography_without_ml_kem_offers_what_it_has(serve):
    server = await serve(prelude=NO_ML_KEM)
    await (await server.guest("Ann")).expect("Play now")
