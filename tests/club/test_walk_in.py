"""Play now: short games, one after another, among whoever comes."""

from tests.support.clubs import (
    NEVER,
    arrive,
    at_rest,
    events,
    finish,
    game,
    next_game,
    play,
    until,
    walks_in,
)
from thirteen_tui.club.seats import EXPECTED_BACK_FOR, SEAT_KEPT_FOR
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.engine.events import Bank


def walk_in(club, *names):
    return [walks_in(arrive(club, name)) for name in names]


def waits_for_others(session):
    turn = session.turn()
    return turn.deadline and not turn.question


async def test_a_newcomer_watches_the_game_under_way_and_is_dealt_into_the_next(club, time_passes):
    (ann,) = walk_in(club, "Ann")
    assert (len(game(ann).bots), game(ann).table.circuits, ann.room().owner) == (3, 1, "")
    await play([ann], lambda: game(ann).runs_done)
    (bea,) = walk_in(club, "Bea")
    assert (bea.room().role, bea.room().seat_name, ann.turn().alone) == ("player", "", False)
    await finish(ann, bea)
    first = game(ann)
    assert ("Bea" in first.purses, len(bea.viewer.steps) > 0) == (False, True)

    await until(lambda: bea.turn().deadline)
    await time_passes(NEVER / 2)
    await until(lambda: bea.room().number == 2)
    assert list(SharedGame(bea).starting_game.purses) == ["Ann", "Bea", "Boris", "Gleb"]
    assert SharedGame(bea).starting_game.length == 0
    score = bea.room().score
    assert (score.games, [name for name in score.won if score.won[name]]) == (1, first.leaders())
    assert (bea.profile.history.numbers(), ann.missed_game()) == ([2], None)


async def test_a_newcomer_takes_a_bots_seat_in_a_game_that_has_had_no_stake(club):
    (ann,) = walk_in(club, "Ann")
    await at_rest(ann)
    assert game(ann).banker
    (bea,) = walk_in(club, "Bea")
    await finish(ann, bea)
    assert (bea.room().number, bea.room().seat_name) == (1, "Bea")
    assert (len(game(ann).bots), sum(game(ann).purses.values())) == (2, 4000)
    assert {event.player for event in events(club, 1) if isinstance(event, Bank)} >= {"Ann", "Bea"}


async def test_alone_the_next_game_waits_for_my_vote(club, time_passes):
    (ann,) = walk_in(club, "Ann")
    await finish(ann)
    await time_passes(10 * NEVER)
    assert (ann.room().stage, ann.turn().deadline) == ("over", None)
    await next_game(ann)
    assert (ann.room().stage, ann.room().voted) == ("playing", False)


async def test_play_now_takes_the_busiest_table_with_room(club):
    people = walk_in(club, *(f"p{n}" for n in range(10)))
    assert [each.room().number for each in people] == [1] * 8 + [2] * 2
    people[0].leave()
    assert walk_in(club, "late")[0].room().number == 1


async def test_a_game_that_waits_for_its_player_is_not_given_to_a_stranger(club):
    (ann,) = walk_in(club, "Ann")
    await play([ann], lambda: game(ann).runs_done)
    position = game(ann)
    ann.step_away()
    await finish(*walk_in(club, "Bea"))
    assert (walks_in(ann).room().number, game(ann)) == (1, position)


async def test_strangers_who_go_silent_hold_up_no_game_and_miss_the_next(start_club, time_passes):
    club = start_club(clock=EXPECTED_BACK_FOR)
    ann, *silent = walk_in(club, "Ann", "Bea", "Cy", "Di")
    silent[0].close()
    while ann.room().number == 1:
        await play([ann], lambda: waits_for_others(ann) or ann.room().number == 2)
        await time_passes(EXPECTED_BACK_FOR)
    assert list(game(ann).purses) == ["Ann", "Boris", "Gleb", "Vera"]
    assert [each.name for each in ann.room().people] == ["Ann", "Cy", "Di"]
    assert arrive(club, "Bea").missed_game() == 1


async def test_a_passing_guests_name_is_not_held_for_ever(club, time_passes):
    sam = walks_in(arrive(club, "sam", key=False))
    await at_rest(sam)
    sam.close()
    lobby = arrive(club, "Zed").lobby
    await time_passes(SEAT_KEPT_FOR + 1)
    await until(lambda: not lobby().rooms)
    assert arrive(club, "sam", key=False).name == "sam"
