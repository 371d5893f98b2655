"""The review, the endgames and the career, as the terminal shows them."""

import re
from contextlib import asynccontextmanager
from random import Random

import pytest

from tests.support.apps import PyteTerminal, click, home, press, running, see, text_of, until
from tests.support.games import MISSES, Rigged, play_until, saved_host
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.endgames import new_endgame
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.streaks import Streaks
from thirteen_tui.ui.games.review import ReviewScreen
from thirteen_tui.ui.practice.career import CareerScreen
from thirteen_tui.ui.practice.endgames import EndgamesScreen

SIZES = [((40, 24), "ru"), ((60, 20), "ru"), ((80, 24), "en"), ((120, 40), "en")]


@asynccontextmanager
async def showing(database, make_screen, size=(80, 24), **settings):
    async with running(home(database, PyteTerminal(size), **settings)) as app:
        app.call_later(lambda: app.push_screen(make_screen()))
        yield app


def timid_ending(scale=1, names=("Ann", "Bea")):
    """The first player is 400 behind at the last bank, and stakes 10 where 201 was needed."""
    table = Rigged(names, purse=1000 * scale, circuits=1).lot(names[0])
    table.bank(500 * scale, MISSES).run(**{names[1]: 200 * scale})
    table.bank(500 * scale, MISSES).run()
    return lambda: ReviewScreen(table.events[0], table.events[1:])


async def best_answer(number):
    endgame = await new_endgame("Player", str(number), translator("en"))
    return str(advise(endgame.game, endgame.question, 0).best)


async def test_the_review_lists_the_mistake_and_replays_from_it(database):
    async with showing(database, timid_ending(), pace="slow") as app:
        await see(app, "400 behind the banker: a win counts twice.")
        await see(app, "▲ before run 2")
        (row,) = (line for line in text_of(app).splitlines() if "staked 10" in line)
        assert row.strip("│ ").split() == "2 staked 10 (38%) 201 (59%) -20.9".split()
        await press(app, "enter")
        await see(app, "run 2 of 2")
        await press(app, "escape")
        await see(app, "What happened")


async def test_each_person_has_a_review_and_a_name_is_never_markup(database):
    async with showing(database, timid_ending(names=("[b]Ann", "[/]Bea"))) as app:
        await see(app, "[b]Ann: ")
        await press(app, "tab")
        await see(app, "[/]Bea: ")
        await press(app, "down", "down", "down")
        await see(app, "Run 1: [/]Bea went from")


@pytest.mark.parametrize(("size", "language"), SIZES)
async def test_the_review_cuts_no_figure_at_the_largest_purse(database, size, language):
    async with showing(database, timid_ending(10**6), size, language=language) as app:
        await see(app, translator(language).decimal(-20.9, 1))
        await until(lambda: "…" not in text_of(app), lambda: text_of(app))


async def test_a_game_with_no_circuit_limit_says_why_it_has_no_review(database):
    async with showing(database, lambda: ReviewScreen(Rigged(circuits=0).game.table, [])) as app:
        await see(app, "no circuit limit has no review")
        await press(app, "enter", "tab", "escape")
        await until(lambda: "no circuit limit" not in text_of(app))


async def test_a_review_shows_progress_and_can_be_left_halfway(database):
    play_until(saved_host(database, purse=10**6, circuits=8)).journal.close()
    async with showing(database, lambda: ReviewScreen(*SavedGame(database, 1).recording())) as app:
        await see(app, "Weighing every decision")
        await until(lambda: re.search(r" [1-9][0-9]?%", text_of(app)))
        await press(app, "escape")
        await until(lambda: "Weighing" not in text_of(app))
        await until(lambda: not any(isinstance(each.node, ReviewScreen) for each in app.workers))


