"""The endgames and the career, as the terminal shows them."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from tests.support.apps import PyteTerminal, click, home, press, running, see, text_of, until
from tests.support.games import play_until, saved_host
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.endgames import new_endgame
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.streaks import Streaks
from thirteen_tui.ui.practice.career import CareerScreen
from thirteen_tui.ui.practice.endgames import EndgamesScreen

SIZES = [((40, 24), "ru"), ((60, 20), "ru"), ((80, 24), "en"), ((120, 40), "en")]


@asynccontextmanager
async def showing(database, make_screen, size=(80, 24), **settings):
    async with running(home(database, PyteTerminal(size), **settings)) as app:
        app.call_later(lambda: app.push_screen(make_screen()))
        yield app


async def best_answer(number):
    endgame = await new_endgame("Player", str(number), translator("en"))
    return str(advise(endgame.game, endgame.question, 0).best)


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


async def test_keys_and_resizes_at_any_moment_break_nothing(database):
    chance = Random("endgames")
    async with showing(database, lambda: EndgamesScreen(Profile(database))) as app:
        await see(app, "Endgames")
        opened = app.screen
        for _ in range(30):
            await press(app, chance.choice(["enter", "enter", "tab", "down", "w", "2", "5"]))
            if chance.random() < 0.1:
                app.terminal.resize(chance.choice(SIZES)[0])
            if app.screen is not opened:
                await press(app, "escape")
        await see(app, "Endgames")


async def test_an_empty_career_says_how_to_begin_one(database):
    async with showing(database, lambda: CareerScreen(Profile(database))) as app:
        await see(app, "Finish a game")
