"""The app in this process, on a terminal that is a pyte screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from tests.support.games import saved_host
from tests.support.window import PATIENCE, Display, until
from thirteen_tui.engine.game import Phase
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.app import ThirteenApp, table_for

TRUECOLOR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
KEYS = {
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "backspace": "\x7f",
    "escape": "\x1b[27u",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "alt+backspace": "\x1b\x7f",
    "ctrl+c": "\x03",
    "ctrl+u": "\x15",
    "ctrl+w": "\x17",
}


def home(database, terminal=None, opening=None, owner="", **settings):
    profile = Profile(database, owner)
    profile.preferences.save({"pace": "instant", **settings})
    return ThirteenApp(profile, terminal or PyteTerminal(), opening)


def at_table(database, host=None, terminal=None, **settings):
    """By default Vera has the bank, and Ann's stake is the first question."""
    series = Series.resume(Profile(database), (host or saved_host(database)).journal.number)
    return home(database, terminal, partial(table_for, series=series), **settings), series.host


def text_of(app):
    """What the terminal shows."""
    return app.terminal.display.text


def drawn_by(app):
    """What the app believes that it shows."""
    with app._context():  # A widget that has just been removed finds its app no other way.
        return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def is_asked_for_an_amount(app):
    prompt = getattr(app.screen, "prompt", None)
    return bool(prompt) and prompt.question.phase is not Phase.FLIP


async def see(app, text):
    await app.terminal.expect(text)


async def settled(app):
    """Wait until every key has been dealt with, and the table has stopped moving or been left."""
    await until(
        lambda: (
            app.crash
            or (
                app.keyboard.idle.is_set()
                and app.screen.outer_size
                and not (hasattr(app.screen, "playback") and app.screen.playback.busy)
            )
        ),
        lambda: text_of(app),
    )


async def press(app, *keys):
    """Each key is a name in KEYS or what the terminal sends. It is dealt with before the next."""
    for key in keys:
        arrived = asyncio.Event()
        app.terminal.received(KEYS.get(key, key).encode())
        if app.call_later(arrived.set):
            await until(lambda: not app.is_running or app.crash or arrived.is_set())  # noqa: B023
        await until(lambda: not app.is_running or app.crash or app.keyboard.idle.is_set())


def tap_on(app, text):
    """What the terminal sends for a click on the last place where it shows this text."""
    y, line = [(y, line) for y, line in enumerate(text_of(app).splitlines()) if text in line][-1]
    where = f"\x1b[<0;{line.index(text) + 1};{y + 1}"
    return f"{where}M{where}m"


async def click(app, text):
    await see(app, text)
    await press(app, tap_on(app, text))


async def open_history(app):
    """From the menu."""
    await click(app, "Career")
    await click(app, "History")


async def confirm(app, *keys):
    await press(app, *keys, "enter")
    await settled(app)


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
    """By its guard's clock, input comes seconds apart, so none is taken for a second press."""
    app.guard.clock = count(step=2.0).__next__
    task = asyncio.create_task(app.run_async())
    await until(lambda: task.done() or (len(app.screen_stack) > 1 and app.keyboard.idle.is_set()))
    try:
        yield app
    finally:
        app.exit()
        await asyncio.wait_for(task, PATIENCE)
        if app.crash:
            raise app.crash
