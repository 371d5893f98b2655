import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.dailies import answer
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
from thirteen_tui.play.endgames import Endgames
from thirteen_tui.play.host import Host
from thirteen_tui.play.length import about_how_long, game_seconds
from thirteen_tui.play.pace import duration
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.database import Database

_ = translator("en")


class PastItsQuota(Profile):
    def charge_for_reading(self, lines):
        raise Refusal("too much")


def by_rote(game, question):
    return question.most if question.phase is Phase.CAPITAL else question.least


def finish(profile, seed, choose=by_rote, *, hinted=False, bots=2):
    with closing(profile.begin(table_of(bots=bots), seed)) as series:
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
        assert len(Career(profile).unreviewed) == 1
        assert (await reviewed(profile)).trend() == Career(profile).trend() != []


def test_the_career_adds_up_one_persons_finished_games(database):
    games = [finish(Profile(database), seed) for seed in "123456"]
    finish(Profile(database, "someone else"), "7")
    saved_host(database).journal.close()
    career = Career(Profile(database))
    assert (len(career.games), career.firsts_by_luck) == (6, pytest.approx(2))
    assert career.firsts == sum("Ann" in game.leaders() for game in games)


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
    assert [game.number for game in career.games] == [2, 3]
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
