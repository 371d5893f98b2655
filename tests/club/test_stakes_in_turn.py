"""Among people, stakes go down in turn: held answers, extra seconds, and silent players."""

import asyncio

import pytest

from tests.support.clubs import (
    arrive,
    at_rest,
    events,
    game,
    is_asked,
    joins,
    most,
    play,
    told,
    until,
)
from tests.support.punters import at_the_first_stakes
from thirteen_tui.club.clock import EXTRA_SECONDS
from thirteen_tui.engine.events import Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal

CLOCK = 20


@pytest.fixture
async def table(start_club):
    """Seats so many punters before a bank of 500. It gives the club, the banker and them."""

    async def seat(punters):
        club = start_club(CLOCK)
        return club, *await at_the_first_stakes(club, punters)

    return seat


def stakes(session, amount):
    turn = session.turn()
    session.answer(turn.question or turn.held.question, amount)


def recorded(club):
    return [(e.player, e.amount) for e in events(club, 1) if isinstance(e, Stake)]


def seconds_left(session):
    return session.turn().deadline - asyncio.get_running_loop().time()


async def test_early_answers_go_down_from_the_bankers_left_the_moment_the_first_does(table):
    club, banker, *punters = await table(7)
    assert all(is_asked(each, Phase.STAKES) for each in punters)
    for each in reversed(punters):
        assert recorded(club) == []
        stakes(each, 20)
    assert recorded(club) == [(each.name, 20) for each in punters]
    assert game(banker).phase is Phase.FLIP


async def test_a_held_amount_is_shown_to_its_owner_alone(table):
    club, banker, first, second, third = await table(3)
    others = banker, first, third, joins(arrive(club, "Zed"), banker, sit=False)

    def shown():
        turns = [each.turn() for each in others]
        return turns, [(each.room(), len(each.viewer.steps), each.notices()) for each in others]

    stakes(second, 311)
    await at_rest(first)
    before = shown()
    stakes(second, 47)
    await at_rest(first)
    assert shown() == before
    assert {(t.staker, t.ready, t.held) for t in before[0]} == {
        (first.name, frozenset([second.name]), None)
    }
    assert (second.turn().held.amount, second.turn().question) == (47, None)


async def test_a_held_stake_can_be_changed_until_its_turn_and_no_later(table):
    club, _, first, second, _ = await table(3)
    question = second.turn().question
    stakes(second, 300)
    with pytest.raises(Refusal, match="from 10 to 480"):
        stakes(second, 481)
    stakes(second, 120)
    stakes(first, 50)
    with pytest.raises(Refusal, match="too late"):
        second.answer(question, 300)
    assert (recorded(club), told(second)) == ([(first.name, 50), (second.name, 120)], [])


@pytest.mark.parametrize(("earlier", "left"), [(400, 100), (490, 10)])
async def test_a_held_stake_is_cut_to_what_the_bank_still_covers(table, earlier, left):
    club, banker, first, second = await table(2)
    stakes(second, 300)
    stakes(first, earlier)
    assert recorded(club) == [(first.name, earlier), (second.name, left)]
    notice = f"Your stake of 300 was cut to {left}: the bank covers no more."
    assert (told(second), told(first), told(banker)) == ([("news", notice)], [], [])


async def test_a_held_stake_is_for_one_run_only(table):
    _, *people = _, _, first, second = await table(2)
    stakes(second, 30)
    stakes(first, 10)
    await play(people, lambda: game(first).runs_done and game(first).phase is Phase.STAKES, most)
    await at_rest(first)
    assert (game(first).stakes, first.turn().ready) == ({}, frozenset())


@pytest.mark.parametrize("first_answers", [True, False])
async def test_whoever_waits_for_a_late_stake_has_time_after_it(table, time_passes, first_answers):
    club, _, first, second = await table(2)
    await time_passes(seconds_left(first) - (1 if first_answers else 0))
    if first_answers:
        stakes(first, 200)
    await until(lambda: recorded(club))
    await at_rest(second)
    await time_passes(EXTRA_SECONDS - 2)
    stakes(second, 201)
    assert recorded(club) == [(first.name, 200 if first_answers else 10), (second.name, 201)]


async def wait_out_the_clock(session, time_passes, condition):
    """Let each deadline pass until the condition holds, and give the seconds that were skipped."""
    waited = 0
    while not condition():
        waited += (left := seconds_left(session))
        await time_passes(left)
        await at_rest(session)
    return waited


@pytest.mark.parametrize("ready", [slice(0), slice(1, None, 2)])
async def test_silent_players_do_not_add_up_to_a_long_wait(table, time_passes, ready):
    club, banker, *punters = await table(20)
    for each in punters[ready]:
        stakes(each, 11)
    waited = await wait_out_the_clock(banker, time_passes, lambda: not game(banker).unstaked)
    assert waited <= CLOCK + 2 * EXTRA_SECONDS
    assert [name for name, _ in recorded(club)] == [each.name for each in punters]


async def test_a_key_keeps_my_extra_seconds_however_many_were_silent(table, time_passes):
    _, banker, *silent, last = await table(7)
    last.stir()
    await wait_out_the_clock(banker, time_passes, lambda: len(game(last).stakes) >= len(silent))
    stakes(last, 77)
    assert game(last).stakes[last.name] == 77


async def test_those_who_have_dropped_get_no_extra_seconds_and_use_up_nobodys(table, time_passes):
    _, banker, *dropped, last = await table(7)
    for each in dropped:
        each.close()
    await time_passes(CLOCK)
    await at_rest(banker)
    assert game(last).unstaked == [last.name]


async def test_the_extra_seconds_are_on_the_clock_as_soon_as_the_turn_is_shown(table, time_passes):
    _, _, first, second = await table(2)
    await time_passes(seconds_left(first) - 1)
    stakes(first, 200)
    assert (second.turn().staker, second.turn().seconds_left) == (second.name, EXTRA_SECONDS)
