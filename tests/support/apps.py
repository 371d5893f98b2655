"""The app in this process: under Pilot, or on a terminal that is only a pyte screen."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.games import saved_host
from tests.support.window import PATIENCE, Display
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.home_app import HomeApp

TRUECOLOR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


async def until(condition, context=lambda: ""):
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not condition():
        assert asyncio.get_running_loop().time() < deadline, f"gave up waiting on:\n{context()}"
        await asyncio.sleep(0.002)


def text_of(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def see(app, text):
    await until(lambda: text in text_of(app), lambda: text_of(app))


def home(database, terminal=None, first_page=None, **settings):
    Preferences(database).save({"pace": "instant", **settings})
    return HomeApp(database, terminal, first_page)


def at_table(database, host=None, terminal=None, **settings):
    """By default Vera has the bank, and Ann's stake is the first question."""
    host = host or saved_host(database)
    return home(database, terminal, lambda app: app.table_page(host), **settings), host


async def settled(app):
    """Wait until the table has stopped moving, or has been left."""
    await until(
        lambda: (
            app.screen.outer_size
            and len(app.screen_stack) > 1
            and not (hasattr(app.screen, "playback") and app.screen.playback.busy)
        )
    )


async def confirm(pilot, *keys):
    """Space does nothing to an amount, but it tells this Enter from a held one."""
    await pilot.press(*keys, "space", "enter")
    await settled(pilot.app)


class PyteTerminal(Terminal):
    def __init__(self, size=(80, 24), environ=TRUECOLOR):
        super().__init__(size, environ)
        self.display = Display(size)

    def write(self, data):
        self.display.feed(data)

    def resize(self, size):
        self.display.screen.resize(size[1], size[0])
        self.resized(size)

    async def expect(self, text):
        await until(lambda: text in self.display.text, lambda: self.display.text)


@asynccontextmanager
async def running(app):
    task = asyncio.create_task(app.run_async())
    await until(lambda: task.done() or (len(app.screen_stack) > 1 and app.screen.outer_size))
    try:
        yield app
    finally:
        app.exit()
        await task
        if app.crash:
            raise app.crash
