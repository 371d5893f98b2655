"""The endgames, the daily and the career, as the terminal shows them."""

import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, time, timedelta
from functools import partial
from random import Random

import pytest

from tests.support.apps import PyteTerminal, click, home, press, running, see, text_of, until
from tests.support.dailies import DAY, RIGHT, WRONG, lay_out, losses, play_day
from tests.support.games import play_until, table_of
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.endgames import Endgames
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.roster import Roster
from thirteen_tui.ui.app import table_for
from thirteen_tui.ui.games.replay import ReplayScreen
from thirteen_tui.ui.practice.career import CareerScreen
from thirteen_tui.ui.practice.daily import daily_screen
from thirteen_tui.ui.practice.endgames import EndgameScreen

SIZES = [((40, 24), "ru"), ((115, 22), "ru"), ((80, 24), "en"), ((48, 40), "en")]
NEXT_DAY = DAY + timedelta(days=1)


def set_clock(app, day):
    app.now = lambda: datetime.combine(day, time(), UTC)


@asynccontextmanager
async def showing(database, screen, size=(80, 24), **settings):
    lay_out(database, DAY, NEXT_DAY)
    async with running(home(database, PyteTerminal(size), **settings)) as app:
        set_clock(app, DAY)
        app.call_later(lambda: app.push_screen(screen(app)))
        yield app


async def test_a_miss_ends_a_streak_of_endgames(database):
    Profile(database).streaks.note(solved=True)
    async with showing(database, lambda app: EndgameScreen(Endgames(app.profile))) as app:
        await see(app, "Streak 1, best 1")
        await see(app, "Capital")
        await press(app, *"9999", "enter")
        await see(app, "must be from")
        await press(app, *"30", "enter")
        await see(app, "Not this time")
        await see(app, "Streak 0, best 1")
        await click(app, "Continue")
        await see(app, "Your stake")


async def test_a_wrong_answer_stands_beside_the_best_which_can_be_watched(database):
    async with showing(database, daily_screen) as app:
        await see(app, "Your stake")
        await press(app, *"10", "enter")
        await see(app, "10 gives 38%")
        words = " ".join(text_of(app).split())
        for shown in ("21 points lost", "● Yours 10 ▲ Best 201", "59% ", " 0% "):
            assert shown in words
        await press(app, "b")
        await see(app, "Replay")
        await press(app, "escape")
        await see(app, "10 gives 38%")
        assert "1 of 5" in text_of(app)


@pytest.mark.parametrize(("size", "language"), SIZES)
async def test_an_answered_endgame_fits_and_is_left_by_touch(database, size, language):
    _ = translator(language)
    async with showing(database, daily_screen, size, language=language) as app:
        await see(app, _("Your stake"))
        await press(app, *"10")
        await click(app, _("Stake"))
        await see(app, "380")
        await click(app, _("Continue"))
        await see(app, _("{number} of {all}", number=2, all=5))


async def test_typed_words_never_spend_a_try(database):
    async with showing(database, daily_screen) as app:
        await see(app, "Your stake")
        for line in ("50 or so", "k", "1e2"):
            await press(app, *line, "enter")
        await see(app, "not a whole number")
        assert losses(database) == []
        await press(app, *"201", "enter")
        await see(app, "Solved!")


async def test_the_daily_ends_with_a_line_to_share_and_the_members_scores(database):
    for name in ("[b]Ann", "Bea"):
        Roster(database).enrol(name, name, name)
    await play_day(Profile(database, "Bea"))
    await play_day(Profile(database, "[b]Ann"), [RIGHT, WRONG, RIGHT, RIGHT])
    async with showing(database, daily_screen, owner="[b]Ann") as app:
        await see(app, "5 of 5")
        await press(app, *"201", "enter")
        await click(app, "Continue")
        await see(app, "Streak: 1 day.")
        await see(app, "[b]Ann")
        assert "1 Bea 0 │ │ 2 [b]Ann 21" in " ".join(text_of(app).split())
        await see(app, "Thirteen 2026-03-01 +x+++ lost 21")
        set_clock(app, NEXT_DAY)
        await see(app, "New day")
        await press(app, "enter")
        await see(app, "Daily 2026-03-02")


