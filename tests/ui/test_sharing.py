"""A line that is copied reaches the terminal."""

from base64 import b64encode
from datetime import date

from tests.support.dailies import play_day
from tests.support.window import Window
from thirteen_tui.play.profile import Profile


async def test_the_dailys_line_is_sent_to_the_terminals_clipboard(database):
    await play_day(Profile(database), today=date(2026, 3, 1))
    with Window("daily", "--date", "2026-03-01") as window:
        window.expect("Copy")
        window.send("c")
        window.expect("Your terminal was asked to copy it.")
    assert b"\x1b]52;c;" + b64encode(b"Thirteen 2026-03-01 +++++ lost 0") + b"\a" in window.raw
