"""A table after its game: the vote, the score, the series, missed results, and closing."""

import pytest

from tests.support.clubs import (
    NEVER,
    arrive,
    finish,
    game,
    joins,
    next_game,
    opens,
    person,
    play,
    returns,
    starts,
    until,
)
from thirteen_tui.club.seats import EXPECTED_BACK_FOR, SEAT_KEPT_FOR
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.engine.score import Score
from thirteen_tui.errors import Refusal


@pytest.fixture
async def table(club):
    ann = opens(arrive(club, "Ann"), purse=500, private=True)
    people = ann, joins(arrive(club, "Bea"), ann), joins(arrive(club, "Cy", key=False), ann)
    ann.start()
    await finish(*people)
    return people


def tally(score):
    return {name: wins for name, wins in score.won.items() if wins}, score.games, score.winner


async def test_a_rematch_keeps_the_code_the_company_the_chat_and_a_score(club, table):
    ann, bea, _ = table
    code, first = ann.room().code, game(ann)
    bea.say("again!")
    await next_game(*table)
    assert (ann.room().code, ann.room().owner, ann.room().chat[-1].text) == (code, "Ann", "again!")
    assert SharedGame(ann).starting_game.holdings() == dict.fromkeys(
        ["Ann", "Bea", "Cy", "Boris"], 500
    )
    await finish(*table)
    assert tally(ann.room().score) == tally(
        Score().won_by(first.leaders()).won_by(game(ann).leaders())
    )
    place = next(each.place for each in first.standings() if each.player == "Bea")
    assert bea.profile.shared_result(1) == ("Bea", place, 4, first.net("Bea"), None)
    with pytest.raises(Refusal, match="is open to you"):
        club.record_of("1", "a stranger's key")


async def test_most_of_the_table_need_only_wait_out_the_clock_and_a_few_cannot(table, time_passes):
    ann, bea, cy = table
    bea.vote(True)
    await time_passes(NEVER)
    assert (ann.turn().deadline, ann.room().voters, ann.room().number) == (None, ("Bea",), 1)
    cy.vote(True)
    await until(lambda: ann.turn().deadline)
    cy.vote(False)
    await until(lambda: not ann.turn().deadline)
    cy.vote(True)
    await until(lambda: ann.turn().deadline)
    await time_passes(NEVER)
    await until(lambda: ann.room().number == 2)
    assert ann.room().present == 3


async def test_a_watcher_who_votes_plays_and_the_removed_stay_out(start_club, club, table):
    ann, _, cy = table
    ann.remove(person(ann, "Bea").id)
    await next_game(joins(arrive(club, "Di"), ann, sit=False), ann, cy)
    club = start_club()
    ann = returns(arrive(club, "Ann"))
    assert (list(game(ann).purses), ann.room().owner) == (["Ann", "Cy", "Di", "Boris"], "Ann")
    with pytest.raises(Refusal, match="removed you"):
        joins(arrive(club, "Bea"), ann)


async def test_a_watcher_at_a_locked_table_can_take_back_a_vote(club, table):
    watcher = joins(arrive(club, "Di"), table[0], sit=False)
    table[0].lock(True)
    watcher.vote(True)
    assert (watcher.room().role, watcher.room().voted) == ("asking", True)
    watcher.vote(False)
    assert (watcher.room().role, watcher.room().voted) == ("watcher", False)


async def test_the_standings_and_the_votes_outlast_a_restart(start_club, table):
    table[1].vote(True)
    standings, club = game(table[0]), start_club()
    ann, bea = returns(arrive(club, "Ann")), returns(arrive(club, "Bea"))
    assert (game(ann), ann.room().voters, bea.room().voted) == (standings, ("Bea",), True)
    (cy := arrive(club, "Cy", key=False)).join(table[2].me().guest_pass)
    await next_game(ann, cy)


@pytest.mark.parametrize("restart", [True, False])
async def test_those_who_have_just_dropped_still_have_a_vote(
    start_club, table, time_passes, restart
):
    ann, bea, cy = table
    bea.vote(True)
    ann.set_connected(False)
    cy.close()
    if restart:
        bea = returns(arrive(start_club(), "Bea"))
    await time_passes(EXPECTED_BACK_FOR - 10)
    view = bea.room()
    assert (view.number, view.voters, view.present, bea.turn().deadline) == (1, ("Bea",), 3, None)
    await time_passes(20)
    await until(lambda: bea.room().number == 2)


async def test_a_series_goes_on_with_no_vote_until_it_is_won(start_club, time_passes):
    club = start_club()
    ann = opens(arrive(club, "Ann"), seats=3, wins=2)
    bea, score = joins(arrive(club, "Bea"), ann), Score(2)
    ann.start()
    while True:
        await finish(ann, bea)
        score = score.won_by(game(ann).leaders())
        assert tally(bea.room().score) == tally(score)
        if score.winner:
            break
        club = start_club()
        ann, bea = returns(arrive(club, "Ann")), returns(arrive(club, "Bea"))
        await until(lambda turn=ann.turn: turn().deadline)
        await time_passes(NEVER / 2)
        await until(lambda room=ann.room: room().stage == "playing")
    await time_passes(NEVER)
    assert (ann.room().stage, ann.turn().deadline) == ("over", None)
    await next_game(ann, bea)
    assert (tally(ann.room().score), ann.room().score.wins) == (({}, 0, None), 2)


async def test_a_series_waits_between_games_for_its_player(club, time_passes):
    ann = starts(opens(arrive(club, "Ann"), wins=3))
    await finish(ann)
    ann.step_away()
    await time_passes(10 * SEAT_KEPT_FOR)
    await next_game(returns(ann))
    assert ann.room().score.games == 1


async def test_a_finished_table_closes_when_its_last_player_leaves(club, table):
    watcher = joins(arrive(club, "Zed"), table[0], sit=False)
    for each in table:
        each.leave()
    await until(lambda: not watcher.room())
    assert watcher.notices()[-1].kind == "gone"
    assert table[0].notices() == []


async def test_whoever_was_away_at_the_end_is_owed_the_result_once(club, time_passes):
    ann = opens(arrive(club, "Ann"))
    bea = joins(arrive(club, "Bea"), ann)
    await play([starts(ann), bea], lambda: game(ann).runs_done)
    bea.close()
    while not game(ann).ended:
        await play([ann], lambda: ann.turn().deadline or game(ann).ended)
        await time_passes(NEVER)
    ann.standings_seen()
    ann.leave()
    await time_passes(EXPECTED_BACK_FOR)
    bea = arrive(club, "Bea")
    await until(lambda: not bea.table_number)
    assert (bea.missed_game(), bea.missed_game(), ann.missed_game()) == (1, None, None)


async def test_a_shared_series_is_one_series_in_the_history_of_the_games_that_each_played(club):
    ann = starts(opens(arrive(club, "Ann"), seats=2, wins=3, private=True))
    await finish(ann)
    bea = joins(arrive(club, "Bea"), ann)
    bea.vote(True)
    assert bea.room().role == "asking"
    ann.let_in(person(ann, "Bea").id)
    while not ann.room().score.winner:
        await next_game(ann, bea)
        await finish(ann, bea)
    last = ann.room().number
    await next_game(ann, bea)
    assert ann.profile.history.games_of_series(last) == list(range(1, last + 1))
    assert bea.profile.history.games_of_series(last) == list(range(2, last + 1))
    newest, *earlier = ann.profile.history.summaries()
    assert (newest.wins, newest.first_game, ann.room().score.games) == (3, last + 1, 0)
    assert {(each.wins, each.first_game) for each in earlier} == {(3, 1)}
