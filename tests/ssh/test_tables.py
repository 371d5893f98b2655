"""Whole games between real SSH clients."""

import asyncio
import json
import re
import signal
import stat

import asyncssh
import pytest

from tests.support.apps import until
from tests.support.guests import new_key, play
from tests.support.window import Window

DOWN, RIGHT = "\x1b[B", "\x1b[C"


async def open_private_table(guest, circuits=1):
    await guest.expect("Play now")
    await guest.press(DOWN + "\r", "Who may join")
    await guest.press(f"{RIGHT}{DOWN}2{DOWN * 3}{circuits}\r", "friends are in")
    return re.search(r"code (\w+)", guest.text)[1]


async def join_by_code(guest, code, then, watch=False):
    await guest.expect("q ")
    guest.send(DOWN * 2 + "\r")
    await guest.expect("ctrl+c")
    await guest.press(f"\x1b[200~{code.lower()}\x1b[201~" + (DOWN + RIGHT) * watch + "\r", then)


@pytest.fixture
def verified(thirteen, tmp_path):
    async def events(server, game, key=None):
        done = await server.run(f"export {game}", key)
        assert done.exit_status == 0
        (tmp_path / "record").write_text(done.stdout, encoding="utf-8")
        assert thirteen("verify", tmp_path / "record")[0] == 0
        return [json.loads(line) for line in done.stdout.splitlines()]

    return events


async def test_a_whole_game_with_a_drop_a_stall_and_a_server_kill(serve, verified, data):
    server, keys = await serve(), {"Ann": new_key(), "Bea": new_key(), "Cy": new_key()}
    ann = await server.guest("Ann", keys["Ann"])
    bea = await server.guest("Bea", keys["Bea"], size=(120, 40))
    cy = await server.guest("Cy", keys["Cy"], term="xterm")
    code = await open_private_table(ann, circuits=2)
    await join_by_code(bea, code, "friends are in")
    await join_by_code(cy, code, "friends are in")
    stalled = await server.guest("Zed", window=4096)
    await join_by_code(stalled, code, "j Join", watch=True)
    stalled.channel.pause_reading()
    await play([ann, bea, cy], lambda: "run 2" in ann.text or "run 3" in ann.text)

    bea.connection.abort()
    bea = await server.guest("whoever", keys["Bea"], size=(120, 40))
    await bea.expect(f"code {code}")
    await play([ann, bea, cy], lambda: "circuit 2" in ann.text)
    await until(lambda: re.search(r"\d+ s ", ann.text.splitlines()[-2]))
    stalled.channel.resume_reading()
    await stalled.expect("circuit 2")

    before = await verified(server, code)
    host_key = ann.connection.get_server_host_key()
    await server.kill()
    server = await serve()
    assert await verified(server, code) == before
    guests = [await server.guest(name, key) for name, key in keys.items()]
    await guests[0].expect("circuit 2")
    assert guests[0].connection.get_server_host_key() == host_key
    assert stat.S_IMODE((data / "server/host_key").stat().st_mode) == 0o600

    await play(guests, lambda: all("Final standings" in guest.text for guest in guests))
    purses = (await verified(server, 1, keys["Cy"]))[-1]["purses"]
    assert (list(purses), sum(purses.values())) == (["Ann", "Bea", "Cy"], 3000)
    await guests[0].press("\x1b", "Play now")
    await guests[0].press(DOWN * 3 + "\r", "Winnings")
    for name, chips in purses.items():
        assert re.search(rf"{name} +\d+ +\+?{chips - 1000:,} ", guests[0].text)


async def test_each_sees_the_table_in_their_own_language_colours_and_seat(serve):
    server = await serve()
    ann = await server.guest("Ann", env={"COLORTERM": "truecolor"})
    await ann.expect("Play now")
    await ann.press("\r", "Table 1")
    ivan = await server.guest("Иван", term="xterm", env={"LANG": "ru_RU.UTF-8"})
    await ivan.expect("Играть сейчас")
    await ivan.press("\r", "Стол 1")
    await play([ann], lambda: "Иван" in ivan.text.splitlines()[14][:56])
    await until(lambda: "Ann" in ann.text.splitlines()[14][:56])
    assert (ann.depth, ivan.depth) == ("truecolor", "16")

    await ivan.press("е", "В чат:")
    ivan.send("\x1b[200~[b]привет\x1b[2J\x1b[201~\r")
    await ann.expect("Иван: [b]привет[2J")
    assert b"\x1b[2J" not in ann.raw


async def test_guests_come_and_go_and_the_record_and_its_replay_follow(serve, verified, tmp_path):
    server = await serve()
    ann, bea = await server.guest("Ann"), await server.guest("Bea")
    for guest in (ann, bea):
        await guest.expect("Play now")
        await guest.press("\r", "Table 1")
    await play([ann], lambda: re.search(r"│. Bea ", ann.text))
    bea.connection.abort()
    await play([ann], lambda: not re.search(r"│. Bea ", ann.text))
    events = await verified(server, 1)
    assert [e["event"] for e in events if e.get("player") == "Bea" and "purse" in e] == [
        "join",
        "leave",
    ]
    with Window("replay", tmp_path / "record", "--pace", "instant") as replay:
        await asyncio.to_thread(replay.expect, "Replay")
        replay.send("\x1b[F")
        await asyncio.to_thread(replay.expect, "this game is unfinished")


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
    await guest.expect("Play now")
    await guest.press(DOWN * 5 + "\r", "Language")
    await guest.press(RIGHT, "Язык")
    await (await server.guest("Ann", key)).expect("Играть сейчас")
    await (await server.guest("Bea")).expect("Play now")


async def test_sigterm_tells_the_players_and_restores_their_terminals(serve):
    server = await serve()
    guest = await server.guest("Ann")
    await guest.expect("Play now")
    await guest.press("\r", "Table 1")
    server.process.send_signal(signal.SIGTERM)
    await guest.ended()
    assert b"\x1b[?1049l\x1b[?25hthirteen: the server is shutting down" in guest.raw
    assert await server.process.wait() == 0


@pytest.mark.parametrize("with_key", [True, False])
async def test_the_openssh_client_plays_with_no_password(serve, tmp_path, with_key):
    server = await serve()
    assert f"ssh -p {server.port} NAME@127.0.0.1" in server.greeting
    new_key().write_private_key(tmp_path / "key")
    (tmp_path / "key").chmod(0o600)
    options = [
        "-F",
        "/dev/null",
        "-o",
        "StrictHostKeyChecking=no",
        "-o",
        "UserKnownHostsFile=/dev/null",
    ]
    options += ["-o", "IdentityAgent=none", "-o", "IdentitiesOnly=yes"]
    options += ["-i", tmp_path / "key"] if with_key else ["-o", "IdentityFile=none"]

    def session():
        with Window(*options, "-p", server.port, "Ann@127.0.0.1", program=["ssh"]) as window:
            window.expect("known by your key" if with_key else "You are a guest")
            window.send(DOWN + "\r")
            window.expect("Who may join")
            window.send(f"{DOWN}2{DOWN * 3}1\r")
            window.expect("Table 1")
            window.play_to_the_end()
            window.send("q")
            return window.exit_status(), window.is_restored()

    assert await asyncio.to_thread(session) == (0, True)