async def test_a_game_of_bots_with_no_run_yet_has_an_empty_review(database):
    table = Rigged(("Boris", "Gleb"), bots={"Boris": "steady", "Gleb": "unheard of"}).game.table
    async with showing(database, lambda: ReviewScreen(table, [])) as app:
        await see(app, "0 runs, unfinished")
        await press(app, "down", "enter", "tab")
        assert "Gleb" in text_of(app)


async def test_endgames_keep_a_streak_until_a_miss(database):
    async with showing(database, lambda: EndgamesScreen(Profile(database))) as app:
        await see(app, "Streak 0, best 0")
        await press(app, *await best_answer(0), "enter")
        await see(app, "Solved!")
        await see(app, "Streak 1, best 1")
        await click(app, "Next one")
        await see(app, "Which amount")
        await press(app, "9", "9", "9", "9", "enter")
        await see(app, "must be from")
        await press(app, "ctrl+u", "1", "0", "enter")
        await see(app, "Not this time.")
        await see(app, f"▲{await best_answer(1)}")
    assert Streaks(database).score() == (2, 1, 0, 1)


async def test_upright_an_endgame_is_gone_on_from_by_touch(database):
    async with showing(database, lambda: EndgamesScreen(Profile(database)), (40, 24)) as app:
        await see(app, "Your stake")
        await press(app, "1", "0")
        await click(app, "Answer")
        await see(app, "Not this time.")
        await see(app, "Back")
        await click(app, "Next one")
        await see(app, "Which amount")


async def test_an_endgame_can_be_watched_to_its_end(database):
    async with showing(database, lambda: EndgamesScreen(Profile(database))) as app:
        await see(app, "Which amount")
        await press(app, "1", "0", "enter")
        await see(app, "Not this time.")
        await press(app, "w")
        await see(app, "Replay")
        await press(app, "end", "enter")
        await see(app, "Final standings")


@pytest.mark.parametrize(("size", "language"), SIZES)
async def test_an_answered_endgame_fits(database, size, language):
    _ = translator(language)
    screen = lambda: EndgamesScreen(Profile(database))  # noqa: E731
    async with showing(database, screen, size, language=language) as app:
        await see(app, _("Your stake"))
        await press(app, "1", "0", "enter")
        for text in (_("Not this time."), _("Chance"), "█", "▲271"):
            await see(app, text)
        assert "…" not in text_of(app)


@pytest.mark.parametrize(("size", "language"), SIZES)
async def test_the_career_counts_saved_games_and_fills_in_its_trend(database, size, language):
    _ = translator(language)
    for seed in "12":
        play_until(saved_host(database, seed, bots=1, cast=["tactician"])).journal.close()
    async with showing(
        database, lambda: CareerScreen(Profile(database)), size, language=language
    ) as app:
        await see(app, _("Points of chance lost to mistakes"))
        await until(lambda: len(Career(database).trend) == 2)
        career = Career(database)
        await see(app, _("On average {points} a game.", points=round(50 * sum(career.trend))))
        (row,) = (line for line in text_of(app).splitlines() if _("tactician") in line)
        assert row.partition(_("tactician"))[2].split()[:2] == ["2", str(career.firsts)]


@pytest.mark.parametrize("kind", ["review", "endgames"])
async def test_keys_and_resizes_at_any_moment_break_nothing(database, kind):
    chance = Random(kind)
    screen = timid_ending() if kind == "review" else lambda: EndgamesScreen(Profile(database))
    async with showing(database, screen) as app:
        await see(app, kind.title())
        opened = app.screen
        for _ in range(30):
            await press(app, chance.choice(["enter", "enter", "tab", "down", "w", "2", "5"]))
            if chance.random() < 0.1:
                app.terminal.resize(chance.choice(SIZES)[0])
            if app.screen is not opened:
                await press(app, "escape")
        await see(app, kind.title())


async def test_an_empty_career_says_how_to_begin_one(database):
    async with showing(database, lambda: CareerScreen(Profile(database))) as app:
        await see(app, "Finish a game")
