"""The game on the fast driver."""

import asyncio
import gc

from textual.events import Key

from tests.support.apps import PyteTerminal, at_table, running, settled, text_of, until
from thirteen_tui.club.club import Club
from thirteen_tui.play import pace
from thirteen_tui.ui.visitor_app import VisitorApp


async def test_waiting_for_a_key_holds_no_timer(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]):
        await terminal.expect("Your stake")
        loop = asyncio.get_running_loop()
        await until(lambda: all(timer.cancelled() for timer in loop._scheduled))


async def test_a_step_of_the_amount_sends_under_1000_bytes(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        for _ in range(12):
            before = len(terminal.display.raw)
            app.press(Key("up", None))
            assert 0 < len(terminal.display.raw) - before < 1000


async def test_a_slow_link_gets_fewer_frames_and_then_the_latest(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        terminal.received(b"\x1b[0n")
        before = len(terminal.display.raw)
        for _ in range(500):
            app.press(Key("up", None))
            app.press(Key("down", None))
        app.press(Key("m", "m"))
        assert len(terminal.display.raw) - before < 20_000

        app.press(Key("enter", "\r"))
        await settled(app)
        assert not app.screen.host.game.runs_done, "that amount was not on the screen"
        terminal.received(b"\x1b[0n")
        assert terminal.display.text == text_of(app)


async def test_frames_and_keys_leave_no_cycles_for_the_collector(database, monkeypatch):
    """The server counts on this: a full collection would stop every table."""
    monkeypatch.setitem(pace.PACES, "fast", 0.05)
    club, terminal = Club(database, "fast", 600), PyteTerminal()
    visitor = club.admit("Ann", None)
    room = club.play_now(visitor)

    async def play(events):
        goal = room.game.length + events
        await until(lambda: terminal.received(b"o \r") or room.game.length > goal)

    async with running(VisitorApp(terminal, club, visitor)):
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
