import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.games import play_until, saved_host, table_of
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.engine.events import End
from thirteen_tui.engine.steps import steps
from thirteen_tui.i18n import translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.endgames import new_endgame, solves
from thirteen_tui.play.host import Host
from thirteen_tui.play.length import about_how_long, game_seconds
from thirteen_tui.play.pace import duration
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.results import Results
from thirteen_tui.store.streaks import Streaks

_ = translator("en")


def finish(database, seed, **terms):
    host = play_until(saved_host(database, seed, **terms))
    host.journal.close()
    return host.game


def place_in(game, player):
    return next(each.place for each in game.standings() if each.player == player)


async def test_games_saved_under_schema_1_count(data):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "version-1", data)
    with closing(Database(data)) as database:
        *_earlier, last = SavedGame(database, 1).steps()
        place = place_in(last.after, "Анна"), len(last.after.purses)
        assert Results(database).places() == {1: place}
        assert Results(database).hinted() == set()
        assert Streaks(database).note(solved=True).streak == 1
        career = Career(database)
        assert (len(career.games), career.unreviewed) == (1, 1)
        async for _step in career.fill_trend():
            pass
        assert len(career.trend) == 1
        assert Career(database).trend == career.trend


def test_the_career_adds_up_places_and_rivals(database):
    games = [finish(database, seed, bots=2) for seed in "123456"]
    saved_host(database).journal.close()
    career = Career(database)
    assert (len(career.games), career.even_share) == (6, pytest.approx(1 / 3))
    assert career.firsts == sum("Ann" in game.leaders() for game in games)
    rivalries = career.rivalries()
    assert list(rivalries) == ["steady", "chaser"]
    gaps = [game.chips("Ann") - game.chips("Gleb") for game in games]
    above = sum(gap > 0 for gap in gaps) + gaps.count(0) / 2
    assert rivalries["chaser"] == (6, career.firsts, above / 6)


async def test_damaged_and_deleted_games_leave_the_rest(database):
    for seed in "1234":
        finish(database, seed, bots=1)
    database.write("UPDATE events SET line = '{' WHERE game = 1 AND number = 0")
    database.write("UPDATE events SET line = '{' WHERE game = 2 AND number = 3")
    career = Career(database)
    History(database).delete(3)
    async for _step in career.fill_trend():
        pass
    assert [game.number for game in career.games] == [2, 3, 4]
    assert (len(career.trend), career.unreviewed) == (1, 0)


def test_a_hint_marks_the_game(database):
    finish(database, "1")
    host = saved_host(database)
    host.mark_hinted()
    host.mark_hinted()
    host.journal.close()
    assert Results(database).hinted() == {2}


def test_a_miss_ends_the_streak_and_the_best_is_kept(database):
    for solved in (True, True, False, True):
        Streaks(database).note(solved)
    assert Streaks(database).score() == (4, 3, 1, 2)
    assert Streaks(database, "someone else").score() == (0, 0, 0, 0)


@pytest.mark.parametrize("seed", range(6))
async def test_an_endgame_is_a_last_bank_where_the_choice_matters(seed):
    endgame = await new_endgame("Vera", str(seed), _)
    game, question = endgame.game, endgame.question
    least, most = (advise(game, question, end) for end in (question.least, question.most))
    assert (banks_left(game), question.player) == (1, "Vera")
    assert not (solves(least) and solves(most))
    assert solves(advise(game, question, least.best))
    *_earlier, last = steps(game, endgame.play_out(least.best))
    assert isinstance(last.event, End)
    assert endgame == await new_endgame("Vera", str(seed), _)


def test_the_estimated_length_is_near_that_of_real_games():
    table = table_of((), 4, circuits=3, cast=["cautious"])
    games = [iter(Host(table, Dealer(str(seed))).advance, None) for seed in range(20)]
    seconds = sum(duration(step, "normal") for game in games for step in game) / 20
    assert game_seconds(table, "normal") == pytest.approx(seconds, rel=0.2)
    assert about_how_long(table_of(circuits=3), "instant", _) == "About 2 minutes"
    assert game_seconds(table_of(circuits=0), "normal") is None