async def test_a_finished_daily_is_read_again_from_the_career(database):
    await play_day(Profile(database), [WRONG] + [RIGHT] * 4)
    async with showing(database, lambda app: CareerScreen()) as app:
        await see(app, "Points lost lately: 21.")
        await click(app, "Dailies")
        await click(app, "2026-03-01: 21 points lost")
        await click(app, "Answers")
        await see(app, "10 gives 38%")
        await click(app, "Continue")
        await see(app, "Solved!")
        await press(app, "escape")
        await see(app, "Points of chance lost")
    assert losses(database) == [21, 0, 0, 0, 0]


async def test_a_position_that_could_not_be_saved_is_tried_again(database):
    new_day = partial(daily_screen, day=DAY - timedelta(days=9))
    async with running(home(database)) as app:
        await see(app, "Settings")
        database.read("PRAGMA query_only = ON")
        app.call_later(lambda: app.push_screen(new_day(app)))
        await see(app, "Try again")
        database.read("PRAGMA query_only = OFF")
        await press(app, "enter")
        await see(app, "Which amount")


async def test_a_lost_series_offers_its_costliest_mistake_as_an_endgame(database):
    series = Series.begin(Profile(database), table_of(bots=1, cast=["tactician"]), "2", wins=1)
    assert play_until(series.host).game.leaders() == ["Vera"]
    async with running(home(database, opening=partial(table_for, series=series))) as app:
        await see(app, "Your costliest mistake")
        await press(app, "e")
        await see(app, "A second try")
        await see(app, "Which amount")
        await press(app, *str(app.screen.prompt.question.least), "enter")
        await see(app, "Not this time")
        await click(app, "Continue")
        await see(app, "Final standings")


async def test_at_midnight_a_day_that_is_not_begun_gives_way_to_the_next(database):
    async with showing(database, daily_screen) as app:
        await see(app, "Your stake")
        set_clock(app, NEXT_DAY)
        await see(app, "Daily 2026-03-02")


async def test_a_day_under_way_at_midnight_is_finished_first_and_counts(database):
    await play_day(Profile(database), [RIGHT] * 4)
    async with showing(database, daily_screen) as app:
        await see(app, "5 of 5")
        set_clock(app, NEXT_DAY)
        await press(app, *"201", "enter")
        await click(app, "Continue")
        await see(app, "Thirteen 2026-03-01 +++++ lost 0")
        await click(app, "New day")
        await see(app, "Daily 2026-03-02")
        await see(app, "1 of 5")
    assert Dailies(database).streaks(NEXT_DAY) == (1, 1)


async def test_a_day_to_come_says_that_it_is_only_practice(database):
    async with showing(database, partial(daily_screen, day=NEXT_DAY)) as app:
        await see(app, "only practice")


async def test_keys_and_resizes_at_any_moment_break_nothing(database):
    chance = Random(1)
    async with showing(database, daily_screen) as app:
        await see(app, "Your stake")
        for _ in range(25):
            await press(
                app, *chance.choice([["enter"], ["tab"], "b", "c", ["ctrl+u", *"25", "enter"]])
            )
            if chance.random() < 0.1:
                app.terminal.resize(chance.choice(SIZES)[0])
            if isinstance(app.screen, ReplayScreen):
                await press(app, "escape")
    assert len(losses(database)) > 1


@pytest.mark.parametrize(("size", "language"), SIZES[::2])
async def test_the_career_shows_the_rung_and_fills_in_the_accuracy(database, size, language):
    _, profile = translator(language), Profile(database)
    profile.climb(0)
    for seed in "12":
        play_until(
            Series.begin(profile, table_of(bots=1, cast=["tactician"]), seed).host
        ).journal.close()
    async with showing(database, lambda app: CareerScreen(), size, language=language) as app:
        await see(app, _(RUNGS[1].title))
        await until(lambda: not Career(profile).unreviewed)
        mattered, earned = Career(profile).trend()[-1]
        figures = rf"{earned} (of the last|из) {mattered}"
        await until(
            lambda: re.search(figures, " ".join(text_of(app).replace("│", "").split())),
            lambda: text_of(app),
        )
