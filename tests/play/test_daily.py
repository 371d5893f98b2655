import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.dailies import DAY, RIGHT, WRONG, answer, lay_out, losses, play_day
from thirteen_tui.analysis.evaluator import Advice, advise
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.daily import Daily
from thirteen_tui.play.positions import Diagram, points_lost
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.database import Database
from thirteen_tui.store.roster import Roster

_ = translator("en")
A_DAY = timedelta(days=1)


async def test_a_day_is_the_same_whoever_plays_it_in_whatever_language(database):
    one = await Daily(Profile(database), DAY).next("Boris", _)
    other = await Daily(Profile(database, "guest"), DAY).next("Я", translator("ru"))
    assert list(one.game.purses.values()) == list(other.game.purses.values())
    assert advise(one.game, one.question, 100) == advise(other.game, other.question, 100)
    assert len(Dailies(database).positions(DAY)) == 1, "the first waits for no other"
    await answer(daily := Daily(Profile(database), DAY), WRONG)
    assert (await daily.next("Boris", _)).game.purses != one.game.purses


async def test_a_day_that_was_begun_keeps_its_positions(database):
    await play_day(Profile(database), [RIGHT, WRONG])
    Dailies(database).keep_positions(DAY, ["what another version would choose"])
    resumed = Daily(Profile(database), DAY)
    endgame = await resumed.next("Ann", _)
    assert endgame.game.holdings() == {"Ann": 800, "Boris": 1200}
    assert resumed.introduction(endgame, _) == "Daily 2026-03-01. 3 of 5. You answer once."


async def test_only_the_first_try_counts_even_from_two_windows(database):
    lay_out(database)
    first, second = Daily(Profile(database), DAY), Daily(Profile(database), DAY)
    endgame = await second.next("Ann", _)
    await answer(first, WRONG)
    await second.answer(endgame, RIGHT, _)
    assert (second.points, losses(database)) == (21, [21])


async def test_the_line_to_share_has_the_marks_and_the_loss(database):
    daily = await play_day(Profile(database), [RIGHT, WRONG, RIGHT, RIGHT, WRONG])
    assert daily.line_to_share(_) == "Thirteen 2026-03-01 +x++x lost 42"
    assert await daily.next("Ann", _) is None


async def test_the_streak_is_of_days_finished_on_their_day(database):
    profile, streaks = Profile(database), Dailies(database).streaks
    await play_day(profile, today=DAY - A_DAY)
    await play_day(profile, today=DAY, day=DAY - 2 * A_DAY)
    await play_day(profile, [WRONG] * 4)
    assert [streaks(DAY), streaks(DAY + A_DAY)] == [(1, 1), (0, 1)]
    await play_day(profile, [WRONG])
    assert [streaks(DAY + days * A_DAY) for days in range(3)] == [(2, 2), (2, 2), (0, 2)]
    await play_day(profile, today=DAY + 2 * A_DAY)
    assert streaks(DAY + 2 * A_DAY) == (1, 2)


@pytest.mark.parametrize("asked_for", [None, DAY])
async def test_a_day_left_before_midnight_is_finished_after_it_and_counts(database, asked_for):
    await play_day(Profile(database), [RIGHT] * 4)
    daily = Daily(Profile(database), DAY + A_DAY, asked_for)
    assert (await answer(daily, RIGHT)).number == 4
    assert (daily.day, daily.streak_line(_)) == (DAY, "Streak: 1 day.")
    assert Daily(Profile(database), DAY + A_DAY).day == DAY + A_DAY


async def test_a_day_to_come_is_practice_and_spends_nothing(database):
    practice = await play_day(Profile(database), [WRONG] * 5, today=DAY - A_DAY, day=DAY)
    assert (practice.points, losses(database)) == (105, [])
    assert (await play_day(Profile(database))).streak_line(_) == "Streak: 1 day."


@pytest.mark.parametrize(("chance", "lost"), [(0.566, 0), (0.564, 4)])
def test_a_verdict_goes_by_the_figures_that_are_shown(chance, lost):
    assert points_lost(Advice(201, 0.604, 10, chance, noise=0.02)) == lost


async def test_answers_are_read_again(database):
    await play_day(Profile(database), [450, RIGHT, RIGHT, RIGHT, RIGHT])
    daily = Daily(Profile(database), DAY + A_DAY, DAY)
    daily.go_over_answers()
    assert "450 gives 36%" in (await daily.earlier_verdict(await daily.next("Ann", _), _)).reasons


async def test_an_answer_that_was_near_enough_is_still_called_so(database):
    position = Diagram(["steady"], [996, 1004], banker=1, banks=1, capital=500)
    Dailies(database).keep_positions(DAY, [position])
    daily = Daily(Profile(database), DAY)
    await answer(daily, 20)
    daily.go_over_answers()
    verdict = await daily.earlier_verdict(await daily.next("Ann", _), _)
    assert verdict.headline == "Solved! It is near enough."


async def test_an_upgrade_keeps_a_dailys_score_and_has_accuracies_worked_out_again(data):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "version-7" / "home", data)
    with closing(sqlite3.connect(data / "thirteen.db")) as old, old:
        assert old.execute("SELECT game FROM reviews").fetchall() == [(2,)]
        rows = [(str(DAY), number) for number in range(5)]
        old.executemany("INSERT INTO daily_answers VALUES ('', ?, ?, 9, 1)", rows)
    with closing(Database(data)) as database:
        lay_out(database)
        assert 2 in [game.number for game in Career(Profile(database)).unreviewed]
        daily = Daily(Profile(database), DAY)
        assert daily.score_lines(_) == ["Points of chance lost: 45.", "Streak: 1 day."]
        daily.go_over_answers()
        verdict = await daily.earlier_verdict(await daily.next("Ann", _), _)
        assert (verdict.headline, verdict.advice.best) == ("Not this time: 9 points lost.", RIGHT)


async def test_a_server_ranks_its_members_and_forgets_its_guests(database):
    for name in ("Ann", "Bea", "Cid", "Late", "Slow"):
        Roster(database).enrol(f"key of {name}", name, name)
    await play_day(Profile(database, "key of Ann"), [WRONG] + [RIGHT] * 4)
    await play_day(Profile(database, "key of Bea"))
    await play_day(Profile(database, "key of Cid"))
    await play_day(Profile(database, "key of Late"), today=DAY + A_DAY, day=DAY)
    await play_day(Profile(database, "key of Slow"), [RIGHT])
    guest = Profile(database, "guest")
    scores = (await play_day(guest)).members_scores()
    assert scores == [(1, "Bea", 0), (1, "Cid", 0), (3, "Ann", 21)]
    assert Daily(Profile(database), DAY).members_scores() == []
    guest.forget()
    assert Daily(guest, DAY).answers == []
    assert Daily(guest, DAY).members_scores() == scores
