"""What ui/common/textual_compat.py assumes of Textual. Run these first after an upgrade."""

import asyncio
import gc
import sys
import weakref

import textual
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Label, Tooltip

from tests.support.apps import PyteTerminal, at_table, home, press, running, see, text_of, until
from thirteen_tui.analysis.background import think
from thirteen_tui.ui.common.canvas import cells
from thirteen_tui.ui.common.palette import palette
from thirteen_tui.ui.common.textual_compat import CellStrip, leave_output_alone


def test_textual_is_the_version_that_was_read():
    assert textual.__version__ == "8.2.8"


def test_a_strip_of_cells_serves_as_any_other_strip():
    strip = CellStrip(list(cells("ab") + cells("李", "gold on felt")), palette("felt", "256"))
    assert [part.text for part in strip.divide([1, 4])] == ["a", "b李"]
    assert Strip.join([strip, strip]).cell_length == 8


async def test_a_stock_widget_mounted_on_the_table_reaches_the_terminal(database):
    async with running(at_table(database)[0]) as app:
        await see(app, "Your stake")
        label = Label("A stock label")
        label.styles.dock = "top"
        await app.screen.mount(label)
        await see(app, "A stock label")


async def test_a_frame_is_painted_at_once_but_never_over_another_screen(database):
    async with running(at_table(database)[0]) as app:
        await see(app, "Your stake")
        table = app.screen
        with table.one_frame():
            table.exact_odds = True
        assert "35.69%" in text_of(app)
        await press(app, "?")
        await see(app, "Halve it")
        with table.one_frame():
            table.commands()["up"]()
        assert "Your stake" not in text_of(app)


async def test_a_dirty_row_that_is_no_longer_on_the_screen_is_passed_over(database):
    async with running(at_table(database)[0]) as app:
        await see(app, "Your stake")
        app.screen._compositor._dirty_regions.add(Region(0, 20, 80, 20))
        await press(app, "o")
        await see(app, "35.69%")


async def test_apps_share_parsed_styles_unless_their_looks_differ(database):
    async with running(home(database)) as one, running(home(database)) as two:
        assert one.stylesheet.rules[0] is two.stylesheet.rules[0]
        assert not one.screen.query(Tooltip)
        two.change_settings(look="light")
        await until(lambda: two.terminal.display.screen.buffer[0][0].bg == "f4efe4")
        await press(one, "?")
        await see(one, "The rules")
        assert one.terminal.display.screen.buffer[12][40].bg == "101614"


async def test_a_running_app_leaves_the_processs_output_alone(database):
    leave_output_alone()
    before = sys.stdout, sys.stderr
    async with running(home(database)):
        assert (sys.stdout, sys.stderr) == before


async def test_a_running_app_leaves_the_loops_tasks_as_they_were(database, monkeypatch):
    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    async with running(home(database)):
        assert asyncio.get_running_loop().get_task_factory() is None


async def test_a_closed_app_is_freed(database):
    await think(int)  # A thread keeps the stderr that it starts with, which a running app owns.
    terminal = PyteTerminal()
    async with running(at_table(database, terminal=terminal)[0]) as app:
        await terminal.expect("Your stake")
        await press(app, "\x1b[1;7A", "down", "o", "l", "l", "s", "enter")
        await terminal.expect("35.69%")
    gone = weakref.ref(app)
    del app, terminal
    await until(lambda: gc.collect() is not None and gone() is None)
