"""An evening of real SSH clients and a real server process."""

import asyncio
import json
import re

import pytest

from tests.support.apps import until
from tests.support.guests import new_key, play
from tests.support.window import Window

DOWN, RIGHT, END, ESCAPE = "\x1b[B", "\x1b[C", "\x1b[F", "\x1b[27u"
YES, CLEAR = "\x1b[D\r", "\x15"
COUNTING_LOOPBACK = "--max-per-address", 20


@pytest.fixture
def verified(thirteen, tmp_path):
    async def events(server, game, key=None):
        done = await server.run(f"export {game}", key)
        assert done.exit_status == 0
        (tmp_path / "record").write_text(done.stdout, encoding="utf-8")
        assert thirteen("verify", tmp_path / "record")[0] == 0
        return [json.loads(line) for line in done.stdout.splitlines()]

    return events


async def finish(guests):
    """Play to the standings, and press nothing there: Enter would vote for the next game."""
    playing = list(guests)

    def all_are_done():
        playing[:] = [guest for guest in guests if "Next game" not in guest.text]
        return not playing

    await play(playing, all_are_done)


async def test_a_removal_a_drop_a_rematch_and_a_restart(serve, verified):
    server, keys = await serve(*COUNTING_LOOPBACK), {"Ann": new_key(), "Bea": new_key()}

    # Ann opens a private table of one circuit, and her friends come by the line that it shows.
    ann = await server.guest("Ann", keys["Ann"])
    await ann.open("New table", "Who may join")
    await ann.press(f"{RIGHT}{DOWN}1{DOWN * 6}0\r", "friends are in")
    join, code = re.search(
        rf"ssh -t -p {server.port} NAME@127.0.0.1 (join (\w+))", ann.text
    ).groups()
    bea = await server.guest("Bea", keys["Bea"], size=(120, 40), command=join)
    await bea.expect("Waiting for Ann")
    sam = await server.guest("sam", command=join)
    await sam.expect("Waiting for Ann")
    guest_pass = re.search(r"your pass (\S+)", sam.text)[1]

    # A rude guest cannot start the game, is removed, and cannot walk back in.
    rude_key = new_key()
    rude = await server.guest("rude", rude_key, source="127.0.0.2", command=join)
    await rude.expect("Waiting for Ann")
    rude.send("\r")
    await rude.press("t", "enter Send")
    rude.send("hurry up\r")
    await ann.expect("rude: hurry up")
    await ann.press("w", "k Lock")
    await ann.press(END, "x Remove")
    await ann.press("x", "Remove rude")
    await ann.press(YES, "k Lock")
    await rude.expect("has removed you")
    rude = await server.guest("rude", rude_key, source="127.0.0.2", command=join)
    await rude.expect("has removed you")
    stalled = await server.guest("angel", source="127.0.0.2", command=join, window=4096)
    await stalled.expect("asked the owner for a seat")
    stalled.channel.pause_reading()
    await ann.press(ESCAPE, "rude has been removed")
    await play([ann, bea, sam], lambda: re.search(r"run [2-9]", bea.text))

    # The guest drops. The name alone does not give the seat back, but the pass does.
    sam.connection.abort()
    await until(lambda: re.search(r"× sam|dropped", ann.text), lambda: ann.text)
    sam = await server.guest("sam", command=join)
    await sam.expect("A seat is kept for sam")
    await sam.press("BBBB-BBBB\r", "No seat is kept")
    await sam.press(f"{CLEAR}{guest_pass}\r", "Table 1")
    await finish([ann, bea, sam])
    assert b"Your turn" in sam.raw
    stalled.channel.resume_reading()
    await stalled.expect("Final standings")

    # The chat is still there, everyone can open the review, and all vote for another game.
    await bea.expect("rude: hurry up")
    await sam.press("v", "Mistakes")
    await sam.press(ESCAPE, "Final standings")
    await ann.press("\r", "1 of 3: Ann")
    await bea.press("\r", "2 of 3: Ann, Bea")
    await sam.press("\r", "Table 2")
    await play([ann, bea, sam], lambda: re.search(r"Table 2.*run [2-9]", bea.text))
    await until(lambda: re.search(r"\d+ s ", ann.text), lambda: ann.text)

    # The server dies in the middle of it. All three find their seats, and play to the end.
    before, host_key = await verified(server, code), ann.connection.get_server_host_key()
    await server.kill()
    server = await serve(*COUNTING_LOOPBACK)
    assert (await verified(server, code))[: len(before)] == before
    guests = [await server.guest("whoever", key) for key in keys.values()]
    guests.append(await server.guest("whoever", command=f"join {guest_pass}"))
    assert guests[0].connection.get_server_host_key() == host_key
    await (await server.guest("rude", rude_key, command=join)).expect("has removed you")
    await finish(guests)

    games = [(await verified(server, number, keys["Bea"]))[-1]["purses"] for number in (1, 2)]
    assert [(list(purses), sum(purses.values())) for purses in games] == [
        (["Ann", "Bea", "sam"], 3000)
    ] * 2
    for name in games[0]:
        wins = sum(purses[name] == max(purses.values()) for purses in games)
        assert re.search(rf"{name} .* {wins} +{games[1][name]:,} ", guests[0].text), guests[0].text


async def test_a_newcomer_to_play_now_is_in_the_next_game_and_the_replay_follows(
    serve, verified, tmp_path
):
    server = await serve()
    ann, bea = await server.guest("Ann"), await server.guest("Bea")
    await ann.open("Play now", "Table 1")
    await ann.expect("run 1")
    await bea.open("Play now", "Table 1")
    await finish([ann, bea])
    await play([ann, bea], lambda: "Table 2" in ann.text and "Table 2" in bea.text)
    tables = [(await verified(server, number))[0]["players"] for number in (1, 2)]
    assert ["Bea" in players for players in tables] == [False, True]
    with Window("replay", tmp_path / "record", "--pace", "instant") as replay:
        await asyncio.to_thread(replay.expect, "Replay")
        replay.send(END)
        await asyncio.to_thread(replay.expect, "this game is unfinished")
