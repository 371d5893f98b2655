"""Shared tables, with no screen and no network."""

import asyncio

import pytest

from tests.support.apps import until
from thirteen_tui.club import club as club_module
from thirteen_tui.club import room as room_module
from thirteen_tui.club.club import Club
from thirteen_tui.engine.events import Away, Flip, Leave, Settle, Stake
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.errors import Refusal
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.journal import SavedGame

NEVER = 600


@pytest.fixture
async def club(database):
    club = Club(database, "instant", NEVER)
    yield club
    club.halt()


def arrive(club, name, room=None, key=True):
    visitor = club.admit(name, f"key of {name}" if key else None)
    room = room or club.play_now(visitor)
    room.sit(visitor)
    viewer = Viewer(visitor.name, lambda: None)
    room.watch(viewer)
    return visitor, room, viewer


async def play(room, names, condition, amount=lambda question: question.default):
    """These people answer until the condition holds."""

    def answering():
        if done := condition():
            return done
        for name in names:
            if question := room.question_for(name):
                room.answer(question, amount(question))
            if room.game.purses.get(name) == 0 and name in room.people:
                room.ask_for_purse(name)
        return False

    await until(answering, lambda: room.game)


def events(club, room):
    return SavedGame(club.roster.database, room.number).recording()[1]


def run_out_the_clock(room):
    room.clock.deadline = asyncio.get_running_loop().time()
    room.wake()


async def test_bots_fill_an_open_table_to_four_and_give_way_to_people(club):
    _, room, _ = arrive(club, "Ann")
    assert (len(room.game.bots), room.game.table.circuits) == (3, 0)
    names = ["Ann", "Bea", "Cy", "Di", "Ed"]
    assert all(arrive(club, name)[1] is room for name in names[1:])
    await play(room, names, lambda: list(room.game.purses) == names)
    room.stand("Bea")
    room.stand("Cy")
    await play(room, names, lambda: len(room.game.bots) == 1 and len(room.game.purses) == 4)


async def test_play_now_takes_the_busiest_table_with_room(club):
    rooms = [arrive(club, f"p{n}")[1] for n in range(10)]
    assert [room.number for room in rooms] == [1] * 8 + [2] * 2
    rooms[0].stand("p0")
    assert arrive(club, "late")[1].number == 1


async def test_a_bot_gives_up_its_name_to_a_person(club):
    _, room, _ = arrive(club, "Ann")
    arrive(club, "boris")
    await play(room, ["Ann"], lambda: "boris" in room.game.purses)
    assert (
        "Boris"
        not in arrive(club, "Cy", club.open_room(*own_table(club, "Di"), private=False))[
            1
        ].game.purses
    )


def own_table(club, name, seats=4, purse=1000, circuits=1):
    visitor = club.admit(name, f"key of {name}")
    return visitor, club.lay_table(visitor, seats, purse, 10, circuits), "instant"


async def test_punters_stake_at_the_same_time_against_one_clock(club):
    _, room, _ = arrive(club, "Ann")
    arrive(club, "Bea")
    await play(
        room, ["Ann", "Bea"], lambda: {"Ann", "Bea"} <= set(asked(room.game)) and room.deadline
    )
    deadline, question = room.deadline, room.question_for("Bea")
    room.answer(question, question.least)
    assert room.question_for("Ann")
    assert room.deadline == deadline
    with pytest.raises(IllegalMove, match="too late"):
        room.answer(question, question.least)


async def test_the_clock_stakes_the_minimum_and_after_two_sits_the_player_out(club):
    _, room, _ = arrive(club, "Ann")
    arrive(club, "Bea")
    await play(
        room, ["Ann", "Bea"], lambda: room.game.phase is Phase.STAKES and room.question_for("Ann")
    )
    start = room.game.length
    for misses in (1, 2):
        await play(
            room,
            ["Bea"],
            lambda: (
                asked(room.game)[:1]
                and room.question_for("Ann")
                and room.deadline
                and not room.question_for("Bea")
            ),
        )
        run_out_the_clock(room)
        await until(lambda n=misses: room.people["Ann"].misses == n)
    await play(room, ["Bea"], lambda: "Ann" in room.game.away)
    since = events(club, room)[start:]
    assert next(e for e in since if isinstance(e, Stake) and e.player == "Ann").amount == 10
    assert Away("Ann") in since

    room.stirred_by("Ann")
    await play(room, ["Bea"], lambda: room.question_for("Ann"))
    assert "Ann" not in room.game.away


