"""A terminal, under an app of stock widgets that knows nothing of the game."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from rich.style import Style
from textual.app import App
from textual.widgets import Input, OptionList

from tests.support.apps import until
from tests.support.window import PATIENCE, Display
from thirteen_tui.terminal import driver
from thirteen_tui.terminal.driver import Terminal, TerminalDriver
from thirteen_tui.terminal.frame_diff import Pen


class Wire(Terminal):
    def __init__(self):
        super().__init__((20, 6), {})
        self.display = Display(self.size)

    def write(self, data):
        self.display.feed(data)

    def show(self, text, cursor=None):
        """Paint cells that are new objects each time, as a stock widget's are. Gives the bytes."""
        before = len(self.display.raw)
        cells = [(letter, Style(bold=True)) for letter in text]
        self.paint([(0, 0, cells)], lambda _: Pen("0;1", "", ""), cursor)
        return self.display.raw[before:]


@pytest.fixture
def wire():
    wire = Wire()
    wire.open(lambda message: None)
    return wire


@asynccontextmanager
async def showing(kind, *arguments):
    class Showing(App):
        def compose(self):
            yield kind(*arguments)

    wire = Wire()
    app = Showing(driver_class=partial(TerminalDriver, wire))
    async with app.run_test(headless=False, size=wire.size):
        yield wire, app.query_one(kind)


def test_only_cells_that_differ_are_sent(wire):
    wire.show("stake 10")
    assert wire.show("stake 10") == b""
    assert wire.show("stake 20") == b"\x1b[0;1m\x1b[1;7H2"


def test_a_late_frame_for_a_larger_window_leaves_nothing_at_the_edges(wire):
    for width, height in [(30, 8), wire.size]:
        rows = [
            [(" " if x < 20 and y < 6 else "#", "") for x in range(width)] for y in range(height)
        ]
        wire.paint([(0, y, row) for y, row in enumerate(rows)], lambda _: Pen("0", "", ""))
    assert "#" not in wire.display.text


def test_the_cursor_is_left_where_it_is_wanted(wire):
    cursor = wire.display.screen.cursor
    for text, place in [("Ann", (3, 0)), ("Ann", (0, 0)), ("Bob", (0, 0)), ("Bob", (5, 2))]:
        wire.show(text, place)
        assert (cursor.x, cursor.y, cursor.hidden) == (*place, False)
        assert wire.show(text, place) == b""
    wire.show("Bob")
    assert cursor.hidden


def test_the_cursor_is_shown_again_after_a_suspension(wire):
    wire.show("Ann", (3, 0))
    wire.close()
    wire.open(lambda message: None)
    wire.show("Ann", (3, 0))
    assert (wire.display.screen.cursor.x, wire.display.screen.cursor.hidden) == (3, False)


def test_a_title_holds_no_control_codes_and_the_old_one_comes_back(wire):
    for title in ("Thirteen", "Аня\x07\x1b[2J\x9c!", "Аня[2J!"):
        wire.set_title(title)
    assert wire.display.screen.title == "Аня[2J!"
    wire.close()
    sent = wire.display.raw
    assert [sent.count(code) for code in (b"\x1b[22;0t", b"\x1b]2;", b"\x1b[23;0t")] == [1, 3, 1]


def test_leaving_wipes_a_terminal_that_has_one_screen(wire):
    wire.show("stake 10", (8, 3))
    wire.close()
    cursor = wire.display.screen.cursor
    assert (wire.display.text.strip(), cursor.x, cursor.y) == ("", 0, 0)


async def test_textuals_bell_rings():
    async with showing(Input) as (wire, field):
        field.app.bell()
        assert wire.display.raw.endswith(b"\a")


async def test_a_stock_widget_takes_clicks_and_the_wheel():
    async with showing(OptionList, *map(str, range(50))) as (wire, options):
        wire.received(b"\x1b[<0;4;4M\x1b[<0;4;4m")
        await until(lambda: options.highlighted == 2)
        wire.received(b"\x1b[<65;4;4M")
        await until(lambda: options.scroll_y > 0)


async def test_a_closed_terminal_is_drained_of_its_answer(wire):
    assert wire.show("stake 10").endswith(b"\x1b[5n")
    wire.close()
    draining = asyncio.create_task(wire.drain())
    await asyncio.sleep(0)
    assert not draining.done()
    wire.received(b"\x1b[0n")
    assert not wire.owes_answer
    await draining


@pytest.mark.parametrize("fate", ["answered", "lost", "reconnected"])
async def test_a_frame_counts_as_shown_between_the_keys_before_it_and_after(fate, monkeypatch):
    monkeypatch.setattr(driver, "ANSWER_WITHIN", 0.01)
    wire, posted = Wire(), []
    wire.open(lambda message: posted.append(getattr(message, "key", message.handler_name)))
    wire.show("stake 10")
    wire.received(b"\x1b[0n")
    wire.when_shown(print)
    assert wire.show("you win!").startswith(b"\x1b[5n")
    wire.received(b"a")
    if fate == "reconnected":
        wire.reopen(wire.size)
        posted.remove("on_resize")
        assert wire.show("you win!").startswith(b"\x1b[5n")
    if fate == "lost":
        await until(lambda: "on_callback" in posted)
    wire.received(b"b" if fate == "lost" else b"\x1b[0nb")
    assert posted == ["a", "on_callback", "b"]


async def test_a_terminal_that_never_answers_is_not_waited_for_long(wire):
    wire.show("stake 10")
    assert wire.owes_answer
    await asyncio.wait_for(wire.drain(), PATIENCE)


@pytest.mark.parametrize("letter", ["\u200c", "\u200d", "\u00a0", "\U0001faea", "й"])
async def test_a_stock_field_takes_whatever_can_be_typed(letter):
    async with showing(Input) as (wire, field):
        wire.received(f"a{letter}".encode())
        await until(lambda: field.value == f"a{letter}")
