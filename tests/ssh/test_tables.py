"""Real SSH clients at the tables. tests/club/test_evening.py plays a whole evening."""

import asyncio
import re
import signal

import asyncssh
import pytest

from tests.support.apps import until
from tests.support.guests import OPENSSH, keys_to_open, new_key, play
from tests.support.window import Window

DOWN, RIGHT = "\x1b[B", "\x1b[C"


async def test_each_sees_the_table_in_their_own_language_colours_and_seat(serve):
    server = await serve()
    ann = await server.guest("Ann", env={"COLORTERM": "truecolor"})
    await ann.open("New table", "Who may join")
    await ann.press("\r", "127.0.0.1 join ")
    command = re.search(r"join \w+", ann.text)[0]
    ivan = await server.guest("Иван", term="xterm", env={"LANG": "ru_RU.UTF-8"}, command=command)
    await ann.expect("Иван")
    await play([ann], lambda: "Иван" in ivan.text.splitlines()[14][:56])
    await until(lambda: "Ann" in ann.text.splitlines()[14][:56])
    assert (ann.depth, ivan.depth) == ("truecolor", "16")

    await ivan.press("е", "Написать всем")
    ivan.send("\x1b[200~[b]привет\x1b[2J\x1b[201~\r")
    await ann.expect("Иван: [b]привет[2J")
    assert b"\x1b[2J" not in ann.raw


async def test_a_clients_no_color_is_obeyed(serve):
    guest = await (await serve()).guest("Ann", env={"COLORTERM": "truecolor", "NO_COLOR": "1"})
    await guest.expect("Play now")
    assert guest.depth == "none"


async def test_a_second_login_with_a_key_replaces_the_first(serve):
    server, key = await serve(), new_key()
    first = await server.guest("Ann", key)
    await first.expect("Play now")
    await first.press("\r", "enter ")
    await first.expect("Table 1")
    assert (await server.run("export 1", key)).exit_status == 0
    assert not first.closed
    second = await server.guest("Ann", key)
    await second.expect("Table 1")
    assert await first.ended() == 1
    assert first.raw.endswith(b"\x1b[?25hthirteen: you have connected from somewhere else\r\n")


async def test_showing_a_public_key_without_its_signature_gives_no_identity(serve):
    server, key = await serve(), new_key()
    await (await server.guest("Ann", key)).expect("Welcome, Ann.")
    unsigned = asyncssh.load_keypairs([new_key()])[0]
    unsigned.public_data = unsigned.key_public_data = key.public_data
    await (await server.guest("Ann", unsigned)).expect("Welcome, Ann 2.")


async def test_a_member_keeps_their_settings(serve):
    server, key = await serve(), new_key()
    guest = await server.guest("Ann", key)
    await guest.open("Settings", "Language")
    await guest.press(RIGHT, "Язык")
    await (await server.guest("Ann", key)).expect("Играть сейчас")
    await (await server.guest("Bea")).expect("Play now")


@pytest.mark.posix
async def test_sigterm_tells_the_players_and_restores_their_terminals(serve):
    server = await serve()
    guest = await server.guest("Ann")
    await guest.expect("Play now")
    await guest.press("\r", "Table 1")
    server.process.send_signal(signal.SIGTERM)
    await guest.ended()
    assert b"\x1b[?1049l\x1b[?25hthirteen: the server is shutting down" in guest.raw
    assert re.search(rb"to come back: ssh .* join [\w-]+\r\n$", guest.raw)
    assert await server.process.wait() == 0


async def test_the_openssh_client_plays_a_whole_game_with_a_key(serve, log, tmp_path):
    server = await serve()
    assert f"ssh -p {server.port} NAME@127.0.0.1" in server.greeting
    new_key().write_private_key(tmp_path / "key")
    (tmp_path / "key").chmod(0o600)
    options = *OPENSSH, "-i", tmp_path / "key"

    def session():
        with Window(*options, "-p", server.port, "Ann@127.0.0.1", program=["ssh"]) as window:
            window.expect("Settings")
            window.send(keys_to_open("New table", window.text))
            window.expect("Who may join")
            window.send("\r")
            window.expect("At the table")
            window.play_to_the_end()
            window.send("\x03")
            return window.exit_status(), window.is_restored()

    assert await asyncio.to_thread(session) == (0, True)
    assert "Ann comes in by ssh (SHA256:" in log.read_text("utf-8")