async def test_an_arrival_does_not_restart_anothers_clock(club):
    _, room, _ = arrive(club, "Ann")
    await play(room, ["Ann"], lambda: room.game.phase is Phase.CAPITAL and room.question_for("Ann"))
    await until(lambda: room.deadline)
    deadline = room.deadline
    arrive(club, "Bea")
    await until(lambda: "Bea" in room.game.purses and len(room.game.bots) == 2)
    assert room.deadline == deadline


async def test_a_quick_stake_does_not_keep_a_leaver_in_for_another_run(club):
    _, room, _ = arrive(club, "Ann")
    arrive(club, "Bea")
    await play(room, ["Ann", "Bea"], lambda: {"Ann", "Bea"} <= set(asked(room.game)))
    room.stand("Bea")
    room.answer(room.question_for("Ann"), 10)
    assert "Bea" not in room.game.purses


async def test_someone_with_no_chips_who_has_gone_sits_out(club):
    room = club.open_room(*own_table(club, "Ann", purse=10, circuits=0), private=False)
    room.watch(Viewer("Zed", lambda: None))
    room.start()

    def ann_plays_until_she_is_out():
        if question := room.question_for("Ann"):
            room.answer(question, question.most)
        return "Ann" in room.game.away

    await until(ann_plays_until_she_is_out)
    assert room.game.chips("Ann") == 0


async def test_a_table_that_waits_for_company_does_not_wait_for_ever(club, monkeypatch):
    monkeypatch.setattr(room_module, "_RETRY_AFTER", 0.01)
    room = club.open_room(*own_table(club, "Ann", seats=2, circuits=50), private=False)
    arrive(club, "Ann", room)
    room.unwatch(arrive(club, "Bea", room)[2])
    room.start()
    await until(lambda: room.game.banker)
    room.people["Bea"].misses = 2
    room.wake()
    await play(room, ["Ann"], lambda: room.game.phase is Phase.COMPANY)
    monkeypatch.setattr(room_module, "SEAT_KEPT_FOR", 0)
    await until(lambda: room.game.ended)


async def test_a_real_clock_runs_out(database):
    club = Club(database, "instant", 0.01)
    _, room, _ = arrive(club, "Ann")
    await until(lambda: "Ann" in room.game.away)
    club.halt()


async def test_a_table_with_nobody_connected_pauses(club):
    _, room, viewer = arrive(club, "Ann")
    await until(lambda: room.deadline)
    game = room.game
    room.unwatch(viewer)
    await until(lambda: room.deadline is None)
    assert (room.deadline, room.game) == (None, game)
    room.watch(viewer)
    await until(lambda: room.deadline)


async def test_a_banker_who_leaves_holds_the_bank_until_it_loses_and_is_tallied(club):
    _, room, viewer = arrive(club, "Ann")
    await play(
        room,
        ["Ann"],
        lambda: (
            room.game.banker == "Ann" and room.question_for("Ann") and room.game.phase is Phase.FLIP
        ),
    )
    start = room.game.length
    room.stand("Ann")
    room.unwatch(viewer)
    await until(lambda: room.closed)
    since = events(club, room)[start:]
    left = next(e for e in since if isinstance(e, Leave) and e.player == "Ann")
    assert [e for e in since[: since.index(left)] if isinstance(e, Settle)][-1].winner == "punters"
    assert [(name, net) for name, _, net in club.roster.leaderboard(9)] == [
        ("Ann", left.purse - 1000)
    ]
    assert not club.rooms


async def test_a_player_with_no_chips_takes_a_fresh_purse(club):
    visitor, table, pace = own_table(club, "Ann", purse=10, circuits=0)
    room = club.open_room(visitor, table, pace, private=False)
    room.watch(Viewer("Ann", lambda: None))
    room.start()
    await play(room, ["Ann"], lambda: room.game.refills.get("Ann"))
    assert not room.game.ended


