import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.dailies import DAY, RIGHT, WRONG, answer, play_day
from tests.support.games import next_move, saved_host, table_of
from thirteen_tui.analysis.evaluator import best_amount
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.events import End
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.steps import steps
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.endgames import Endgames, SecondTry
from thirteen_tui.play.host import Host
from thirteen_tui.play.length import about_how_long, game_seconds
from thirteen_tui.play.pace import duration
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.database import Database
from thirteen_tui.store.devices import Devices

_ = translator("en")


class PastItsQuota(Profile):
    def charge_for_reading(self, lines):
        raise Refusal("too much")


def by_rote(game, question):
    return question.most if question.phase is Phase.CAPITAL else question.least


def finish(profile, seed, choose=by_rote, *, hinted=False, bots=2):
    with closing(Series.begin(profile, table_of(bots=bots), seed)) as series:
        host = series.host
        while not host.game.ended:
            question = question_for(host.game, "Ann")
            if question and question.phase in WEIGHED:
                if hinted:
                    host.mark_hinted()
                host.answer(question, choose(host.game, question))
            else:
                next_move(host)
        return host.game


def said(career):
    return [str(line) for line in career.lines(DAY, _)]


async def reviewed(profile):
    career = Career(profile)
    for game in career.unreviewed:
        await career.review(game)
    return career


async def test_games_saved_under_schema_1_count(data):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "version-1", data)
    with closing(Database(data)) as database:
        profile = Profile(database)
        *_earlier, last = profile.saved(1).steps()
        (place,) = (each.place for each in last.after.standings() if each.player == "Анна")
        assert profile.results.place(1) == (place, len(last.after.purses))
        assert profile.results.totals() == (1, place == 1, 1 / len(last.after.purses))
        assert len(Career(profile).unreviewed) == 1
        assert (await reviewed(profile)).trend() == Career(profile).trend() != []


def test_the_career_adds_up_one_persons_finished_games(database):
    games = [finish(Profile(database), seed) for seed in "123456"]
    finish(Profile(database, "someone else"), "7")
    saved_host(database).journal.close()
    firsts = sum("Ann" in game.leaders() for game in games)
    wins = f"Wins: {firsts}. In 6 games. Luck alone would give 2.0."
    assert said(Career(Profile(database)))[1] == wins
    database.write("DELETE FROM games")
    assert (Profile(database).has_played(), said(Career(Profile(database)))[1]) == (True, wins)


def test_two_members_who_become_one_keep_the_games_of_both(database):
    for owner, seed in ("desk", "1"), ("phone", "2"), ("phone", "3"):
        finish(Profile(database, owner), seed, bots=1)
    Devices(database).merge("phone", "desk")
    assert Profile(database, "desk").results.totals()[::2] == (3, 1.5)


async def test_the_career_has_the_daily_and_the_endgames_with_no_game_played(database):
    profile = Profile(database)
    assert not profile.has_played()
    await play_day(profile, [WRONG] + [RIGHT] * 4, today=DAY - timedelta(days=1))
    await play_day(profile)
    assert profile.has_played()
    for solved in (True, True, True, False, True):
        profile.streaks.note(solved)
    assert said(Career(profile)) == [
        "Rung: 1. “First deal”, on a ladder of 8.",
        "Endgames: Level 2 of 6. Solved 4 of 5, at best 3 in a row.",
        "Daily: Days in a row: 2, at best 2. Points lost lately: 21, 0.",
    ]


async def test_the_career_names_the_mistake_that_is_made_most(database):
    def all_in(game, question):
        return question.most if game.capital else best_amount(game, question)

    for seed in "123":
        finish(Profile(database), seed, all_in)
    assert said(await reviewed(Profile(database)))[-1].startswith("Usual mistake: Staking too much")


