"""Each screen as text, and each look as a picture. `make snapshots` renews them."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.apps import at_table, home, settled, text_of
from tests.support.games import next_move, play_until, saved_host, table_of
from thirteen_tui.club.club import Club
from thirteen_tui.engine.events import Flip, Lot, Settle
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import frames
from thirteen_tui.store.history import Summary
from thirteen_tui.ui.visitor_app import VisitorApp


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


class Picture(Text):
    file_extension = "svg"


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(Text)


async def after(app, keys, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        await settled(app)
        await pilot.press(*keys.split())
        await settled(app)
        await pilot.pause()
        return text_of(app)


MENU = {
    "menu": "",
    "setup": "enter",
    "notice": "down enter",
    "standings": "down down enter end enter",
    "history": "down down down enter",
    "rules": "?",
    "settings": "end enter",
    "replay": "down down enter home down down",
}
TABLE = {"stake": "5 0", "help": "?", "ledger": "space enter l", "places": "space enter l tab"}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("screen", MENU)
async def test_from_the_menu(database, snapshot, monkeypatch, screen, language):
    monkeypatch.setattr(Summary, "date", "2026-01-13 13:00")
    play_until(saved_host(database, language=language))
    assert await after(home(database, language=language), MENU[screen]) == snapshot


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("screen", TABLE)
async def test_from_the_table(database, snapshot, screen, language):
    app, _ = at_table(database, saved_host(database, language=language), language=language)
    assert await after(app, TABLE[screen]) == snapshot


@pytest.mark.parametrize("size", [(20, 5), (60, 20), (120, 40)], ids=lambda size: size[0])
async def test_sizes(database, snapshot, size):
    app, _ = at_table(database, saved_host(database, bots=8))
    assert await after(app, "", size) == snapshot


LOBBY = {
    "lobby": "",
    "open": "down enter",
    "code": "down down enter",
    "leaderboard": "down down down enter",
    "waiting": "end enter t h i enter",
}


@pytest.mark.parametrize("screen", LOBBY)
async def test_from_the_lobby(database, snapshot, screen):
    club = Club(database, "instant", 600)
    club.open_room(club.admit("Bea", "key"), table_of(["Bea"]), "instant", private=False)
    database.write("UPDATE members SET runs = 12, net = 1340")
    assert await after(VisitorApp(None, club, club.admit("Ann", None)), LOBBY[screen]) == snapshot
    club.halt()


async def frozen(database, kind, motion, frame, photograph=text_of, **settings):
    app, host = at_table(database, pace="slow", **settings)
    async with app.run_test():
        app.screen.playback.close()
        step = next_move(host) if kind is not Lot else app.screen.scene.step
        while not isinstance(step.event, kind) or (kind is Flip and step.event.card != "Qd"):
            step = next_move(host)
        app.screen.show([scene for scene, _ in frames(step) if scene.motion is motion][frame])
        return photograph(app)


@pytest.mark.parametrize(
    ("kind", "motion", "frame"),
    [(Lot, Motion.LOWEST, 0), (Flip, Motion.TURN, 3), (Settle, Motion.CHIPS, 7)],
    ids=["lot", "flip", "transfer"],
)
async def test_in_motion(database, snapshot, kind, motion, frame):
    assert await frozen(database, kind, motion, frame) == snapshot


@pytest.mark.parametrize("look", ["felt", "light", "contrast", "ascii"])
async def test_looks(database, snapshot, look):
    def photograph(app):
        return app.export_screenshot(simplify=True)

    picture = await frozen(database, Flip, Motion.REST, 0, photograph, look=look)
    assert picture == snapshot.use_extension(Picture)
