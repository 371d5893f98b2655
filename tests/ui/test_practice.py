"""The endgames, the daily and the career, as the terminal shows them."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, time, timedelta
from functools import partial
from random import Random

import pytest

from tests.support.apps import PyteTerminal, click, home, press, running, see, text_of, until
from tests.support.dailies import DAY, RIGHT, WRONG, lay_out, play_day
from tests.support.games import play_until, saved_host
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.roster import Roster
from thirteen_tui.ui.practice.career import CareerScreen
from thirteen_tui.ui.practice.daily import DailyScreen
from thirteen_tui.ui.practice.endgames import EndgamesScreen

SIZES = [((40, 24), "ru"), ((115, 22), "ru"), ((80, 24), "en"), ((48, 40), "en")]
NEXT_DAY = DAY + timedelta(days=1)


def set_clock(app, day):
    app.now = lambda: datetime.combine(day, time(), UTC)


@asynccontextmanager
async def showing(database, screen, size=(80, 24), **settings):
    lay_out(database, DAY, NEXT_DAY)
    async with running(home(database, PyteTerminal(size), **settings)) as app:
        set_clock(app, DAY)
        app.call_later(lambda: app.push_screen(screen()))
        yield app


async def test_a_miss_ends_a_streak_of_endgames(database):
    Profile(database).streaks.note(solved=True)
    async with showing(database, EndgamesScreen) as app:
        await see(app, "Streak 1, best 1")
        await see(app, "Your capital")
        await press(app, *"9999", "enter")
        await see(app, "must be from")
        await press(app, *"30", "enter")
        await see(app, "Not this time")
        await see(app, "Streak 0, best 1")
        await click(app, "Continue")
        await see(app, "Your stake")


async def test_a_wrong_answer_stands_beside_the_best_which_can_be_watched(database):
    async with showing(database, DailyScreen) as app:
        await see(app, "Your stake")
        await press(app, *"10", "enter")
        await see(app, "10 gives 38%")
        words = " ".join(text_of(app).split())
        for shown in ("21 points lost", "● Yours 10 ▲ Best 201", "Chance 38% 59%"):
            assert shown in words
        await press(app, "b")
        await see(app, "Replay")
        await press(app, "escape")
        await see(app, "10 gives 38%")
        assert "1 of 5" in text_of(app)


@pytest.mark.parametrize(("size", "language"), SIZES)
async def test_an_answered_endgame_fits_and_is_left_by_touch(database, size, language):
    _ = translator(language)
    async with showing(database, DailyScreen, size, language=language) as app:
        await see(app, _("Your stake"))
        await press(app, *"10")
        await click(app, _("Answer"))
        await see(app, "380")
        assert "…" not in text_of(app)
        await click(app, _("Continue"))
        await see(app, _("{number} of {all}.", number=2, all=5))


async def test_typed_words_never_spend_a_try(database):
    async with showing(database, DailyScreen) as app:
        await see(app, "Your stake")
        for line in ("", " ", "quite well", "i have 50", "50 or so", "всем удачи", "k", "1e2"):
            await press(app, *line, "enter")
        await see(app, "not a whole number")
        assert Dailies(database).losses(DAY) == []
        await press(app, *"201", "enter")
        await see(app, "Solved!")


async def test_the_daily_ends_with_a_line_to_share_and_the_members_scores(database):
    for name in ("[b]Ann", "Bea"):
        Roster(database).enrol(name, name, name)
    await play_day(Profile(database, "Bea"))
    await play_day(Profile(database, "[b]Ann"), [RIGHT, WRONG, RIGHT, RIGHT])
    async with showing(database, DailyScreen, owner="[b]Ann") as app:
        await see(app, "5 of 5")
        await press(app, *"201", "enter")
        await click(app, "Continue")
        await see(app, "Streak: 1 day.")
        await see(app, "[b]Ann")
        assert "1 Bea 0 │ │ 2 [b]Ann 21" in " ".join(text_of(app).split())
        await press(app, "c")
        assert app.clipboard == "Thirteen 2026-03-01 +x+++ lost 21"


async def test_at_midnight_a_day_that_is_not_begun_gives_way_to_the_next(database):
    async with showing(database, DailyScreen) as app:
        await see(app, "Your stake")
        set_clock(app, NEXT_DAY)
        await see(app, "Daily 2026-03-02")


async def test_a_day_under_way_at_midnight_is_finished_first_and_counts(database):
    await play_day(Profile(database), [RIGHT] * 4)
    async with showing(database, DailyScreen) as app:
        await see(app, "5 of 5")
        set_clock(app, NEXT_DAY)
        await press(app, *"201", "enter")
        await click(app, "Continue")
        await see(app, "Thirteen 2026-03-01 +++++ lost 0")
        await click(app, "New day")
        await see(app, "Daily 2026-03-02")
        await see(app, "1 of 5")
    assert Dailies(database).streak(NEXT_DAY) == 1


async def test_another_day_says_that_it_is_not_for_the_streak(database):
    async with showing(database, partial(DailyScreen, date=NEXT_DAY)) as app:
        await see(app, "1 of 5. Not for the streak.")


async def test_keys_and_resizes_at_any_moment_break_nothing(database):
    chance = Random(1)
    async with showing(database, DailyScreen) as app:
        await see(app, "Your stake")
        opened = app.screen
        for _ in range(25):
            await press(
                app, *chance.choice([["enter"], ["tab"], "b", "c", ["ctrl+u", *"25", "enter"]])
            )
            if chance.random() < 0.1:
                app.terminal.resize(chance.choice(SIZES)[0])
            if app.screen is not opened:
                await press(app, "escape")
        await see(app, "Daily")
    assert len(Dailies(database).losses(DAY)) > 1


@pytest.mark.parametrize(("size", "language"), SIZES[::2])
async def test_the_career_shows_the_rung_and_fills_in_the_accuracy(database, size, language):
    _, profile = translator(language), Profile(database)
    profile.climb(0)
    for seed in "12":
        play_until(saved_host(database, seed, bots=1, cast=["tactician"])).journal.close()
    async with showing(database, CareerScreen, size, language=language) as app:
        await see(app, _("The sleepy table"))
        await until(lambda: not Career(profile).unreviewed)
        mattered, earned = Career(profile).trend()[-1]
        await see(app, f"{earned} {'in' if language == 'en' else 'из'} {mattered}")
        await see(app, _.percent(1, 0))


async def test_an_empty_career_says_how_to_begin_one(database):
    async with showing(database, CareerScreen) as app:
        await see(app, "Finish a game")
