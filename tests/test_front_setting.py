"""Line by line as a setting: either front offers it, it is kept, and there is a way back."""

import io
import sys

import pytest

from tests.support.apps import click, home, press, running, see
from tests.support.guests import new_key
from thirteen_tui.store.preferences import Preferences


@pytest.fixture
def start(thirteen, monkeypatch):
    """Start the game on pipes, where only the plain front can run. Gives all that it prints."""

    def run(*typed, options=()):
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(line + "\n" for line in typed)))
        return "".join(thirteen(*options)[1:])

    return run


def test_at_home_it_is_kept_but_the_option_is_for_one_run(start):
    assert "Menu." in start(options=["--plain"])
    assert "needs a terminal" in start()
    start("settings", "display", "line", options=["--plain"])
    assert "needs a terminal" in start(options=["--no-plain"])
    assert "Display: full screen." in start("settings", "display", "full screen")
    assert "needs a terminal" in start()


def test_the_plain_front_changes_a_setting_at_once_and_keeps_it(start, database):
    typed = "settings", "your name", "x" * 30, "your name", "Аня", "lang", "русский", "", "bots 1"
    said = start(*typed, options=["--plain"])
    assert "too long" in said
    assert "Язык: Русский." in said
    assert "Меню." in said
    assert "Colours" not in said
    assert Preferences(database).load().items() >= {"name": "Аня", "language": "ru"}.items()


@pytest.mark.parametrize(("typed", "kept"), [("Ann", "Ann"), ("\u200b", "")])
async def test_esc_in_the_settings_keeps_a_name_and_a_bad_one_does_not_bar_the_way(
    database, typed, kept
):
    async with running(home(database)) as app:
        await click(app, "Settings")
        await click(app, "Your name")
        await press(app, "ctrl+u", *typed, "escape")
        await see(app, "Play now")
    assert Preferences(database).load().get("name", "") == kept


async def test_over_ssh_it_follows_the_key(serve):
    server, key = await serve(), new_key()
    ann = await server.guest("Ann", key)
    await ann.open("Settings", "Display")
    await ann.press("\x1b[B" * 9 + "\x1b[C", "line by line")
    ann = await server.guest("Ann", key)
    await ann.press("settings\rdisplay\rfull\r", "Display: full screen.")
    assert b"\x1b[?1049h" not in ann.raw
    await (await server.guest("Ann", key)).expect("Play now")
