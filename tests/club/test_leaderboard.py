"""A rating is won from other members, and spare keys are of no use."""

import pytest

from tests.support.clubs import (
    arrive,
    finish,
    game,
    joins,
    most,
    opens,
    person,
    play,
    starts,
    until,
)
from thirteen_tui.club.rating import GAMES_TO_COUNT_AS_OPPONENT, rated
from thirteen_tui.store.ratings import GAMES_FOR_A_PLACE, Entrant, Ratings


def result(before, removed="", **nets):
    """Everyone's rating after a game. An address is the first letter of a name."""
    entrants = [Entrant(name, name[0], net, name == removed) for name, net in nets.items()]
    return before | rated(entrants, before.get)


@pytest.fixture
def regulars():
    ratings = {}
    for _ in range(GAMES_TO_COUNT_AS_OPPONENT):
        ratings = result(ratings, Ann=0, Abe=0, Bea=0, Cy=0)
    return ratings


def test_a_better_place_is_a_better_rating_whatever_the_chips(regulars):
    after = result(regulars, Cy=10**6, Ann=1, Bea=0)
    assert after["Cy"].mu > after["Ann"].mu > after["Bea"].mu
    assert after == result(regulars, Cy=3, Ann=2, Bea=1)


def test_only_seven_opponents_count():
    ratings, rivals = {}, "BCDEFGHI"
    for _ in range(GAMES_TO_COUNT_AS_OPPONENT):
        ratings = result(ratings, Ann=0, **dict.fromkeys(rivals, 0))
    six, seven, eight = (
        result(ratings, Ann=1, **dict.fromkeys(rivals[:count], 0))["Ann"] for count in (6, 7, 8)
    )
    assert six != seven == eight


def test_a_tie_is_a_win_for_neither(regulars):
    after = result(regulars, Ann=0, Bea=0)
    assert after["Ann"] == after["Bea"]
    assert after["Ann"].mu == pytest.approx(regulars["Ann"].mu)


@pytest.mark.parametrize("loser", ["Abe", "Xerxes"])
def test_beating_a_second_key_or_a_new_one_wins_nothing(regulars, loser):
    after = result(regulars, Ann=10, **{loser: -10})["Ann"]
    assert (after.mu, after.counted) == (regulars["Ann"].mu, 0)


def test_removing_someone_neither_beats_them_nor_escapes_their_lead(regulars):
    start = regulars["Ann"].mu
    assert result(regulars, "Bea", Ann=10, Bea=-10)["Ann"].mu == start
    assert result(regulars, "Bea", Ann=-10, Bea=10)["Ann"].mu < start


async def test_play_against_bots_counts_for_nothing(club):
    ann = starts(opens(arrive(club, "Ann"), seats=2, purse=10**9))
    await finish(ann, amount=most)
    assert ann.leaderboard() == []


async def test_a_game_is_rated_once_and_not_for_a_latecomer(start_club, club):
    ann = opens(arrive(club, "Ann"), seats=2, circuits=2)
    bea = joins(arrive(club, "Bea"), ann)
    await play([starts(ann), bea], lambda: game(ann).runs_done)
    cy = joins(arrive(club, "Cy"), ann)
    ann.let_in(person(ann, "Cy").id)
    cy.rename("Cyrus")
    bea.rename("Beatrice")
    await finish(ann, bea, cy)
    net = game(ann).net
    assert {row.name: (row.games, row.net) for row in arrive(start_club(), "").leaderboard()} == {
        "Ann": (1, net("Ann")),
        "Beatrice": (1, net("Bea")),
        "Cyrus": (0, net("Cyrus")),
    }


async def test_regulars_get_a_place_and_a_removed_leader_still_counts_against_the_owner(
    club, database
):
    ann = opens(arrive(club, "Ann", address="a"), seats=3)
    bea = joins(arrive(club, "Bea", address="b"), ann)
    ann.start()
    for _ in range(GAMES_TO_COUNT_AS_OPPONENT + GAMES_FOR_A_PLACE):
        assert not any(row.rating for row in ann.leaderboard())
        await finish(ann, bea)
        ann.vote(True)
        bea.vote(True)
        await until(lambda: ann.room().stage == "playing")
    assert [row.rating is not None for row in ann.leaderboard()] == [True, True]

    before = Ratings(database).of("key of Ann")
    await play([ann, bea], lambda: game(ann).runs_done)
    ann.remove(person(ann, "Bea").id)
    await finish(ann)
    number = ann.room().number
    behind = ann.profile.shared_result(number).net < bea.profile.shared_result(number).net
    assert (Ratings(database).of("key of Ann").mu < before.mu) == behind