async def test_ones_own_table_waits_to_be_started_and_cannot_be_rejoined_for_a_new_purse(club):
    room = club.open_room(*own_table(club, "Ann", seats=2, circuits=50), private=True)
    arrive(club, "Ann", room)
    bea, _, _ = arrive(club, "Bea", club.room_with_code(room.terms.code.lower()))
    arrive(club, "Cy", room)
    await until(lambda: list(room.game.purses) == ["Ann", "Bea", "Cy"])
    assert (room.game.phase, club.public_rooms()) == (Phase.LOT, [])
    room.start()
    room.stand("Bea")
    await play(room, ["Ann", "Cy"], lambda: "Bea" not in room.people)
    with pytest.raises(Refusal, match="you have left"):
        room.sit(bea)


async def test_a_banker_cannot_turn_cards_faster_than_the_tables_pace(club):
    _, room, _ = arrive(club, "Ann")
    await play(room, ["Ann"], lambda: room.question_for("Ann") and room.game.phase is Phase.FLIP)
    room._shown_by = asyncio.get_running_loop().time() + NEVER
    game = room.game
    room.answer(room.question_for("Ann"), 0)
    await asyncio.sleep(0)
    assert (room.game, room.question_for("Ann")) == (game, None)


async def test_a_viewer_that_reads_nothing_holds_nobody_back(club):
    _, room, _ = arrive(club, "Ann")
    room.watch(stalled := Viewer("Zed", lambda: None))
    await play(room, ["Ann"], lambda: room.game.length > 200)
    assert len(stalled.steps) == 64
    assert stalled.steps[-1].after is room.game
    assert any(isinstance(step.event, Flip) for step in stalled.steps)


async def test_a_table_waits_while_the_disk_refuses_and_then_goes_on(club, database, monkeypatch):
    monkeypatch.setattr(room_module, "_RETRY_AFTER", 0.01)
    _, room, _ = arrive(club, "Ann")
    database.read("PRAGMA query_only = ON")
    await until(lambda: room.stalled)
    assert room.game.length == 0
    database.read("PRAGMA query_only = OFF")
    await play(room, ["Ann"], lambda: room.game.runs_done)


async def test_the_seat_of_someone_long_gone_is_freed(club, monkeypatch):
    monkeypatch.setattr(room_module, "SEAT_KEPT_FOR", 0)
    _, room, viewer = arrive(club, "Ann")
    arrive(club, "Bea")
    room.unwatch(viewer)
    room.people["Ann"].misses = 2
    await play(room, ["Bea"], lambda: "Ann" not in room.game.purses)


async def test_nobody_takes_a_known_name_or_one_in_use(club):
    club.release(club.admit("Ann", "her key"))
    assert club.admit("ANN", None).name == "ANN 2"
    assert club.admit("ann", "another key").name == "ann 3"
    assert club.admit("Someone else", "her key").name == "Ann"
    assert club.admit("\x1b\n", None).name == "Guest"
    assert club.admit("x" * 99, None).name == "x" * 20


async def test_chat_is_plain_short_and_rate_limited(club):
    ann, room, _ = arrive(club, "Ann")
    for text in ("\x1b[2J[b]hi\u202e", "x" * 999, "3", "4"):
        room.say(ann, text)
    with pytest.raises(Refusal, match="not so fast"):
        room.say(ann, "5")
    assert [text for _, text in room.chat] == ["[2J[b]hi", "x" * 120, "3", "4"]


async def test_at_the_limit_of_tables_only_a_paused_one_makes_way(club, monkeypatch):
    monkeypatch.setattr(club_module, "MOST_ROOMS", 1)
    _, room, viewer = arrive(club, "Ann")
    with pytest.raises(Refusal, match="tables already"):
        club.open_room(*own_table(club, "Bea"), private=False)
    room.unwatch(viewer)
    assert club.open_room(*own_table(club, "Bea"), private=False).number == 2
    assert list(club.rooms) == [2]


async def test_a_private_record_needs_the_code_or_a_seat(club):
    room = club.open_room(*own_table(club, "Ann"), private=True)
    assert club.record_of("1", "key of Ann").number == 1
    assert club.record_of(room.terms.code.lower(), None).number == 1
    for game in ("1", "2", "../x", "9" * 40):
        with pytest.raises(Refusal, match="is open to you"):
            club.record_of(game, "another key")
