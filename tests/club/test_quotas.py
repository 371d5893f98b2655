"""What one guest, or one address, can take from the others."""

import time
from contextlib import suppress

import pytest

from tests.support.clubs import (
    arrive,
    finish,
    game,
    joins,
    next_game,
    opens,
    play,
    starts,
    told,
    until,
    walks_in,
)
from tests.support.games import play_until, table_of
from thirteen_tui import limits
from thirteen_tui.errors import Refusal
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.history import History
from thirteen_tui.store.rooms import Rooms
from thirteen_tui.store.roster import Roster

HUGE = {"seats": 100, "purse": 10**9, "minimum": 1, "circuits": 10**6}


async def test_a_table_of_idle_guests_stops_on_any_terms(start_club):
    club = start_club(clock=0)
    ann = opens(arrive(club, "Ann"), **HUGE)
    bea = joins(arrive(club, "Bea"), ann)
    ann.start()
    await until(lambda: ann.turn().sitting_out or bea.turn().sitting_out)
    await until(lambda: not ann.turn().expects_step and not ann.turn().deadline)
    assert game(ann).length < 500


async def test_a_busy_guests_table_must_rest_for_its_work(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "TABLE_LINES", limits.Rate(200, 0.01))
        busy = starts(opens(arrive(club, "busy"), **HUGE))
    other = starts(opens(arrive(club, "Bea"), circuits=0))
    await play([busy, other], lambda: game(other).length > 400)
    assert game(busy).length < 300


