"""Fixtures for tests that need a server."""

import aiohttp
import pytest

from tests.support.guests import Served


@pytest.fixture
def log(tmp_path):
    return tmp_path / "server.log"


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def serve(log):
    """Starts servers. Whatever else a test checks, none of them may log a crash."""
    servers = []

    async def start(*options, prelude=""):
        with log.open("ab") as file:
            patient = ("--pace", "instant", "--clock", 600, *options)
            servers.append(await Served.start(*patient, prelude=prelude, log=file))
        return servers[-1]

    yield start
    for server in servers:
        await server.kill()
    assert "Traceback" not in log.read_text("utf-8")
