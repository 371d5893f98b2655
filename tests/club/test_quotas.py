"""What one guest, or one address, can take from the others."""

import time
from contextlib import suppress

import pytest
from thirteen_tui.club.archive import recording_to_review

from tests.support.apps import until
from tests.support.clubs import Person, events, finish, play, settle
from thirteen_tui.club import club as club_module
from thirteen_tui.club import house, quotas
from thirteen_tui.club.clock import now
from thirteen_tui.errors import Refusal
from thirteen_tui.store.history import History

HUGE = {"seats": 100, "purse": 10**9, "minimum": 1, "circuits": 10**6}


async def test_an_idle_guests_table_stops_on_any_terms(start_club):
    room = Person(start_club(clock=0), "idle").open(**HUGE).start().room
    await until(lambda: room.paused)
    await settle()
    length = room.game.length
    assert length < quotas.UNATTENDED_LINES + 100
    room.stirred_by("idle")
    await until(lambda: room.game.length > length)


async def test_a_busy_guests_table_must_rest_for_its_work(club, monkeypatch):
    monkeypatch.setattr(quotas, "TABLE_LINES", (500, 0.01))
    busy = Person(club, "busy").open(**HUGE).start()
    await play([busy], lambda: busy.room._seen_by > now() + 10)
    assert busy.room.game.length < 600


async def test_an_address_pays_for_all_its_tables_and_no_other_does(club):
    club.house.quotas.lines.borrow("a", 300_000)
    spent = Person(club, "Ann", address="a").open().start().room
    await finish(Person(club, "Bea", address="b").open().start())
    assert spent.game.length == 1


async def test_no_record_grows_for_ever(club, monkeypatch):
    monkeypatch.setattr(quotas, "LONGEST_GAME", 100)
    ann = Person(club, "Ann").play_now()
    await play([ann], lambda: ann.room.closed)
    assert ann.room.game.length < 105


@pytest.mark.parametrize("address", ["10.0.0.9", ""])
@pytest.mark.parametrize("started", [True, False])
async def test_fresh_keys_cannot_close_a_paused_game(club, address, started):
    ann = Person(club, "Ann", address=address).open().start()
    ann.drop()
    for number in range(110):
        with suppress(Refusal):
            greedy = Person(club, f"p{number}", address=address).open()
            (greedy.start() if started else greedy).drop()
    assert not ann.room.closed
    assert len(club.rooms) == (quotas.ROOMS_PER_ADDRESS if address else quotas.MOST_ROOMS)


async def test_unstarted_tables_make_way_first_then_the_abandoned_and_owners_are_told(
    club, monkeypatch
):
    monkeypatch.setattr(quotas, "MOST_ROOMS", 2)
    ann, bea = Person(club, "Ann").open().start(), Person(club, "Bea").open()
    with pytest.raises(Refusal, match="tables already"):
        Person(club, "Cy").open()
    ann.drop()
    bea.drop()
    ann.room.visited -= club_module.ABANDONED_AFTER + 1
    Person(club, "Cy").open()
    assert (ann.room.closed, bea.room.closed) == (False, True)
    Person(club, "Di").open()
    for key in ("key of Ann", "key of Bea"):
        assert club.house.past_games.untold(key).winners is None


async def test_an_address_enrols_only_so_many_keys_and_the_rest_still_keep_a_seat(club, database):
    people = [Person(club, f"p{number}", address="a") for number in range(40)]
    assert database.read("SELECT count(*) FROM members") == [(30,)]
    people[-1].play_now().drop()
    assert club.room_of(club.admit("another name", "key of p39", "a")) is people[-1].room


async def test_codes_cannot_be_found_by_trying(club):
    code, guesser = Person(club, "Ann").open().room.terms.code, Person(club, "Zed", address="z")
    for _ in range(10):
        with pytest.raises(Refusal, match="no open table"):
            club.find(guesser.visitor, "AAAAAA")
    for attempt in (
        lambda: club.find(guesser.visitor, code),
        lambda: club.record_of(code, None, "z"),
    ):
        with pytest.raises(Refusal, match="too many tries"):
            attempt()
    assert club.find(Person(club, "Bea", address="b").visitor, code)


async def test_a_table_has_only_so_many_seats_and_masters(club):
    with pytest.raises(Refusal, match="seats must be"):
        Person(club, "Ann").open(seats=101)
    with pytest.raises(Refusal, match="at most 7 masters"):
        Person(club, "Ann").open(seats=9, cast=("master",))


async def test_reviews_are_rationed_by_their_length(club):
    ann = Person(club, "Ann", address="a").open().start()
    await finish(ann)

    def review(length):
        game = ann.room.game._replace(length=length)
        return recording_to_review(club.house, ann.visitor, 1, game)

    with pytest.raises(Refusal, match="too long"):
        review(5001)
    assert all(review(4000)[1] == events(ann.room) for _ in range(3))
    with pytest.raises(Refusal, match="too many"):
        review(4000)


async def test_a_full_server_starts_nothing_new(club, monkeypatch):
    monkeypatch.setattr(house, "MOST_BYTES", 10_000)
    ann = Person(club, "Ann")
    with pytest.raises(Refusal, match="no room for more games"):
        ann.open()
    assert not ann.visitor.member


async def test_pruning_takes_only_what_is_closed_and_old(club, database):
    ann, bea = Person(club, "Ann").open().start(), Person(club, "Bea").open().start()
    await finish(ann)
    await finish(bea)
    ann.room.vote(ann.visitor)
    bea.leave()
    await until(lambda: bea.room.closed and ann.room.number == 3)
    assert club.roster.prune(time.time() - 60) == 0
    assert club.roster.prune(time.time() + 60) == 1
    assert [game.number for game in History(database).summaries()] == [3, 1]
    assert (club.roster.key_of("ann"), club.roster.key_of("Bea")) == ("key of Ann", None)
