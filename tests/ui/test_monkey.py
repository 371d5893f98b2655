"""Random keys, pastes, clicks and resizes. MONKEY_STEPS and MONKEY_SEEDS make it a long run."""

import asyncio
import os
from datetime import date
from functools import partial
from random import Random

import pytest

from tests.support.apps import PyteTerminal, drawn_by, home, press, running, until
from tests.support.clubs import arrive, opens
from tests.support.dailies import lay_out
from tests.support.games import play_until, saved_host
from thirteen_tui.club.club import Club
from thirteen_tui.play import pace
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.history import History
from thirteen_tui.ui.app import ThirteenApp, table_for
from thirteen_tui.ui.common.messages import SeriesOpened
from thirteen_tui.ui.menu.items import open_item
from thirteen_tui.ui.menu.screen import MenuScreen

STEPS = int(os.environ.get("MONKEY_STEPS", 250))
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 3)))
ARROWS = [
    "\x1b[A",
    "\x1b[B",
    "\x1b[B",
    "\x1b[C",
    "\x1b[D",
    "\x1b[H",
    "\x1b[F",
    "\x1b[5~",
    "\x1b[6~",
]
KEYS = [*"\r\r\r\r\r\r      \t\x7f0125-,?acdijlmnoprstvwyЗд李\x0c\x15", *ARROWS, *["escape"] * 6]
ODDITIES = [b"\xff\xfe", b"\x1b[200~quit 500\r\x1b[2J\x1b[201~", b"\x1b[?1;2c", b"\x1b[99999999u"]
SCREENS = ["ladder", "daily", "endgames", "table", "career", "rules", "settings"]
SIZES = [
    (1, 1),
    (20, 5),
    (59, 30),
    (40, 24),
    (60, 20),
    (80, 24),
    (80, 24),
    (61, 45),
    (120, 40),
    (170, 21),
]


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """The same frames, fast enough for the monkey to land in all of them."""
    for name, slowness in list(pace.PACES.items()):
        monkeypatch.setitem(pace.PACES, name, slowness / 40)


async def meddle(app, chance):
    terminal = app.terminal
    roll = chance.random()
    if roll < 0.04:
        terminal.resize(chance.choice(SIZES))
    elif roll < 0.08:
        terminal.received(chance.choice(ODDITIES))
    elif roll < 0.14:
        where = f"{chance.choice([0, 0, 64, 65])};{chance.randint(1, 80)};{chance.randint(1, 24)}"
        terminal.received(f"\x1b[<{where}M\x1b[<{where}m".encode())
    else:
        terminal.received(chance.choice(KEYS).replace("escape", "\x1b[27u").encode())
    await asyncio.sleep(chance.choice([0, 0, 0.001, 0.004]))
    await until(lambda: app.crash or len(app.keyboard) < 3)


async def shows_what_the_app_drew(app, terminal):
    terminal.resize((80, 24))
    await until(
        lambda: app.screen.size == (80, 24) and terminal.display.text == drawn_by(app),
        lambda: f"{terminal.display.text}\n{drawn_by(app)}",
    )


def every_record_verifies(thirteen, database, tmp_path):
    for game in History(database).summaries():
        (tmp_path / "game").write_text(thirteen("export", game.number)[1], encoding="utf-8")
        assert thirteen("verify", tmp_path / "game")[0] == 0


def cannot_quit(app, monkeypatch):
    """A click on the footer's Quit would end the run early."""
    leave = app.exit
    monkeypatch.setattr(app, "exit", lambda: None)
    return lambda: monkeypatch.setattr(app, "exit", leave)


@pytest.mark.parametrize("seed", SEEDS)
async def test_at_home(database, thirteen, tmp_path, monkeypatch, seed):
    chance, terminal = Random(seed), PyteTerminal()
    play_until(saved_host(database, bots=chance.choice([1, 12])))
    host = saved_host(
        database, people=["Ann", "李雷"][: 1 + seed % 2], bots=chance.choice([1, 3, 11])
    )
    host.journal.close()
    opening = partial(table_for, series=Series.resume(Profile(database), 2)) if seed % 3 else None
    async with running(home(database, terminal, opening, pace="fast")) as app:
        allow_quitting = cannot_quit(app, monkeypatch)
        for _ in range(STEPS):
            await meddle(app, chance)
            if app.crash:
                break
        allow_quitting()
        assert not app.crash
        await press(app, "tab")
        await shows_what_the_app_drew(app, terminal)

        # Whatever the monkey did to it, the game can be played to its end.
        if database.read("SELECT 1 FROM games WHERE id = 2"):
            app.change_settings(pace="instant", chances="off")
            app.call_later(lambda: app.go([MenuScreen()]))
            await until(lambda: isinstance(app.screen, MenuScreen))
            await press(app, "tab")
            app.post_message(SeriesOpened(Series.resume(app.profile, 2)))
            await until(lambda: not isinstance(app.screen, MenuScreen))

            def pressing():
                if app.keyboard.idle.is_set():
                    terminal.received(b"\x1b[H \r")
                return database.read("SELECT 1 FROM games WHERE id = 2 AND chips")

            await until(pressing, lambda: terminal.display.text)
    every_record_verifies(thirteen, database, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
async def test_in_each_screen_of_the_menu(database, monkeypatch, seed):
    """Left to itself the monkey sits down at a table, and seldom gets as far as these."""
    chance = Random(seed)
    for _ in range(3):
        play_until(saved_host(database, bots=1)).journal.close()
    lay_out(database, date.today())
    async with running(home(database, PyteTerminal())) as app:
        allow_quitting = cannot_quit(app, monkeypatch)
        for item in chance.choices(SCREENS, k=STEPS // 50):
            await until(lambda: app.crash or app.keyboard.idle.is_set())
            app.call_later(lambda: app.go([MenuScreen()]))
            app.call_later(open_item, item, app)
            for _ in range(25):
                await meddle(app, chance)
            if app.crash:
                break
        allow_quitting()
        assert not app.crash


@pytest.mark.parametrize("seed", SEEDS)
async def test_at_the_club(database, thirteen, tmp_path, monkeypatch, caplog, seed):
    chance, club = Random(seed), Club(database, "fast", clock=0.15)
    terminals = [PyteTerminal(), PyteTerminal()]
    ann, boris = arrive(club, "Ann"), arrive(club, "boris", None)
    if seed % 2:
        opens(ann, purse=40, wins=2, pace="fast", advice=True)
    else:
        ann.play_now()
    code = ann.room().code if seed % 3 else None
    async with (
        running(ThirteenApp(ann.profile, terminals[0], session=ann)) as first,
        running(ThirteenApp(boris.profile, terminals[1], session=boris, code=code)) as second,
    ):
        allowances = [cannot_quit(app, monkeypatch) for app in (first, second)]
        for _ in range(STEPS):
            await meddle(chance.choice([first, second]), chance)
            if first.crash or second.crash:
                break
        for allow_quitting in allowances:
            allow_quitting()
        club.halt()
    assert not caplog.records
    every_record_verifies(thirteen, database, tmp_path)