def test_opening_the_career_reads_no_more_of_many_games_than_of_few(database):
    def work():
        steps = []
        database._connection.set_progress_handler(lambda: steps.append(1), 10)
        said(Career(Profile(database)))
        return len(steps)

    def copy(games):
        for _game in range(games):
            number = database.write(
                "INSERT INTO games (started, opened, players, winners, owner)"
                " VALUES (0, 0, '', '', '')"
            )
            database.write("UPDATE games SET first_game = id WHERE id = ?", number)
            database.write(
                "INSERT INTO events SELECT ?, number, line FROM events WHERE game = 1", number
            )

    finish(Profile(database), "1", bots=1)
    copy(50)
    few = work()
    copy(200)
    assert 0 < work() <= few * 1.1


async def test_a_second_try_is_the_costliest_mistake_of_the_games_named(database):
    profile = Profile(database)
    for seed in "13":
        finish(profile, seed)
    for number in (1, 2):
        second_try = await SecondTry.find(profile, [number])
        assert second_try.story(_).startswith("Your costliest mistake")
        assert (await answer(second_try, None)).source == number
        assert (await second_try.next("Ann", _), await SecondTry.find(profile, [number])) == (
            None,
            None,
        )


@pytest.mark.parametrize(
    ("choose", "hinted", "share"),
    [(best_amount, False, 1), (best_amount, True, 0), (by_rote, False, 0)],
)
async def test_accuracy_follows_the_choices_whatever_the_cards(database, choose, hinted, share):
    for seed in "123":
        finish(Profile(database), seed, choose, hinted=hinted)
    assert {each.share for each in (await reviewed(Profile(database))).trend()} == {share}


async def test_a_game_hinted_under_version_1_0_is_left_out(database):
    finish(Profile(database), "1", best_amount, hinted=True)
    database.write("DELETE FROM hints")
    career = await reviewed(Profile(database))
    assert (career.trend(), career.unreviewed) == ([], [])


async def test_damaged_games_leave_the_rest(database):
    for seed in "123":
        finish(Profile(database), seed, bots=1)
    database.write("UPDATE events SET line = '{' WHERE game = 1 AND number = 0")
    database.write("UPDATE events SET line = '{' WHERE game = 2 AND number = 3")
    career = await reviewed(Profile(database))
    assert (len(career.trend()), career.unreviewed) == (1, [])


async def test_a_quota_covers_the_career_and_the_endgames(database):
    finish(Profile(database), "1")
    assert len((await reviewed(PastItsQuota(database))).unreviewed) == 1
    await reviewed(Profile(database))
    for _answered in range(3):
        Profile(database).streaks.note(solved=False)
    with pytest.raises(Refusal, match="too much"):
        await Endgames(PastItsQuota(database)).next("Ann", _)


async def test_the_costliest_mistakes_come_back_until_they_are_put_right(database):
    profile = Profile(database)
    for seed in "13":
        finish(profile, seed)

    async def fourth_endgame(amount):
        for _answered in range(3):
            profile.streaks.note(solved=False)
        return await answer(Endgames(profile), amount)

    await reviewed(profile)
    costliest, other = database.read("SELECT game, mistake FROM reviews ORDER BY cost DESC")
    database.write("DELETE FROM reviews")
    missed = await fourth_endgame(1)
    assert (missed.source, missed.game.length) == costliest
    assert missed.game in (step.before for step in profile.saved(missed.source).steps())
    *_earlier, last = steps(missed.game, missed.play_out(missed.question.most))
    assert isinstance(last.event, End)
    sources = [(await fourth_endgame(None)).source for _round in range(3)]
    assert sources == [other[0], costliest[0], None]


def test_the_estimated_length_is_near_that_of_real_games():
    table = table_of((), 4, circuits=3, cast=["cautious"])
    games = [iter(Host(table, Dealer(str(seed))).advance, None) for seed in range(20)]
    seconds = sum(duration(step, "normal") for game in games for step in game) / 20
    assert game_seconds(table, "normal") == pytest.approx(seconds, rel=0.2)
    assert about_how_long(table_of(circuits=3), 0, "instant", _) == "About 2 minutes"
    assert game_seconds(table_of(circuits=0), "normal") is None
