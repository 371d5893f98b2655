"""One game at a shared table: its seats, its clock and its pace."""

import asyncio

import pytest

from tests.support.apps import until
from tests.support.clubs import NEVER, Person, events, finish, play, run_out_the_clock, settle
from thirteen_tui.club import loop, seats
from thirteen_tui.club.clock import now
from thirteen_tui.engine.events import Away, Flip, Leave, Settle, Stake
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.errors import Refusal
from thirteen_tui.store.history import History


def walk_in(club, *names):
    people = [Person(club, name).play_now() for name in names]
    return people[0].room, *people


def is_asked(person, phase):
    return person.room.game.phase is phase and person.room.question_for(person.name)


async def test_bots_fill_an_open_table_to_four_and_give_way_to_people(club):
    room, ann = walk_in(club, "Ann")
    assert (len(room.game.bots), room.game.table.circuits, room.access.owner) == (3, 0, None)
    _, bea, cy, *others = walk_in(club, "Bea", "Cy", "Di", "Ed")
    people = [ann, bea, cy, *others]
    await play(people, lambda: list(room.game.purses) == [person.name for person in people])
    bea.leave()
    cy.leave()
    await play(people, lambda: len(room.game.bots) == 1 and len(room.game.purses) == 4)


async def test_play_now_takes_the_busiest_table_with_room(club):
    _, *people = walk_in(club, *(f"p{n}" for n in range(10)))
    assert [person.room.number for person in people] == [1] * 8 + [2] * 2
    people[0].leave()
    assert Person(club, "late").play_now().room.number == 1


async def test_a_newcomer_does_not_wait_for_strangers_who_went_long_ago(club, monkeypatch):
    room, *people = walk_in(club, *(f"p{n}" for n in range(8)))
    await play(people, lambda: room.game.runs_done)
    for person in people:
        person.drop()
    monkeypatch.setattr(seats, "EXPECTED_BACK_FOR", 0)
    late = Person(club, "late").play_now()
    assert late.room is room
    await until(lambda: room.question_for("late"))


async def test_a_bot_gives_up_its_name_to_a_person(club):
    room, *people = walk_in(club, "Ann", "boris")
    await play(people, lambda: "boris" in room.game.purses)
    assert "Boris" not in Person(club, "Di").open().room.game.purses


async def test_the_chosen_cast_sits_and_comes_back_when_a_person_leaves(club):
    room = Person(club, "Ann").open(seats=3, cast=("cautious", "master")).room
    bea = Person(club, "Bea").join(room)
    await until(lambda: list(room.game.bots.values()) == ["cautious"])
    bea.leave()
    await until(lambda: list(room.game.bots.values()) == ["cautious", "master"])


async def test_history_lists_those_who_played(club, database):
    ann = Person(club, "Ann").open(seats=3).start()
    await finish(ann)
    host = Person(club, "Bea").open(seats=2)
    cy, gone = Person(club, "Cy").join(host.room), Person(club, "Di").join(host.room)
    await settle()
    gone.leave()
    await finish(host.start(), cy)
    assert [game.players for game in History(database).summaries()] == [
        "Bea, Cy",
        "Ann, Boris, Gleb",
    ]


async def test_punters_stake_at_the_same_time_against_one_clock(club):
    room, *people = walk_in(club, "Ann", "Bea")
    await play(people, lambda: {"Ann", "Bea"} <= set(asked(room.game)))
    await until(lambda: room.deadline)
    deadline, question = room.deadline, room.question_for("Bea")
    room.answer(question, question.least)
    await settle()
    assert room.question_for("Ann")
    assert room.deadline == deadline
    with pytest.raises(IllegalMove, match="too late"):
        room.answer(question, question.least)


async def test_the_clock_stakes_the_minimum_and_after_two_sits_the_player_out(club):
    room, ann, bea = walk_in(club, "Ann", "Bea")
    await play([ann, bea], lambda: is_asked(ann, Phase.STAKES))
    for misses in (1, 2):
        await play([bea], lambda: room.question_for("Ann") and room.deadline)
        run_out_the_clock(room)
        await until(lambda n=misses: room.people["Ann"].misses == n)
        assert misses == 2 or room.people["Ann"].clock_move == Stake("Ann", 10)
    await play([bea], lambda: Away("Ann") in events(room))

    room.stirred_by("Ann")
    await play([bea], lambda: room.question_for("Ann"))
    assert "Ann" not in room.game.away


async def test_an_arrival_does_not_restart_anothers_clock(club):
    room, ann = walk_in(club, "Ann")
    await play([ann], lambda: is_asked(ann, Phase.CAPITAL))
    await until(lambda: room.deadline)
    deadline = room.deadline
    walk_in(club, "Bea")
    await until(lambda: "Bea" in room.game.purses and len(room.game.bots) == 2)
    assert room.deadline == deadline


async def test_a_quick_stake_does_not_keep_a_leaver_in_for_another_run(club):
    room, ann, bea = walk_in(club, "Ann", "Bea")
    await play([ann, bea], lambda: {"Ann", "Bea"} <= set(asked(room.game)))
    bea.leave()
    room.answer(room.question_for("Ann"), 10)
    assert "Bea" not in room.game.purses


