"""OpenSSH and Dropbear, as people really run them."""

import asyncio
import shutil

import pytest

from tests.support.apps import until
from tests.support.guests import OPENSSH, new_key
from tests.support.window import Window

pytestmark = pytest.mark.posix


def plays_and_quits(program, *arguments, greeting="Play now", **environ):
    with Window(*arguments, program=[program], **environ) as window:
        window.expect(greeting)
        window.send("\r")
        window.expect("Table 1")
        window.send("\x03")
        return window.exit_status(), window.is_restored()


@pytest.mark.skipif(not shutil.which("dbclient"), reason="Dropbear's dbclient is not installed")
async def test_dropbear_plays(serve, tmp_path):
    arguments = "-y", "-y", "-p", (await serve()).port, "Ann@127.0.0.1"
    ending = await asyncio.to_thread(plays_and_quits, "dbclient", *arguments, HOME=str(tmp_path))
    assert ending == (0, True)


async def test_a_name_may_hold_an_emoji(serve):
    arguments = *OPENSSH, "-p", (await serve()).port, "-l", "Ann🙂", "127.0.0.1"
    assert await asyncio.to_thread(plays_and_quits, "ssh", *arguments, greeting="Ann🙂") == (
        0,
        True,
    )


async def test_a_terminal_with_no_input_ends_at_once(serve):
    status, out, _ = await (await serve()).openssh("-tt")
    assert (status, out.count("\x1b[?1049h")) == (0, out.count("\x1b[?1049l"))


async def test_the_first_key_offered_counts_and_batch_mode_needs_one(serve, log, tmp_path):
    server, keys = await serve(), {tmp_path / name: new_key() for name in ("first", "second")}
    for path, key in keys.items():
        path.touch(0o600)
        key.write_private_key(path)
    assert "Permission denied" in (await server.openssh("-oBatchMode=yes", command=["plain"]))[2]
    await server.openssh("-oBatchMode=yes", *(f"-i{path}" for path in keys), command=["plain"])
    assert [key.get_fingerprint() in log.read_text() for key in keys.values()] == [True, False]


async def test_an_export_to_a_terminal_has_clean_lines(serve):
    server = await serve()
    ann = await server.guest("Ann")
    await ann.expect("Play now")
    await ann.press("\r", "Table 1")
    shown = (await server.run("export 1", term_type="xterm")).stdout
    assert shown.count("\n") == shown.count("\r\n") > 0
    assert "\r" not in (await server.run("export 1")).stdout


async def test_the_channel_stays_open_for_a_status_reply_that_is_on_its_way(serve):
    guest = await (await serve()).guest("Ann")
    await guest.expect("Play now")
    held = []
    guest.screen.write_process_input = held.append
    while not held:
        drawn = len(guest.raw)
        guest.send("\x0c")
        await until(lambda drawn=drawn: len(guest.raw) > drawn)
    guest.send("\x03")
    await until(lambda: b"\x1b[?1049l" in guest.raw)
    await asyncio.sleep(0.2)  # The delay of a slow link.
    assert not guest.closed
    guest.send("".join(held))
    assert await guest.ended() == 0
