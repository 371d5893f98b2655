"""The web's way in is as safe as SSH's. These tests need no browser."""

import asyncio
import re
import signal
import sys

import aiohttp
import pytest

from tests.support.apps import until
from tests.support.browsers import Tab, free_port, in_lobby
from tests.support.guests import keys_to_open, new_key, run


async def raw_request(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(server.url.rpartition(":")[2]))
    writer.write(request)
    try:
        return await reader.read()
    finally:
        writer.close()


async def test_the_page_and_its_files_are_served_and_nothing_else(serve, http):
    server = await serve("--web", 0)
    async with http.get(server.url, headers={"Accept-Language": "uk, ru-RU;q=0.8, en"}) as page:
        text = await page.text()
        assert '<html lang="ru">' in text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        cookie = page.cookies["thirteen"]
        assert (len(cookie.value), cookie["httponly"], cookie["samesite"]) == (64, True, "Lax")
        assert not cookie["secure"]
    for name in [*re.findall(r'(?:src|href)="([\w.]+)"', text), "font.ttf", "socket.js"]:
        async with http.get(f"{server.url}/{name}") as file:
            assert (file.status, len(await file.read()) > 100) == (200, True)
    for path in ("/index.html", "/../files.py", "/%2e%2e/files.py", "/page.js/", "/js/textual.js"):
        reply = await raw_request(
            server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        assert reply.split()[1] == b"404"
    assert (await http.post(server.url)).status == 405
    assert (await raw_request(server, b"\x16\x03\x01 not HTTP\r\n\r\n")).split()[1] == b"400"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"},
    ],
)
async def test_another_sites_page_cannot_connect(serve, http, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await Tab.open(http, (await serve("--web", 0)).url, **headers)


async def test_a_token_is_an_identity_through_a_second_tab_and_a_restart(serve, http, log, data):
    server = await serve("--web", 0)
    first = await in_lobby(http, server.url)
    await first.press("\r", "Table 1")
    second = await Tab.open(http, server.url, first.token)
    await second.expect("Table 1")
    await first.ended()
    assert first.farewell == {"line": "You have connected from somewhere else.", "retry": False}
    server.process.send_signal(signal.SIGTERM)
    await second.ended()
    assert sys.platform == "win32" or second.farewell["retry"]  # There, the signal is a kill.
    await server.process.wait()
    server = await serve("--web", 0)
    await (await Tab.open(http, server.url, first.token)).expect("Table 1")
    await in_lobby(http, server.url)
    for file in (log, *data.glob("server/thirteen.db*")):
        assert first.token.encode() not in file.read_bytes()


async def test_a_browser_that_comes_back_finds_its_screen_as_it_was(serve, http, log):
    url = (await serve("--web", 0)).url
    tab = await in_lobby(http, url)
    await tab.press(keys_to_open("New table", tab.text), "Who may join")
    await tab.press("\x1b[B7", " 7 ")
    for size in ((80, 24), (40, 32)):
        await tab.socket.close()
        tab = await Tab.open(http, url, tab.token, size=size)
        await tab.expect("Who may join")
        await tab.expect(" 7 ")
    assert log.read_text("utf-8").count("comes in") == 1


async def test_the_buttons_of_the_pages_field_do_nothing_once_it_has_closed(serve, http):
    tab = await in_lobby(http, (await serve("--web", 0)).url)
    await tab.say("key", "enter")
    await tab.press(keys_to_open("Enter a code", tab.text), "Come in to")
    await tab.say("edit", "zzz\x1b[2J")
    await tab.expect("zzz[2J")
    await tab.say("key", "escape")
    await tab.expect("Play now")


async def test_an_app_that_waits_keeps_its_place_until_its_time_is_up(serve, http, log):
    prelude = "from thirteen_tui import limits; limits.RETURN_SECONDS = 1.5"
    url = (await serve("--web", 0, "--max-connections", 1, prelude=prelude)).url
    first = await in_lobby(http, url)
    await first.socket.close()
    assert await (await Tab.open(http, url)).ended() == "The server is full."
    again = await in_lobby(http, url, token=first.token)
    assert await (await Tab.open(http, url)).ended() == "The server is full."
    await again.socket.close()
    await until(lambda: "leaves" in log.read_text("utf-8"))
    await in_lobby(http, url)


@pytest.mark.posix
async def test_a_shutdown_does_not_wait_for_a_browser_that_has_gone(serve, http):
    server = await serve("--web", 0)
    await (await in_lobby(http, server.url)).socket.close()
    server.process.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(server.process.wait(), 30) == 0


async def test_the_page_is_found_under_its_public_address(serve, http):
    port = free_port()
    await serve("--web", port, "--public-url", "https://Карты.example:443/cards/")
    url = f"http://127.0.0.1:{port}"
    async with http.get(f"{url}/cards", allow_redirects=False) as bare:
        assert bare.headers["Location"] == "/cards/"
    for passed_on in (f"{url}/cards", url):
        async with http.get(f"{passed_on}/") as page:
            assert 'og:description" content="The old banking card game' in await page.text()
            assert page.cookies["thirteen"]["secure"]
        await in_lobby(http, passed_on, Origin="https://xn--80atti9b.example")


async def test_a_browser_gets_its_own_language_and_size(serve, http):
    url = (await serve("--web", 0)).url
    tab = await Tab.open(http, url, size=(20, 5), Accept_Language="ru-RU,ru;q=0.9")
    await tab.say("resize", {"width": -1, "height": 10**30})
    tab.screen.resize(100, 80)
    await tab.expect("Играть сейчас")


@pytest.mark.parametrize(
    ("messages", "line"),
    [
        (["{"], "not understood"),
        (["[" * 50_000], "not understood"),
        (['["focus"]' + " " * 60_000] * 10, "too much input"),
        (["x" * 300_000], ""),
    ],
    ids=["malformed", "nested", "flood", "too long"],
)
async def test_bad_input_ends_only_that_connection(serve, http, messages, line):
    url = (await serve("--web", 0)).url
    rude, other = await in_lobby(http, url), await in_lobby(http, url)
    for message in messages:
        await rude.socket.send_str(message)
    assert line in (await rude.ended() or "")
    for ignored in (
        ["stdin", 5],
        ["stdin", "\ud800"],
        ["resize", {"width": "x"}],
        ["edit"],
        [],
        [None],
    ):
        await other.say(*ignored)
    await other.press("\r", "Table 1")


async def test_browsers_and_ssh_clients_are_counted_together(serve, http):
    server = await serve("--web", 0, "--max-connections", 2)
    await (await server.guest("Ann")).expect("Play now")
    await in_lobby(http, server.url)
    assert await (await Tab.open(http, server.url)).ended() == "The server is full."


async def test_a_private_server_lets_a_browser_in_only_by_a_members_link(serve, http, tmp_path):
    key = new_key()
    key.write_public_key(tmp_path / "keys")
    server = await serve("--web", 0, "--authorized-keys", tmp_path / "keys")
    ann = await server.guest("Ann", key, size=(120, 40))
    await ann.expect("Play now")
    await ann.open("New table", "Who may join")
    await ann.press("\r", "http://")
    ticket, code = re.search(r"/#((\w+)-\w+)", ann.text).groups()
    for guess in ("", code, f"{code}-{'0' * 20}", "é"):
        assert "private" in await (await Tab.open(http, server.url, table=guess)).ended()
    await (await Tab.open(http, server.url, table=ticket)).expect("Waiting for Ann")


async def test_without_the_extra_the_option_says_what_to_install():
    prelude = "import sys; sys.modules['textual_serve'] = None"
    status, _, err = await run("serve", "--port", 0, "--web", 0, prelude=prelude)
    assert (status, err.count("\n"), "thirteen-tui[web]" in err) == (1, 1, True)
