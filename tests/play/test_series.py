from contextlib import closing
from functools import partial

import pytest

from tests.support.games import table_of
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.score import Score
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.journal import DamagedGame


def finish(series, amount=lambda question: question.default):
    host = series.host
    while not host.game.ended:
        if not host.advance():
            question = question_for(host.game, next(p for p in asked(host.game) if p == "Ann"))
            host.answer(question, amount(question))
    return series


def play_out(series):
    while not finish(series).over:
        series = series.next_game()
    series.close()
    return series


def test_a_series_needs_enough_wins_and_a_sole_lead():
    score = Score(2).won_by(["Ann"]).won_by(["Bob"])
    assert score.winner is None
    assert (tied := score.won_by(["Ann", "Bob"])).winner is None
    assert tied.won_by(["Bob"]).winner == "Bob"
    assert tied.won_by(["Bob"]).won_by(["Ann"]).won_by(["Ann"]) == tied.won_by(["Bob"])
    assert Score(0).won_by(["Ann"]).winner is None


def test_a_series_resumes_between_its_games_and_ends_with_a_winner(database):
    profile = Profile(database)
    first = finish(Series.begin(profile, table_of(circuits=1), "seed", wins=2))
    first.close()
    again = Series.resume(profile, profile.history.unfinished())
    assert (again.score, again.over) == (first.score, False)

    last = play_out(again)
    assert last.score.won[last.score.winner] == 2
    assert last.numbers == profile.history.numbers()
    assert profile.history.unfinished() is None
    lots = {str(profile.recording(number)[1][0]) for number in last.numbers}
    assert len(lots) == len(last.numbers)

    profile.history.delete(last.numbers[0])
    assert profile.history.numbers() == []


def test_only_a_series_won_without_hints_climbs_a_rung(database):
    table, profile = table_of(circuits=1), Profile(database)
    seeds = {
        play_out(Series.begin(profile, table, str(n), 1)).score.winner: str(n) for n in range(12)
    }
    losing = next(seed for winner, seed in seeds.items() if winner != "Ann")

    play_out(Series.begin(profile, table, losing, wins=1, rung=0))
    assert profile.rungs_climbed() == 1
    play_out(Series.begin(profile, table, losing, wins=1, rung=1))
    hinted = Series.begin(profile, table, seeds["Ann"], wins=1, rung=1)
    hinted.host.mark_hinted()
    assert play_out(hinted).score.winner == "Ann"
    assert profile.rungs_climbed() == 1
    play_out(Series.begin(profile, table, seeds["Ann"], wins=1, rung=1))
    assert profile.rungs_climbed() == 2


def test_nobody_reaches_the_games_of_another(database):
    ann, bob = Profile(database, "ann"), Profile(database, "bob")
    for profile in (ann, Profile(database)):
        Series.begin(profile, table_of()).close()
    assert (bob.history.summaries(), bob.history.unfinished()) == ([], None)
    for number in (1, 2):
        for way in (partial(Series.resume, bob), bob.recording, bob.history.delete):
            with pytest.raises(Refusal, match=f"there is no game {number}"):
                way(number)
    ann.preferences.save({"pace": "fast"})
    ann.forget()
    assert (ann.preferences.load(), Profile(database).history.numbers()) == ({}, [2])


@pytest.mark.parametrize("wins", [-1, 1001, 10**21])
def test_a_series_of_ones_own_has_the_same_limit_on_wins(database, wins):
    with pytest.raises(Refusal, match="wins must be from 0"):
        Series.begin(Profile(database), table_of(), wins=wins)


def test_a_guided_game_that_was_left_is_resumed(database):
    profile = Profile(database)
    left = Series.begin_rung(profile, "Ann", translator("en"))
    left.host.advance()
    left.close()
    assert Series.begin_rung(profile, "Ann", translator("en")).host.game == left.host.game


def test_a_series_with_a_damaged_game_keeps_its_score_and_can_be_deleted(database, data):
    profile = Profile(database)
    first = finish(Series.begin(profile, table_of(), wins=2))
    first.next_game().close()
    database.write("UPDATE events SET line = '' WHERE game = 1 AND number = 0")
    with pytest.raises(DamagedGame):
        profile.recording(1)
    with closing(Series.resume(profile, 1)) as second:
        assert second.score == first.score
    with closing(Database(data)) as other:
        Profile(other).history.delete(2)
    assert profile.history.numbers() == []


def test_two_windows_on_one_series_deal_one_second_game(database, data):
    resting = finish(Series.begin(Profile(database), table_of(circuits=1), wins=2))
    resting.close()
    with closing(Database(data)) as other:
        dealt = Series.resume(Profile(other), 1).next_game()
        dealt.host.advance()
        with pytest.raises(Refusal, match="game 2 is being played in another window"):
            resting.next_game()
    taken_up = resting.next_game()
    assert (taken_up.numbers, taken_up.host.game) == ([1, 2], dealt.host.game)


def test_a_game_that_a_full_disk_refuses_leaves_its_number_free(database, data):
    profile = Profile(database)
    with pytest.raises(StoreError, match="the disk is full"), database.transaction():  # noqa: PT012
        Series.begin(profile, table_of())
        database.read("PRAGMA max_page_count = 1")
        database.write("INSERT INTO host_key VALUES (zeroblob(1000000))")
    with closing(Database(data)) as other:
        assert Series.begin(Profile(other), table_of()).number == 1


def test_the_games_of_a_series_are_read_only_when_they_are_wanted(database):
    profile = Profile(database)
    last = play_out(Series.begin(profile, table_of(circuits=1), "seed", wins=2))
    database.write("UPDATE events SET line = '' WHERE game = 1")
    recordings = profile.recordings(last.numbers)
    assert (len(recordings), recordings[1:][0]) == (last.score.games, profile.recording(2))
    with pytest.raises(DamagedGame):
        recordings[0]
