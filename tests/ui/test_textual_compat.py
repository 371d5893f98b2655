"""What thirteen_tui/ui/internals.py assumes of Textual. Run these first after an upgrade."""

import asyncio
import gc
import sys
import weakref

import textual
from textual.events import Key, MouseDown
from textual.geometry import Region
from textual.strip import Strip

from tests.support.apps import PyteTerminal, at_table, home, running, until
from thirteen_tui.terminal.textual_compat import key_for, mouse_for
from thirteen_tui.ui.canvas import cells
from thirteen_tui.ui.palette import palette
from thirteen_tui.ui.textual_compat import CellStrip, leave_output_alone


def test_textual_is_the_version_that_was_read():
    assert textual.__version__ == "8.2.8"


def test_a_strip_of_cells_serves_as_any_other_strip():
    strip = CellStrip(list(cells("ab") + cells("李", "gold on felt")), palette("felt", "256"))
    assert [part.text for part in strip.divide([1, 4])] == ["a", "b李"]
    assert Strip.join([strip, strip]).cell_length == 8


def test_the_parser_names_keys_and_clicks():
    assert key_for("\x1b[B") == ("down", None)
    click = mouse_for("\x1b[<0;3;4M")
    assert (type(click), click.x, click.y) == (MouseDown, 2, 3)


async def test_a_key_is_painted_before_its_handler_returns_but_never_over_another_screen(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        table = app.screen
        app.press(Key("o", "o"))
        assert "35.69%" in terminal.display.text
        app.press(Key("question_mark", "?"))
        await terminal.expect("Halve or double")
        table.press(Key("up", None))
        table.repaint()
        assert "Your stake" not in terminal.display.text


async def test_a_dirty_row_that_is_no_longer_on_the_screen_is_passed_over(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        app.screen._compositor._dirty_regions.add(Region(0, 20, 80, 20))
        app.press(Key("o", "o"))
        assert "35.69%" in terminal.display.text


async def test_apps_share_parsed_styles_and_carry_no_tooltips(database):
    async with (
        running(home(database, PyteTerminal())) as one,
        running(home(database, PyteTerminal())) as two,
    ):
        assert one.stylesheet.rules[0] is two.stylesheet.rules[0]
        assert tuple(one.screen.children) == one.screen.parts


async def test_a_running_app_leaves_the_processs_output_alone(database):
    leave_output_alone()
    before = sys.stdout, sys.stderr
    async with running(home(database, PyteTerminal())):
        assert (sys.stdout, sys.stderr) == before


async def test_a_running_app_leaves_the_loops_tasks_as_they_were(database, monkeypatch):
    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    async with running(home(database, PyteTerminal())):
        assert asyncio.get_running_loop().get_task_factory() is None


async def test_a_closed_app_is_freed(database):
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        terminal.received(b"\x1b[1;7A\x1b[Bo")
        await terminal.expect("35.69%")
    gone = weakref.ref(app)
    del app, terminal
    await until(lambda: gc.collect() is not None and gone() is None)
