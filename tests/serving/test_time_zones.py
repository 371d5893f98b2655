"""A visitor's day is their own, by every way in, on a server that has no zone files."""

from datetime import datetime, timedelta, timezone

import pytest

from tests.support.browsers import in_lobby
from tests.support.guests import keys_to_open

ZONES = {"Pacific/Kiritimati": 14, "US/Samoa": -11}
"""Hours from UTC. They never share a date, and the second goes by an old name."""


@pytest.fixture(autouse=True)
def no_zone_files(monkeypatch):
    monkeypatch.setenv("PYTHONTZPATH", "")


def titles(hours):
    """The daily's title at so many hours from UTC: now, and in case midnight is about to pass."""
    now = datetime.now(timezone(timedelta(hours=hours)))
    return [f"Daily {moment.date()}" for moment in (now, now + timedelta(minutes=5))]


async def test_on_the_full_screen_and_in_a_browser(serve, http):
    server = await serve("--web", 0)
    for zone, hours in ZONES.items():
        due = titles(hours)
        guest = await server.guest("Ann", env={"TZ": zone})
        await guest.expect("Settings")
        for visitor in (guest, await in_lobby(http, server.url, zone=zone)):
            await visitor.press(keys_to_open("Practice", visitor.text), "Keep a streak")
            await visitor.look()
            visitor.send("\x1b[B\x1b[B\r")
            await visitor.expect(*due)


@pytest.mark.posix
async def test_in_the_plain_front(serve):
    server = await serve()
    for zone, hours in ZONES.items():
        due = titles(hours)
        _, out, _ = await server.openssh(f"-oSetEnv=TZ={zone}", command=["plain"], typed="daily\n")
        assert any(title in out for title in due)


async def test_what_is_no_zone_does_no_harm(serve):
    server = await serve()
    for zone in ("Asia", "../x", "/", "__init__/x", "__init__.py", "a/" * 500, "\0", "é", ""):
        done = await server.run("plain", env={"TZ": zone}, input="quit\n")
        assert (done.exit_status, "This is Thirteen" in done.stdout) == (0, True)
