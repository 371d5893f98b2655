from datetime import timedelta

from tests.support.dailies import DAY, RIGHT, WRONG, answer, lay_out, play_day
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.i18n import translator
from thirteen_tui.play.daily import Daily, positions_for
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.roster import Roster

_ = translator("en")
A_DAY = timedelta(days=1)


async def test_a_day_is_the_same_whoever_plays_it_in_whatever_language(database):
    one = await Daily(Profile(database), DAY).next("Boris", _)
    other = await Daily(Profile(database, "guest"), DAY).next("Я", translator("ru"))
    assert list(one.game.purses.values()) == list(other.game.purses.values())
    assert advise(one.game, one.question, 100) == advise(other.game, other.question, 100)
    stored = Dailies(database).positions(DAY)
    assert stored == [list(position) for position in await positions_for(DAY)]
    assert len({str(position) for position in stored}) == 5


async def test_a_day_that_was_begun_keeps_its_positions(database):
    await play_day(Profile(database), [RIGHT, WRONG])
    Dailies(database).keep_positions(DAY, ["what another version would choose"])
    resumed = Daily(Profile(database), DAY)
    endgame = await resumed.next("Ann", _)
    assert endgame.game.holdings() == {"Ann": 800, "Boris": 1200}
    assert resumed.progress(endgame, _) == "3 of 5. One try."


async def test_only_the_first_try_counts_even_from_two_windows(database):
    lay_out(database)
    first, second = Daily(Profile(database), DAY), Daily(Profile(database), DAY)
    endgame = await second.next("Ann", _)
    await answer(first, WRONG)
    second.note(endgame, advise(endgame.game, endgame.question, RIGHT))
    assert second.losses == [21]


async def test_the_line_to_share_has_the_marks_and_the_loss(database):
    daily = await play_day(Profile(database), [RIGHT, WRONG, RIGHT, RIGHT, WRONG])
    assert daily.line_to_share(_) == "Thirteen 2026-03-01 +x++x lost 42"
    assert await daily.next("Ann", _) is None


async def test_the_streak_is_of_days_finished_on_their_day(database):
    profile, streak = Profile(database), Dailies(database).streak
    await play_day(profile, today=DAY - A_DAY)
    await play_day(profile, today=DAY, day=DAY - 2 * A_DAY)
    await play_day(profile, [WRONG] * 4)
    assert [streak(DAY), streak(DAY + A_DAY)] == [1, 0]
    await play_day(profile, [WRONG])
    assert [streak(DAY), streak(DAY + A_DAY), streak(DAY + 2 * A_DAY)] == [2, 2, 0]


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
    assert Daily(guest, DAY).losses == []
    assert Daily(guest, DAY).members_scores() == scores
