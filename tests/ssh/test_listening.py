"""Where the server listens, and what it offers there."""

import socket

import pytest

NO_ML_KEM = (
    "import asyncssh.kex as k; k._kex_algs[:] = [a for a in k._kex_algs if b'mlkem' not in a]"
)


def free_port():
    both = {"family": socket.AF_INET6, "dualstack_ipv6": True}
    try:
        with (
            socket.create_server(("::", 0), **both) as probe,
            socket.socket(socket.AF_INET6) as own,
        ):
            own.bind(("::1", 0))
            return probe.getsockname()[1]
    except (OSError, ValueError):
        pytest.skip("needs IPv6 on loopback")


async def test_the_ipv6_wildcard_takes_both_families(serve):
    server = await serve("--host", "::", "--port", free_port())
    for host in ("127.0.0.1", "::1"):
        with socket.create_connection((host, server.port)) as client:
            assert client.recv(16) == b"SSH-2.0-Thirteen"


async def test_a_cryptography_without_ml_kem_offers_what_it_has(serve):
    server = await serve(prelude=NO_ML_KEM)
    await (await server.guest("Ann")).expect("Play now")