async def test_someone_with_no_chips_takes_a_fresh_purse_or_if_gone_sits_out(club):
    ann = Person(club, "Ann").open(purse=10, circuits=0)
    room, bea = ann.room, Person(club, "Bea").join(ann.room)

    def ann_is_broke():
        if "Bea" in room.game.purses and not room.game.chips("Bea"):
            room.ask_for_purse("Bea")
        return not room.game.chips("Ann")

    await play([ann.start(), bea], ann_is_broke)
    room.ask_for_purse("Ann")
    await play([ann, bea], lambda: not ann_is_broke() and room.game.refills.get("Ann"))
    await play([ann, bea], ann_is_broke)
    ann.drop()
    await play([bea], lambda: ann_is_broke() and "Ann" in room.game.away)


@pytest.mark.parametrize("dropped", [True, False])
async def test_a_table_does_not_wait_for_company_for_ever(club, monkeypatch, dropped):
    monkeypatch.setattr(loop, "_LOOK_AGAIN", 0.01)
    ann = Person(club, "Ann").open(seats=2, circuits=2)
    room, bea = ann.room, Person(club, "Bea").join(ann.room)
    await play([ann.start(), bea], lambda: room.game.banker)
    if dropped:
        bea.drop()
    room.people["Bea"].misses = 2
    await play([ann], lambda: room.game.phase is Phase.COMPANY)
    monkeypatch.setattr(seats, "SEAT_KEPT_FOR", 0)
    await finish(ann)
    assert list(room.game.purses) == ["Ann", "Bea"]


async def test_a_real_clock_runs_out(start_club):
    room, _ = walk_in(start_club(clock=0.01), "Ann")
    await until(lambda: "Ann" in room.game.away)


async def test_only_its_players_wake_a_paused_game(start_club):
    club = start_club(clock=0.001)
    ann = Person(club, "Ann").open().start()
    room = ann.room
    await until(lambda: room.game.banker)
    ann.drop()
    game = room.game
    Person(club, "Zed").watch(room)
    await settle()
    assert (room.paused, room.deadline, room.game, room.watchers) == (True, None, game, ["Zed"])
    Person(club, "Ann").watch(room)
    await until(lambda: room.game.runs_done > game.runs_done)


async def test_a_banker_who_leaves_holds_the_bank_until_it_loses(club):
    room, ann = walk_in(club, "Ann")
    await play([ann], lambda: is_asked(ann, Phase.FLIP))
    start = room.game.length
    ann.leave()
    await until(lambda: room.closed)
    since = events(room)[start:]
    left = next(e for e in since if isinstance(e, Leave) and e.player == "Ann")
    assert [e for e in since[: since.index(left)] if isinstance(e, Settle)][-1].winner == "punters"
    assert not club.rooms


async def test_a_banker_cannot_turn_cards_faster_than_the_tables_pace(club):
    room, ann = walk_in(club, "Ann")
    await play([ann], lambda: is_asked(ann, Phase.FLIP))
    room._seen_by, game = now() + NEVER, room.game
    room.answer(room.question_for("Ann"), 0)
    await settle()
    assert (room.game, room.question_for("Ann")) == (game, None)


async def test_a_table_lets_others_run_between_its_steps(start_club):
    room = Person(start_club(clock=0), "Ann").open().start().room
    while (length := room.game.length) < 50:
        await asyncio.sleep(0)
        assert room.game.length - length <= 3  # The three bots' stakes are one step.


async def test_a_viewer_that_reads_nothing_holds_nobody_back(club):
    room, ann = walk_in(club, "Ann")
    steps = Person(club, "Zed").watch(room).viewer.steps
    await play([ann], lambda: room.game.length > 200)
    assert len(steps) == steps.maxlen
    assert steps[-1].after is room.game
    assert any(isinstance(step.event, Flip) for step in steps)


async def test_a_table_waits_while_the_disk_refuses_and_then_goes_on(club, database, monkeypatch):
    monkeypatch.setattr(loop, "_LOOK_AGAIN", 0.01)
    room, ann = walk_in(club, "Ann")
    database.read("PRAGMA query_only = ON")
    await until(lambda: room.stalled)
    assert room.game.length == 0
    database.read("PRAGMA query_only = OFF")
    await play([ann], lambda: room.game.runs_done)
    assert not room.stalled


async def test_the_seat_of_someone_long_gone_is_freed(club, monkeypatch):
    monkeypatch.setattr(seats, "SEAT_KEPT_FOR", 0)
    room, ann, bea = walk_in(club, "Ann", "Bea")
    ann.drop()
    await play([bea], lambda: "Ann" not in room.game.purses)


async def test_chat_is_plain_short_and_rate_limited(club):
    room, ann = walk_in(club, "Ann")
    for text in ("\x1b[2J[b]hi\u202e", "x" * 999, "3", "4"):
        room.say(ann.visitor, text)
    with pytest.raises(Refusal, match="not so fast"):
        room.say(ann.visitor, "5")
    heard = room.chat.heard_by(ann.visitor)
    assert [line.text for line in heard] == ["[2J[b]hi", "x" * 120, "3", "4"]


async def test_a_private_record_needs_the_code_or_a_seat(club):
    room = Person(club, "Ann").open(private=True).room
    assert club.record_of("1", "key of Ann").number == 1
    assert club.record_of(room.terms.code.lower(), None).number == 1
    for game in ("1", "2", "../x", "9" * 40):
        with pytest.raises(Refusal, match="is open to you"):
            club.record_of(game, "another key")
