"""Each screen as the terminal shows it. `make snapshots` renews them."""

import asyncio

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.apps import (
    TRUECOLOR,
    PyteTerminal,
    at_table,
    home,
    press,
    running,
    text_of,
    until,
)
from tests.support.games import next_move, play_until, saved_host
from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import frames
from thirteen_tui.ui.games.replay import ReplayScreen
from thirteen_tui.ui.table.screen import TableScreen


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(Text)


async def at_rest(app):
    """An idle app holds no timer, so once none is left the picture is final."""
    loop = asyncio.get_running_loop()

    def idle():
        moving = isinstance(app.screen, TableScreen) and app.screen.playback.busy
        thinking = any(worker.group != "default" for worker in app.workers)
        timers = any(not timer.cancelled() for timer in loop._scheduled)
        return app.keyboard.idle.is_set() and not (moving or thinking or timers or loop._ready)

    await until(idle, lambda: text_of(app))


async def after(app, keys):
    async with running(app):
        for key in keys.split():
            if not isinstance(app.screen, ReplayScreen):
                await at_rest(app)
            await press(app, key)
        await at_rest(app)
        return text_of(app)


HISTORY = "down down down down down enter tab"
MENU = {
    "menu": "",
    "practice": "down down down down enter",
    "ladder": "down down down down enter enter",
    "setup": "down down enter",
    "history": HISTORY,
    "dialog": f"{HISTORY} d",
    "standings": f"{HISTORY} enter end enter",
    "replay": f"{HISTORY} enter home down down",
    "rules": "?",
    "settings": "end enter",
}
TABLE = {"stake": "5 0", "hint": "tab", "help": "?", "ledger": "enter l", "places": "enter l tab"}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("screen", MENU)
async def test_from_the_menu(database, snapshot, screen, language):
    play_until(saved_host(database, bots=1, language=language))
    database.write("UPDATE games SET started = strftime('%s', '2026-01-13 13:00')")
    app = home(database, PyteTerminal(environ=TRUECOLOR | {"TZ": "UTC"}), language=language)
    assert await after(app, MENU[screen]) == snapshot


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("screen", TABLE)
async def test_from_the_table(database, snapshot, screen, language):
    app, _ = at_table(database, saved_host(database, language=language), language=language)
    assert await after(app, TABLE[screen]) == snapshot


@pytest.mark.parametrize("size", [(20, 5), (40, 24), (60, 20), (120, 40)], ids=lambda size: size[0])
async def test_sizes(database, snapshot, size):
    app, _ = at_table(database, saved_host(database, bots=8), PyteTerminal(size), chances="off")
    assert await after(app, "") == snapshot


@pytest.mark.parametrize("look", ["felt", "ascii"])
@pytest.mark.parametrize(
    ("kind", "motion", "frame"),
    [(Flip, Motion.TURN, 2), (Settle, Motion.CHIPS, 7)],
    ids=["flip", "transfer"],
)
async def test_in_motion(database, snapshot, kind, motion, frame, look):
    app, host = at_table(database, chances="off", look=look)
    async with running(app):
        await at_rest(app)
        app.screen.playback.pause()
        app.screen.playback.busy = True
        while not isinstance((step := next_move(host)).event, kind):
            pass
        app.screen.show([scene for scene, _ in frames(step) if scene.motion is motion][frame])
        assert text_of(app) == snapshot
