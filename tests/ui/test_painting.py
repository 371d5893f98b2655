"""The game on the fast driver."""

import asyncio
import gc

from tests.support.apps import PyteTerminal, at_table, drawn_by, press, running, until
from tests.support.clubs import opens
from thirteen_tui.club.club import Club
from thirteen_tui.club.session import Session
from thirteen_tui.play import pace
from thirteen_tui.ui.app import ThirteenApp


async def test_waiting_for_a_key_holds_no_timer(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal, chances="off")[0]):
        await terminal.expect("Your stake")
        loop = asyncio.get_running_loop()
        await until(lambda: all(timer.cancelled() for timer in loop._scheduled))


async def test_a_step_of_the_amount_sends_under_1000_bytes(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal, chances="off")[0]) as app:
        await terminal.expect("Your stake")
        for _ in range(12):
            before = len(terminal.display.raw)
            await press(app, "up")
            assert 0 < len(terminal.display.raw) - before < 1000


async def test_a_slow_link_gets_fewer_frames_and_then_the_latest(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal, chances="off")[0]) as app:
        await terminal.expect("Your stake")
        terminal.received(b"\x1b[0n")
        before = len(terminal.display.raw)
        await press(app, *["up", "down"] * 100, "end")
        assert len(terminal.display.raw) - before < 20_000
        assert terminal.display.text != drawn_by(app)
        terminal.received(b"\x1b[0n")
        assert terminal.display.text == drawn_by(app)


async def test_frames_and_keys_leave_no_cycles_for_the_collector(database, monkeypatch):
    """The server counts on this: a full collection would stop every table."""
    monkeypatch.setitem(pace.PACES, "fast", 0.05)
    club, terminal = Club(database, "fast", 600), PyteTerminal()
    session = Session(club, "Ann", None)
    session.profile.preferences.save({"pace": "fast", "chances": "off"})
    opens(session, purse=10**6, circuits=0)
    session.start()

    async def play(events):
        goal = session.turn().game.length + events
        while session.turn().game.length <= goal:
            await press(app, "o", "space", "enter")

    async with running(ThirteenApp(session.profile, terminal, session=session)) as app:
        await play(20)
        gc.collect()
        gc.disable()
        try:
            await play(60)
            garbage = gc.collect()
        finally:
            gc.enable()
            club.halt()
    assert garbage < 100
