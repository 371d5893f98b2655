"""The page behind a reverse proxy, and under a monitor's health checks."""

import asyncio
import re

import aiohttp
import pytest

from tests.support.browsers import Tab, free_port, in_lobby

NAMED = "--trusted-proxy", "127.0.0.1"
FROM_OUTSIDE = """
import socket
accept = socket.socket.accept

def accept_as_if_from_outside(listener):
    client, (host, port) = accept(listener)
    return client, (host.replace("127.0.2.", "192.0.2."), port)

socket.socket.accept = accept_as_if_from_outside
"""
"""Makes a server take the loopback addresses 127.0.2.x for those of other machines."""


def client_at(source):
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(source, 0)))


def ban_the_browser(thirteen):
    """Gives how the operator is told that the one visitor is banned."""
    name = thirteen("admin", "who")[1].splitlines()[1].partition("  web")[0].strip()
    return thirteen("admin", "ban", name)[1].removeprefix(f"{name} is banned, ").strip()


@pytest.mark.parametrize("options", [(), ("--trusted-proxy", "127.0.0.2")])
async def test_only_a_named_proxy_is_believed(serve, http, thirteen, options):
    await in_lobby(http, (await serve("--web", 0, *options)).url, X_Forwarded_For="192.0.2.7")
    assert re.search(" web +127.0.0.1 ", thirteen("admin", "who")[1])


async def test_a_proxy_may_write_a_port_after_the_address(serve, http, thirteen):
    url = (await serve("--web", 0, *NAMED)).url
    for hops in ("198.51.100.1, 192.0.2.7", "192.0.2.8:51234", "[2001:db8::1]:443", "unknown"):
        await in_lobby(http, url, X_Forwarded_For=hops)
    addresses = re.findall(r" web +(\S+)", thirteen("admin", "who")[1])
    assert addresses == ["192.0.2.7", "192.0.2.8", "2001:db8::1", "127.0.0.1"]


async def test_several_proxies_may_be_named_and_whole_networks(serve, http, thirteen):
    url = (await serve("--web", 0, *NAMED, "--trusted-proxy", "198.51.100.0/24")).url
    await in_lobby(http, url, X_Forwarded_For="192.0.2.7, 198.51.100.9")
    assert re.search(" web +192.0.2.7 ", thirteen("admin", "who")[1])


async def test_behind_a_proxy_limits_and_bans_go_by_the_forwarded_address(serve, http, thirteen):
    port, page = free_port(), "https://cards.example.org"
    proxy = "--trusted-proxy", "127.0.0.1", "--public-url", page
    await serve("--web", port, *proxy, "--max-per-address", 1)

    def visit(address, token=None):
        return Tab.open(
            http, f"http://127.0.0.1:{port}", token, Origin=page, X_Forwarded_For=address
        )

    rude = await visit("2001:db8::1")
    await rude.expect("Play now")
    assert "your address" in await (await visit("2001:db8::2")).ended()
    assert ban_the_browser(thirteen) == "by the browser's token and by the address 2001:db8::/64."
    assert await rude.ended() == "You are banned from this server."
    assert "banned" in await (await visit("2001:db8::3")).ended()
    assert "banned" in await (await visit("192.0.2.7", rude.token)).ended()
    await (await visit("192.0.2.8")).expect("Play now")


@pytest.mark.posix
@pytest.mark.parametrize(
    ("options", "source", "headers"),
    [
        ((), "127.0.0.1", {}),
        ((), "127.0.2.1", {"X_Forwarded_For": "203.0.113.7"}),
        ((), "127.0.2.1", {"X_Real_IP": "203.0.113.7"}),
        (("--trusted-proxy", "192.0.2.1"), "127.0.2.1", {}),
        (NAMED, "127.0.0.1", {"X_Forwarded_For": "203.0.113.7, 198.51.100.1"}),
    ],
    ids=["local", "not named", "another header", "no header", "a second proxy"],
)
async def test_a_ban_never_takes_a_proxys_address(serve, thirteen, options, source, headers):
    url = (await serve("--web", 0, *options, prelude=FROM_OUTSIDE)).url
    async with client_at(source) as proxy:
        rude = await in_lobby(proxy, url, **headers)
        assert ban_the_browser(thirteen) == "by the browser's token."
        assert "banned" in await (await Tab.open(proxy, url, rude.token, **headers)).ended()
        await in_lobby(proxy, url, **headers)


async def test_a_guest_by_ssh_at_a_proxys_address_can_only_be_kicked(serve, thirteen):
    await (await (await serve(*NAMED)).guest("Rude")).expect("Play now")
    assert "can only be kicked" in thirteen("admin", "ban", "Rude")[2]


@pytest.mark.posix
@pytest.mark.parametrize(
    ("options", "stranger"), [((), 200), (("--trusted-proxy", "192.0.2.1"), 403)]
)
async def test_nobody_outside_can_go_round_a_named_proxy(serve, options, stranger):
    url = (await serve("--web", 0, *options, prelude=FROM_OUTSIDE)).url
    for source, status in (("127.0.0.1", 200), ("127.0.2.1", 200), ("127.0.2.9", stranger)):
        async with client_at(source) as client, client.get(url) as page:
            assert page.status == status


async def test_a_silent_browser_is_pinged_before_a_proxy_would_hang_up(serve, http):
    hurried = "from thirteen_tui import limits; limits.PING_SECONDS /= 50"
    url = (await serve("--web", 0, prelude=hurried)).url
    async with http.ws_connect(f"{url}/play", origin=url, autoping=False) as link:
        while (await link.receive(timeout=30)).type is not aiohttp.WSMsgType.PING:
            assert not link.closed


async def test_health_checks_while_others_arrive_leave_nothing_in_the_log(serve, http, log):
    server = await serve("--web", port := free_port())
    arriving = asyncio.gather(*(in_lobby(http, server.url) for _ in range(5)))
    for _check in range(50):
        for each in (server.port, port):
            (await asyncio.open_connection("127.0.0.1", each))[1].close()
        await asyncio.sleep(0.005)
    await arriving
    assert all("comes in" in line for line in log.read_text("utf-8").splitlines())
