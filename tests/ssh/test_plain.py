"""The plain front over real SSH."""

import re

import pytest


async def test_news_leaves_a_half_typed_line_whole_and_arrows_edit_it(serve):
    server = await serve()
    ann = await server.guest("Ann", command="plain")
    await ann.press("open" + "\r" * 2, "type start")
    bob = await server.guest("Bob", term="dumb")
    await bob.press("join 1\r\n", "Waiting for Ann to start")
    await bob.press("say прет", "say прет")
    await ann.press("say good evenig\x1b[D\x1b[5~n\r", "Ann says: good evening")
    await bob.expect("Ann says: good evening")
    assert [line.rstrip() for line in bob.text.rstrip().splitlines()[-2:]] == [
        "Ann says: good evening",
        "say прет",
    ]
    assert b"\x1b" not in bob.raw
    bob.send("\x1b[D\x1b[Dив\r")
    await ann.expect("Bob says: привет")
    assert bob.text.count("Waiting for Ann to start") == 1
    bob.send("say bye\x03")
    assert await bob.ended() == 0
    await ann.expect("Bob has lost the connection")
    assert "say bye" not in bob.text
    command = re.search(r"to come back: .* (plain \S+)", bob.raw.decode())[1]
    await (await server.guest("guest", command=command)).expect("Bob: has a seat")


@pytest.mark.posix
async def test_openssh_plays_a_whole_game_through_pipes(serve):
    typed = "name Аня\nladder\n" + "\n" * 50
    status, out, err = await (await serve()).openssh(command=["plain"], typed=typed)
    assert (status, err) == (0, "")
    assert "Your name is now Аня.\n" in out
    assert "Final standings" in out
    assert "name Аня" not in out
