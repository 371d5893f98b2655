"""Bytes in and bytes out."""

import asyncio
import gc
from random import Random

import pytest
from textual.events import Key, Paste

from tests.support.apps import PyteTerminal, at_table, running, settled, text_of, until
from tests.support.window import Display
from thirteen_tui.club.club import Club
from thirteen_tui.play import pace
from thirteen_tui.terminal.frame_diff import FrameDiff
from thirteen_tui.terminal.parser import LONGEST_PASTE, Parser
from thirteen_tui.ui.canvas import Canvas, cells
from thirteen_tui.ui.palette import palette
from thirteen_tui.ui.visitor_app import VisitorApp


def heard(*pieces):
    keyboard = Parser()
    messages = [message for piece in pieces for message in keyboard.feed(piece)]
    return [
        m.key if isinstance(m, Key) else m.text if isinstance(m, Paste) else m for m in messages
    ]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (b"\x1b[A", ["up"]),
        (b"\x1bOA", ["up"]),
        (b"\x1b[5~", ["pageup"]),
        (b"\x1bOu", ["5"]),
        (b"\x1b[57404u", ["5"]),
        (b"\x1bOM", ["enter"]),
        ("й".encode(), ["й"]),
        (b"\x1b[200~a\x1b[Aq\x1b[201~5", ["a\x1b[Aq", "5"]),
        (b"\x1b[?1;2c5", ["5"]),
    ],
)
def test_a_key_is_the_same_wherever_its_bytes_are_split(sent, meant):
    for at in range(len(sent)):
        assert heard(sent[:at], sent[at:]) == meant
    assert heard(*(bytes([byte]) for byte in sent)) == meant


def test_only_a_lone_escape_is_a_key_when_nothing_follows():
    keyboard = Parser()
    assert keyboard.feed(b"\x1b") == []
    assert [key.key for key in keyboard.give_up()] == ["escape"]
    keyboard.feed(b"\x1b[1")
    assert (keyboard.give_up(), keyboard.patience) == ([], None)


def test_a_huge_paste_is_cut_short():
    assert heard(b"\x1b[200~", *[b"q" * 65536] * 50, b"\x1b[201~") == ["q" * LONGEST_PASTE]


def test_the_terminal_ends_up_showing_each_frame_however_many_are_dropped():
    chance, diff, display = Random(1), FrameDiff(), Display((30, 4))
    canvas = Canvas.blank(30, 4)
    inks = ["text on room", "bold gold on felt", "reverse red on card"]
    colours = palette("felt", "truecolor")
    for _ in range(600):
        word = chance.choice(["a", "  ", "李雷", "雷", "hello", "▀▄"])
        canvas.put(chance.randrange(-2, 30), chance.randrange(4), cells(word, chance.choice(inks)))
        diff.want((0, y, list(row)) for y, row in enumerate(canvas.rows))
        if chance.random() < 0.5:
            display.feed(diff.catch_up(colours.pen).encode())
            for y, row in enumerate(canvas.rows):
                for x, (letter, ink) in enumerate(row):
                    seen, style = display.screen.buffer[y][x], colours.style(ink)
                    assert (seen.data, seen.reverse) == (letter, bool(style.reverse))
                    assert "#" + seen.bg == style.bgcolor.get_truecolor().hex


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
