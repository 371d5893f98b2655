import re
from contextlib import asynccontextmanager
from random import Random

import pytest

from tests.support.apps import PyteTerminal, home, press, running, see, text_of, until
from tests.support.games import MISSES, Rigged, play_until, saved_host
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.ui.games.review import ReviewScreen


@asynccontextmanager
async def reviewing(database, *recordings, size=(80, 24), **settings):
    async with running(home(database, PyteTerminal(size), **settings)) as app:
        app.call_later(lambda: app.push_screen(ReviewScreen(recordings)))
        yield app


def ending(scale=1, names=("Ann", "Bea")):
    """The first player is 400 behind at the last bank, and stakes 10 where 201 is needed."""
    table = Rigged(names, purse=1000 * scale, circuits=1).lot(names[0])
    table.bank(500 * scale, MISSES).run(**{names[1]: 200 * scale})
    table.bank(500 * scale, MISSES).run()
    return table.events[0], table.events[1:]


def well_played():
    table = Rigged(("Ann", "Bea"), circuits=1).lot().lose_bank(10).bank(500, MISSES).run(Ann=11)
    return table.events[0], table.events[1:]


def line_with(app, text):
    (line,) = (line for line in text_of(app).splitlines() if text in line)
    return " ".join(line.strip("│ ").split())


async def test_the_review_gives_a_mistake_its_reason_and_replays_from_it(database):
    async with reviewing(database, ending(), pace="slow") as app:
        await see(app, "▲")
        await press(app, "end")
        await see(app, "who pays it, by 2")
        assert line_with(app, "Staked 10") == "2 ! Staked 10, but 201 was best 59% → 38%"
        await press(app, "enter")
        await see(app, "run 2 of 2")
        await press(app, "escape")
        await see(app, "Chance of first place")


async def test_the_chart_names_the_winner_and_has_no_figure_that_could_seem_final(database):
    async with reviewing(database, ending()) as app:
        await see(app, "▲")
        assert re.fullmatch(r"Bea [▁-█]+ won", line_with(app, "│ Bea"))
        assert re.fullmatch(r"Ann [▁-█_]+", line_with(app, "│ Ann"))


async def test_a_series_opens_on_its_costliest_mistake_and_the_chart_follows_the_row(database):
    async with reviewing(database, well_played(), ending(), pace="slow") as app:
        await see(app, "Game 2: chance of first place")
        assert line_with(app, " won").startswith("Bea")
        await press(app, "home")
        await see(app, "Game 1: chance of first place")
        await until(lambda: line_with(app, " won").startswith("Ann"))
        await press(app, "enter")
        await see(app, "run 1 of 2")


async def test_a_long_series_is_weighed_ten_games_at_a_time(database):
    async with reviewing(database, *[well_played()] * 11, ending()) as app:
        await see(app, "Game 12: chance of first place")
        await press(app, "home")
        await see(app, "Game 3: chance of first place")
        await press(app, "e")
        await see(app, "Game 1: chance of first place")


async def test_each_person_has_a_review_and_a_name_is_never_markup(database):
    async with reviewing(database, ending(names=("[b]Ann", "[/]Bea"))) as app:
        await see(app, "Run  [b]Ann")
        await press(app, "tab")
        await see(app, "Run  [/]Bea")
        await press(app, "home", "down", "down")
        await see(app, "◆ [/]Bea wins 200")
        await see(app, "[/]Bea went from 1,000 chips to 1,200")


async def test_keys_and_resizes_at_any_moment_break_nothing(database):
    chance = Random(13)
    async with reviewing(database, ending(), well_played()) as app:
        await see(app, "Review")
        opened = app.screen
        for _ in range(15):
            await press(app, chance.choice(["enter", "tab", "tab", "down", "up", "end"]))
            if chance.random() < 0.2:
                app.terminal.resize(chance.choice([(40, 24), (60, 20), (115, 22)]))
            if app.screen is not opened:
                await press(app, "escape")
        await see(app, "Review")


@pytest.mark.parametrize(("size", "language"), [((40, 24), "ru"), ((60, 20), "en")])
async def test_the_review_cuts_no_figure_at_the_largest_purse(database, size, language):
    async with reviewing(database, ending(scale=10**6), size=size, language=language) as app:
        await see(app, "▲")
        await until(lambda: "…" not in text_of(app), lambda: text_of(app))


async def test_a_game_with_no_circuit_limit_says_why_it_has_no_review(database):
    async with reviewing(database, (Rigged(circuits=0).game.table, [])) as app:
        await see(app, "no circuit limit has no review")
        await press(app, "enter", "tab", "escape")
        await until(lambda: "no circuit limit" not in text_of(app))


async def test_a_review_shows_progress_and_can_be_left_halfway(database):
    play_until(saved_host(database, purse=10**6, circuits=8)).journal.close()
    async with reviewing(database, SavedGame(database, 1).recording()) as app:
        await see(app, "Weighing every decision")
        await until(lambda: re.search(r" [1-9][0-9]?%", text_of(app)))
        await press(app, "escape")
        await until(lambda: "Weighing" not in text_of(app))
        await until(lambda: not any(isinstance(each.node, ReviewScreen) for each in app.workers))


async def test_a_game_of_bots_with_no_run_yet_has_an_empty_review(database):
    table = Rigged(("Boris", "Gleb"), bots={"Boris": "steady", "Gleb": "unheard of"}).game.table
    async with reviewing(database, (table, [])) as app:
        await see(app, "unfinished")
        await press(app, "down", "tab")
        await see(app, "Gleb")