async def test_an_address_pays_for_all_its_games_and_no_other_does(club, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_LINES", limits.Rate(1000, 0.001))
    ann = arrive(club, "Ann", address="a")
    ann.profile.charge_for_reading(1000)
    starts(opens(ann))
    await finish(starts(opens(arrive(club, "Bea", address="b"))), looking=[ann])
    assert game(ann).length == 1
    assert ann.profile.rest_after(ann.viewer.steps[0]) > 60


async def test_no_record_grows_for_ever(club, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_GAME", 100)
    ann = starts(opens(arrive(club, "Ann"), circuits=0))
    await play([ann], lambda: not ann.room())
    assert told(ann) == [("gone", "Table 1 has closed.")]
    *_, last = ann.profile.saved(1).steps()
    assert 100 <= last.after.length < 105
    with pytest.raises(Refusal, match="as long as the server allows"):
        ann.profile.rest_after(last)


@pytest.mark.parametrize("address", ["10.0.0.9", ""])
@pytest.mark.parametrize("started", [True, False])
async def test_fresh_keys_cannot_close_a_paused_game(club, monkeypatch, address, started):
    monkeypatch.setattr(limits, "TABLES", 15)
    ann = starts(opens(arrive(club, "Ann", address=address)))
    ann.step_away()
    for number in range(20):
        with suppress(Refusal):
            greedy = opens(arrive(club, f"p{number}", address=address))
            (starts(greedy) if started else greedy).close()
    assert ann.table_number
    assert len(ann.lobby().rooms) == (limits.TABLES_PER_ADDRESS if address else limits.TABLES)


async def test_deserted_tables_make_way_in_order_and_their_players_are_told(club, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 3)
    playing = starts(opens(arrive(club, "Ann")))
    walk_in, waiting = walks_in(arrive(club, "Bea")), opens(arrive(club, "Cy"))
    with pytest.raises(Refusal, match="tables already"):
        opens(arrive(club, "Di"))
    for each in (playing, walk_in, waiting):
        each.close()
    opens(arrive(club, "Di"))
    assert told(arrive(club, "Cy")) == [("gone", "Table 3 was closed while you were away.")]
    opens(arrive(club, "Ed"))
    assert (playing.table_number, walk_in.table_number) == (1, None)
    with pytest.raises(Refusal, match="tables already"):
        opens(arrive(club, "Flo"))
    monkeypatch.setattr("thirteen_tui.club.club.ABANDONED_AFTER", -1)
    opens(arrive(club, "Flo"))
    assert playing.table_number is None


async def test_an_address_enrols_only_so_many_keys(club, database, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES", limits.Rate(3, 0.001))
    people = [arrive(club, f"p{number}", address="a") for number in range(5)]
    assert [each.me().kept_by for each in people] == ["key"] * 3 + [""] * 2
    for act in (people[0].play_now, lambda: Series.begin(people[0].profile, table_of())):
        with pytest.raises(Refusal, match="too many tries"):
            act()
    assert walks_in(arrive(club, "Bea", address="b")).me().kept_by == "key"


async def test_limits_with_equal_figures_are_counted_apart(club, monkeypatch):
    for limit in ("CHANGES", "WRONG_CODES"):
        monkeypatch.setattr(limits, limit, limits.Rate(1, 0.001))
    with pytest.raises(Refusal, match="no open table"):
        arrive(club, "Ann", address="a").join("BBBBBB")


async def test_codes_cannot_be_found_by_trying(club):
    ann, guesser = opens(arrive(club, "Ann")), arrive(club, "Zed", address="z")
    for _ in range(10):
        with pytest.raises(Refusal, match="no open table"):
            guesser.join("AAAAAA")
    for attempt in (
        lambda: joins(guesser, ann),
        lambda: club.record_of(ann.room().code, None, "z"),
    ):
        with pytest.raises(Refusal, match="too many tries"):
            attempt()
    assert joins(arrive(club, "Bea", address="b"), ann).room()


async def test_whoever_comes_to_a_full_table_watches_and_is_told_why(club, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE_AT_A_TABLE", 2)
    ann = opens(arrive(club, "Ann"), seats=2)
    joins(arrive(club, "Bea"), ann)
    cy = joins(arrive(club, "Cy"), ann)
    assert cy.room().role == "watcher"
    assert told(cy) == [("news", "that table is full, but you can watch")]


@pytest.mark.parametrize("terms", [{"bots": 100}, {"bots": 8, "cast": ["master"]}])
async def test_a_game_of_ones_own_has_a_shared_tables_limits(club, terms):
    with pytest.raises(Refusal, match=r"seats must be|at most 7 masters"):
        Series.begin(arrive(club, "Ann").profile, table_of(**terms))


async def test_reading_a_game_back_is_rationed_by_its_length(club, monkeypatch):
    profile = arrive(club, "Ann", address="a").profile
    length = play_until(Series.begin(profile, table_of()).host).game.length
    monkeypatch.setattr(limits, "SAVED_LINES", limits.Rate(2 * length, 0.001))
    assert profile.recording(1) == profile.recording(1)
    with pytest.raises(Refusal, match="too many"):
        profile.recording(1)
    with pytest.raises(Refusal, match="too long"):
        profile.charge_for_reading(limits.LONGEST_READ + 1)


async def test_a_full_server_starts_nothing_new(club, monkeypatch):
    monkeypatch.setattr(limits, "DATABASE_BYTES", 10_000)
    ann = arrive(club, "Ann")
    for act in (ann.play_now, lambda: Series.begin(ann.profile, table_of())):
        with pytest.raises(Refusal, match="no room for more games"):
            act()
    assert not ann.me().kept_by


async def test_only_a_member_exports_their_own_game(club, database):
    Series.begin(arrive(club, "Ann").profile, table_of()).close()
    Series.begin(Profile(database), table_of()).close()
    assert club.record_of("1", "key of Ann").number == 1
    for number, key in (("1", "key of Bea"), ("1", None), ("2", "key of Ann"), ("2", "")):
        with pytest.raises(Refusal, match="is open to you"):
            club.record_of(number, key)


async def test_a_guests_profile_lasts_for_the_visit_even_if_the_server_dies(start_club, database):
    club = start_club()
    member, guest, cut_off = arrive(club, "Ann"), arrive(club, "a", False), arrive(club, "b", False)
    for profile in (Profile(database), member.profile, guest.profile, cut_off.profile):
        Series.begin(profile, table_of()).close()
        profile.preferences.save({"look": "light"})
    member.close()
    guest.close()
    assert History(database).numbers() == [1, 2, 4]
    start_club()
    assert History(database).numbers() == [1, 2]
    assert database.read("SELECT owner FROM settings") == [("",), ("key of Ann",)]


async def test_pruning_takes_only_what_is_closed_or_a_visitors_own_and_old(club, database):
    ann, bea = starts(opens(arrive(club, "Ann"))), starts(opens(arrive(club, "Bea")))
    await finish(ann)
    await finish(bea)
    await next_game(ann)
    bea.leave()
    await until(lambda: len(Rooms(database).open_codes()) == 1)
    for profile in (Profile(database), bea.profile):
        Series.begin(profile, table_of()).close()
        profile.streaks.note(True)
    roster = Roster(database)
    assert roster.prune(time.time() - 60) == 0
    assert roster.prune(time.time() + 60) == 2
    assert History(database).numbers() == [1, 3, 4]
    assert (roster.key_of("ann"), roster.key_of("Bea")) == ("key of Ann", None)
    assert database.read("SELECT owner FROM endgames") == [("",)]
