"""Keys that a line editor does not know leave the amount that follows them whole."""

import pytest

from tests.support.window import Window


@pytest.mark.parametrize("stray", [["\x1b"], ["\x1b", "\x1b"], ["\x1b[", "5", "~"], ["\x1bOP"]])
async def test_over_ssh(serve, stray):
    guest = await (await serve()).guest("Ann", command="plain")
    await guest.press("name ", "name")
    for piece in stray:
        guest.send(piece)
    await guest.press("150\r", "Your name is now 150.")


def test_at_home():
    termios = pytest.importorskip("termios")
    with Window("play", "--plain", "--seed", 3) as window:
        window.expect("Your stake")
        window.until(lambda: not termios.tcgetattr(window.slave)[3] & termios.ICANON)
        window.send("\x1b150\r")
        window.expect("You stake 150")
