"""One game at a shared table: its seats, its clock and its pace."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.clubs import (
    NEVER,
    arrive,
    at_rest,
    events,
    finish,
    game,
    is_asked,
    joins,
    most,
    opens,
    person,
    play,
    returns,
    starts,
    told,
    until,
)
from thirteen_tui.club.seats import SEAT_KEPT_FOR
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.engine.events import Flip, Leave, Settle
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.store.history import History


def endless(club, *names, **terms):
    first = opens(arrive(club, names[0]), circuits=0, **terms)
    others = [joins(arrive(club, name), first) for name in names[1:]]
    return starts(first), *others


def both_stake(ann, bea):
    return lambda: is_asked(ann, Phase.STAKES) and is_asked(bea, Phase.STAKES)


async def test_bots_fill_a_table_and_give_way_to_people(club):
    people = ann, bea, cy, *_ = endless(club, "Ann", "Bea", "Cy", "Di", "Ed")
    await play(people, lambda: list(game(ann).purses) == [each.name for each in people])
    bea.leave()
    cy.leave()
    await play(people, lambda: len(game(ann).bots) == 1 and len(game(ann).purses) == 4)


async def test_a_bot_gives_up_its_name_to_a_person(club):
    people = endless(club, "Ann", "boris")
    await play(people, lambda: "boris" in game(people[0]).purses)
    assert "Boris" not in game(opens(arrive(club, "Di"))).purses


async def test_the_chosen_cast_sits_and_comes_back_when_a_person_leaves(club):
    ann = opens(arrive(club, "Ann"), seats=3, cast=("cautious", "master"))
    bea = joins(arrive(club, "Bea"), ann)
    await until(lambda: list(game(ann).bots.values()) == ["cautious"])
    bea.leave()
    await until(lambda: list(game(ann).bots.values()) == ["cautious", "master"])


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"purse": 5}, "a purse of 5 is less than the minimum stake of 10"),
        ({"seats": 10**9}, "seats must be from 2 to 100"),
        ({"seats": 9, "cast": ["master"]}, "at most 7 masters"),
        ({"cast": ["wizard"]}, "not a character"),
        ({"wins": -1}, "wins must be from 0"),
        ({"wins": 2, "circuits": 0}, "need a circuit limit"),
        ({"pace": "warp"}, "pace must be one of"),
    ],
)
async def test_bad_terms_are_refused_with_the_reason(club, terms, reason):
    ann = arrive(club, "Ann")
    with pytest.raises(Refusal, match=reason):
        opens(ann, **terms)
    assert (ann.room(), ann.lobby().rooms) == (None, ())


async def test_history_lists_those_who_played(club, database):
    await finish(starts(opens(arrive(club, "Ann"), seats=3)))
    bea = opens(arrive(club, "Bea"), seats=2)
    cy, gone = joins(arrive(club, "Cy"), bea), joins(arrive(club, "Di"), bea)
    await until(lambda: "Di" in game(bea).purses)
    gone.leave()
    await finish(starts(bea), cy)
    listed = [each.players for each in History(database).summaries()]
    assert listed == ["Bea, Cy", "Ann, Boris, Gleb"]
    assert gone.profile.history.numbers() == []


async def test_nobody_answers_or_takes_a_purse_for_another(club):
    ann, bea = endless(club, "Ann", "Bea")
    watcher = joins(arrive(club, "Zed"), ann, sit=False)
    await play([ann, bea], both_stake(ann, bea))
    for other in (bea, watcher):
        with pytest.raises(Refusal, match="not your question"):
            other.answer(ann.turn().question, 10)
        with pytest.raises(Refusal, match="for a player with no chips"):
            other.ask_for_purse()
    assert (watcher.turn().question, game(ann).stakes) == (None, {})


async def test_the_clock_stakes_the_minimum_and_after_two_sits_the_player_out(club, time_passes):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], lambda: is_asked(ann, Phase.STAKES))
    notices = []
    for count in (1, 2):
        await play([bea], lambda: ann.turn().question and ann.turn().deadline)
        await play([bea], lambda: not bea.turn().question)
        await time_passes(NEVER)
        await until(lambda n=count: notices.extend(told(ann)) or len(notices) == n)
    assert notices[0] == ("clock", "Time ran out: the clock staked 10 for you.")
    await play([bea], lambda: "Ann" in game(bea).away)
    assert (ann.turn().sitting_out, person(bea, "Ann").states) == (True, ("owner", "sitting out"))

    assert (ann.stir(), ann.stir()) == (True, False)
    await play([bea], lambda: ann.turn().question)
    assert "Ann" not in game(ann).away


async def test_an_arrival_does_not_restart_anothers_clock(club):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], lambda: is_asked(ann, Phase.CAPITAL))
    await at_rest(ann)
    deadline = ann.turn().deadline
    joins(arrive(club, "Cy"), ann)
    await until(lambda: "Cy" in game(ann).purses and len(game(ann).bots) == 1)
    assert ann.turn().deadline == deadline is not None


async def test_alone_there_is_no_clock_and_a_move_waits_to_be_seen(club, time_passes):
    ann = starts(opens(arrive(club, "Ann"), pace="slow"))
    joins(arrive(club, "Zed"), ann, sit=False).seen()
    await time_passes(NEVER)
    assert (ann.turn().alone, game(ann).length) == (True, 0)
    ann.seen()
    await until(lambda: game(ann).length)
    await time_passes(NEVER)
    assert game(ann).length == 1

    await play([], lambda: ann.turn().question, looking=[ann])
    await at_rest(ann)
    question = ann.turn().question
    await time_passes(10 * NEVER)
    assert (ann.turn().question, ann.turn().deadline, ann.notices()) == (question, None, [])


async def test_the_clock_runs_only_while_another_is_kept_waiting(club, time_passes):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], lambda: is_asked(ann, Phase.CAPITAL))
    await until(lambda: ann.turn().deadline)
    bea.set_connected(False)
    assert (ann.turn().deadline, ann.room().dropped, bea.room().role) == (None, {"Bea"}, "player")
    await time_passes(2 * NEVER)
    bea.set_connected(True)
    await until(lambda: ann.turn().deadline)
    assert ann.turn().deadline > asyncio.get_running_loop().time() + NEVER - 60
    assert is_asked(ann, Phase.CAPITAL)


async def test_the_clock_moves_for_a_dropped_friend_but_not_for_whoever_waits(club, time_passes):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], both_stake(ann, bea))
    bea.close()
    await at_rest(ann)
    await time_passes(NEVER)
    await play([], lambda: "Bea" in game(ann).stakes, looking=[ann])
    await at_rest(ann)
    assert (is_asked(ann, Phase.STAKES), ann.turn().deadline) == (True, None)


async def test_a_kept_seat_at_a_table_of_bots_waits_through_a_restart(start_club, time_passes):
    ann = starts(opens(arrive(start_club(), "Ann")))
    await play([ann], lambda: game(ann).runs_done)
    position, code = game(ann), ann.room().code
    ann.step_away()
    assert (ann.room(), ann.table_number, len(ann.viewer.steps)) == (None, 1, 0)
    club = start_club()
    watcher = arrive(club, "Zed")
    watcher.join(code, sit=False)
    await time_passes(10 * SEAT_KEPT_FOR)
    await at_rest(watcher)
    assert (watcher.turn().paused, game(watcher)) == (True, position)
    await finish(returns(arrive(club, "Ann")))


async def test_a_quick_stake_does_not_keep_a_leaver_in_for_another_run(club):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], both_stake(ann, bea))
    bea.leave()
    ann.answer(ann.turn().question, 10)
    assert "Bea" not in game(ann).purses


async def test_someone_with_no_chips_takes_a_fresh_purse(club):
    (ann,) = endless(club, "Ann", purse=20)
    await play([ann], lambda: not game(ann).chips("Ann"), most)
    ann.ask_for_purse()
    assert ann.turn().wants_purse
    await play([ann], lambda: game(ann).refills.get("Ann"))
    assert (game(ann).chips("Ann"), ann.turn().wants_purse) == (20, False)


async def test_a_duel_waits_for_a_dropped_friend_but_not_for_ever(club, time_passes):
    ann = opens(arrive(club, "Ann"), seats=2, circuits=3)
    bea = joins(arrive(club, "Bea"), ann)
    await play([starts(ann), bea], lambda: game(ann).banker)
    bea.close()
    while game(ann).phase is not Phase.COMPANY:
        await play([ann], lambda: ann.turn().deadline or game(ann).phase is Phase.COMPANY)
        await time_passes(NEVER)
    await time_passes(SEAT_KEPT_FOR)
    await finish(ann)
    assert list(game(ann).purses) == ["Ann", "Bea"]


async def test_a_banker_who_leaves_holds_the_bank_until_it_loses(club):
    (ann,) = endless(club, "Ann")
    await play([ann], lambda: is_asked(ann, Phase.FLIP))
    start = game(ann).length
    ann.leave()
    await until(lambda: not ann.lobby().rooms)
    since = events(club, 1)[start:]
    left = next(e for e in since if isinstance(e, Leave) and e.player == "Ann")
    assert [e for e in since[: since.index(left)] if isinstance(e, Settle)][-1].winner == "punters"
    assert ann.profile.shared_result(1) == ("Ann", None, 0, left.purse - 1000, None)


async def test_in_company_a_banker_cannot_turn_cards_faster_than_the_pace(club, time_passes):
    ann, bea = endless(club, "Ann", "Bea", seats=2, pace="normal")
    while not (banker := next((p for p in (ann, bea) if is_asked(p, Phase.FLIP)), None)):
        await time_passes(5)
        for each in (ann, bea):
            if (question := each.turn().question) and question.phase is not Phase.FLIP:
                each.answer(question, question.default)
    banker.answer(banker.turn().question)
    await time_passes(0)
    assert (game(ann).run, banker.turn().question) == ((), None)
    await time_passes(5)
    await until(lambda: game(ann).run)


async def test_auto_cuts_and_turns_the_cards(club):
    ann, phases = starts(opens(arrive(club, "Ann"), seats=2)), set()
    ann.set_auto(True)
    await finish(ann, amount=lambda question: phases.add(question.phase) or question.least)
    assert phases == {Phase.CAPITAL, Phase.STAKES}


async def test_a_watcher_who_reads_nothing_holds_nobody_back(club):
    (ann,) = endless(club, "Ann")
    watcher = joins(arrive(club, "Zed"), ann, sit=False)
    await play([ann], lambda: game(ann).length > 200)
    start, steps = SharedGame(watcher).starting_game, list(watcher.viewer.steps)
    assert (len(steps), steps[0].before, steps[-1].after) == (64, start, game(ann))
    assert any(isinstance(step.event, Flip) for step in steps)


async def test_a_view_is_the_same_object_until_it_changes(club):
    ann, bea = endless(club, "Ann", "Bea")
    await play([ann, bea], lambda: game(ann).banker)
    view, changed = ann.room(), ann.viewer.listen()
    await play([ann, bea], lambda: game(ann).runs_done > 2)
    assert ann.room() is view
    changed.clear()
    bea.say("hello")
    assert (changed.is_set(), ann.room().chat) == (True, (("Bea", "hello", False),))


async def test_hints_are_for_a_lone_person_or_a_table_that_allows_them(club):
    ann, bea = endless(club, "Ann", "Bea")
    await until(lambda: "Bea" in game(ann).purses)
    with pytest.raises(Refusal, match="hints are not allowed"):
        bea.mark_hinted()
    for session, *_ in (endless(club, "Cy"), endless(club, "Di", "Ed", advice=True)):
        await at_rest(session)
        session.mark_hinted()
        assert session.profile.results.hints(session.room().number)


@pytest.mark.parametrize("phase", [Phase.CAPITAL, Phase.STAKES])
async def test_a_held_database_stops_only_the_table_that_must_save(
    club, database, time_passes, phase
):
    ann = starts(opens(arrive(club, "Ann")))
    await play([ann], lambda: is_asked(ann, phase))
    length = game(ann).length
    database.read("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        ann.answer(ann.turn().question, 77)
        await play([], lambda: ann.turn().stalled, looking=[ann])
        newcomer = arrive(club, "Bea")
        newcomer.enter(newcomer.lobby().rooms[0].id, sit=False)
        newcomer.say("still here")
        with pytest.raises(Refusal, match=r"^the server cannot save just now$"):
            ann.lock(True)
        assert (ann.room().chat[-1].text, game(newcomer).length) == ("still here", length)
    await time_passes(1)
    await play([], lambda: 77 in (game(ann).capital, game(ann).stakes.get("Ann")), looking=[ann])
    assert not ann.turn().stalled
    newcomer.close()
    assert arrive(club, "whoever", "key of Bea").name == "Bea"


async def test_chat_is_plain_short_and_rate_limited(club):
    ann = opens(arrive(club, "Ann"))
    for text in ("\x1b[2J[b]hi\u202e", "x" * 999, "3", "4"):
        ann.say(text)
    with pytest.raises(Refusal, match="not so fast"):
        ann.say("5")
    assert [line.text for line in ann.room().chat] == ["[2J[b]hi", "x" * 120, "3", "4"]


async def test_a_private_record_needs_the_code_or_a_seat(club):
    code = opens(arrive(club, "Ann"), private=True).room().code
    assert club.record_of("1", "key of Ann").number == 1
    assert club.record_of(code.lower(), None).number == 1
    for wanted in ("1", "2", "../x", "9" * 40):
        with pytest.raises(Refusal, match="is open to you"):
            club.record_of(wanted, "another key")


async def test_a_table_that_could_not_be_saved_is_not_left_open(club):
    """The next game takes its number, and its owner would be playing in that one."""
    resource = pytest.importorskip("resource")
    ann, usual = arrive(club, "Ann"), resource.getrlimit(resource.RLIMIT_FSIZE)
    log_size = club.database.path.with_suffix(".db-wal").stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (log_size, usual[1]))
    try:
        with pytest.raises(Refusal, match="cannot save"):
            opens(ann)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (ann.lobby().rooms, ann.table_number) == ((), None)


async def to_the_last_capital(club, names, bold):
    """Plays until the last banker is asked for a capital, and gives them and then the others."""
    owner, *others = people = [arrive(club, name) for name in names]
    opens(owner, seats=2, purse=10**9, least_bank=500)
    for each in others:
        joins(each, owner)
    await play([starts(owner)], lambda: game(owner).banker)
    name = game(owner).left_of(game(owner).banker)[-1]
    last, *others = sorted(people, key=lambda each: each.name != name)
    await play(
        people,
        lambda: is_asked(last, Phase.CAPITAL),
        lambda question: question.most if bold and question.player == name else question.default,
    )
    return last, *others


@pytest.mark.parametrize(("leading", "capital"), [(True, 500), (False, 0)])
async def test_a_leader_who_leaves_still_opens_the_least_bank(club, leading, capital):
    for attempt in range(40):
        names = [f"{name} {attempt}" for name in ("Ann", "Bea", "Cy")]
        last, bea, cy = await to_the_last_capital(club, names, bold=leading)
        if (game(last).leaders() == [last.name]) == leading:
            break
    last.leave()
    await play([bea, cy], lambda: game(bea).capital or game(bea).ended)
    assert game(bea).capital == capital
    await finish(bea, cy)
