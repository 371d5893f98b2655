"""One member on several keys and browsers: the code, what is merged, removing, and bans."""

from datetime import date, timedelta

import pytest

from tests.support.clubs import (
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
)
from tests.support.games import play_until, table_of
from thirteen_tui import limits
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.series import Series
from thirteen_tui.store.bans import Bans
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.ratings import Rating, Ratings

ENGLISH = translator("en")
DESK, PHONE = "SHA256:deskdeskdesk", "web:f00df00d"


def visit(club, key, name="ann", **options):
    """A session that keeps, in `ended`, each reason for which the server was told to end it."""
    session = arrive(club, name, key, **options)
    session.ended = []
    session.dismiss = lambda why: session.ended.append(str(why))
    return session


def linked(club):
    desk, phone = visit(club, DESK), visit(club, PHONE)
    phone.devices.link(desk.devices.new_code())
    desk.close()
    return phone


def labels(session):
    return {device.label: device for device in session.devices.listed(ENGLISH)}


async def test_a_code_makes_another_device_the_same_person_once(start_club):
    club = start_club()
    desk, phone = visit(club, DESK), visit(club, PHONE)
    code = desk.devices.new_code()
    assert phone.devices.question_for_link(code, ENGLISH).startswith("Become ann on this device?")
    assert phone.name == "ann 2"
    phone.devices.link(code.lower().replace("-", " "))
    assert (phone.name, phone.ended, len(desk.ended)) == ("ann", [], 1)
    with pytest.raises(Refusal, match="wrong, used or out of date"):
        visit(club, "a third key").devices.link(code)
    phone = visit(start_club(), PHONE, "someone")
    assert (phone.name, phone.me().kept_by) == ("ann", "browser")
    assert {label: each.is_this for label, each in labels(phone).items()} == {
        "browser f00d": True,
        "key SHA256:deskdesk": False,
    }


async def test_a_code_ends_with_time_a_new_code_or_a_kick(club, time_passes):
    desk, phone = visit(club, DESK), visit(club, PHONE)
    for ending in (desk.devices.new_code, lambda: club.expel(desk.identity), None):
        code = desk.devices.new_code()
        await time_passes(limits.DEVICE_CODE_SECONDS - 5)
        assert phone.devices.question_for_link(code, ENGLISH)
        ending() if ending else await time_passes(5)
        with pytest.raises(Refusal, match="out of date"):
            phone.devices.link(code)


async def test_wrong_codes_are_limited_together_with_passes(club):
    code, phone = visit(club, DESK).devices.new_code(), visit(club, PHONE, address="there")
    for _ in range(5):
        with pytest.raises(Refusal, match="is wrong"):
            phone.devices.question_for_link("BBBBB-BBBBB", ENGLISH)
        with pytest.raises(Refusal, match="no open table"):
            phone.join("BBBBBB")
    with pytest.raises(Refusal, match="too many tries"):
        phone.devices.link(code)


async def test_a_guest_has_no_devices_and_no_link_or_own_code_links_one(club):
    desk, guest = visit(club, DESK), visit(club, False)
    code = desk.devices.new_code()
    for attempt in (guest.devices.new_code, lambda: guest.devices.link(code)):
        with pytest.raises(Refusal, match="devices are for members"):
            attempt()
    with pytest.raises(Refusal, match="your own code"):
        desk.devices.link(code)
    with pytest.raises(Refusal, match="in Settings, under Devices"):
        visit(club, PHONE).join(code)


async def test_all_that_both_had_stored_is_kept(club, database):
    desk, phone = visit(club, DESK), visit(club, PHONE)
    today = date(2026, 1, 13)
    for session, settings, days, solved, rating in (
        (desk, {"pace": "slow"}, {0: 5, 1: 2}, 1, Rating(30, 7, 2, 1)),
        (phone, {"pace": "fast", "look": "light"}, {0: 5, 1: 5, 2: 5}, 3, Rating(20, 4, 9, 8)),
    ):
        profile = session.profile
        profile.preferences.save(settings)
        play_until(Series.begin(profile, table_of()).host).journal.close()
        profile.climb(solved)
        for _ in range(solved):
            profile.streaks.note(True)
        database.write_many(
            "INSERT INTO daily_answers (owner, day, number, lost, on_time) VALUES (?, ?, ?, ?, 1)",
            [
                (session.identity, str(today - timedelta(ago)), number, solved)
                for ago, answers in days.items()
                for number in range(answers)
            ],
        )
        Ratings(database).save(session.identity, rating)
        database.write("UPDATE members SET runs = 5, net = ? WHERE name = ?", solved, session.name)
    await finish(starts(opens(phone, private=True)))
    phone.leave()

    phone.devices.link(desk.devices.new_code())
    profile = phone.profile
    assert {"pace": "slow", "look": "light"}.items() <= profile.preferences.load().items()
    assert (profile.history.numbers(), profile.rungs_climbed()) == ([1, 2, 3], 4)
    assert profile.streaks.score()[:4] == (4, 4, 3, 3)
    assert Dailies(database, phone.identity).streaks(today) == (3, 3)
    assert profile.results.totals()[0] == 2
    assert database.read("SELECT sum(lost) FROM daily_answers GROUP BY day") == [(15,), (15,), (5,)]
    assert phone.leaderboard() == [("ann", 1320, 11, 10, 4)]
    assert [club.record_of("3", key).number for key in (DESK, PHONE)] == [3, 3]
    # No table, of today or added later, may be left holding the identity that has gone.
    tables = database.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    holding = [name for (name,) in tables if PHONE in str(database.read(f"SELECT * FROM {name}"))]
    assert holding == ["devices"]


async def test_a_seat_a_table_and_wins_come_along_in_mid_series(start_club):
    club = start_club()
    desk, phone = visit(club, DESK), opens(visit(club, PHONE), seats=2, wins=9)
    bea = joins(arrive(club, "Bea"), phone)
    phone.mute(person(phone, "Bea").id, True)
    await finish(starts(phone), bea)
    while not (wins := phone.room().score.won.get("ann 2")):
        await next_game(phone, bea)
        await finish(phone, bea)
    await next_game(phone, bea)
    await play([phone, bea], lambda: game(bea).runs_done)

    phone.devices.link(desk.devices.new_code())
    for restart in (False, True):
        club = start_club() if restart else club
        desk, bea = returns(visit(club, DESK)), returns(arrive(club, "Bea"))
        view = desk.room()
        assert (view.seat_name, view.owner, view.score.won["ann 2"]) == ("ann 2", "ann", wins)
        assert person(desk, "Bea").muted
    await finish(desk, bea)
    wins += "ann 2" in game(bea).leaders()
    await next_game(desk, bea)
    assert bea.room().score.won["ann"] == wins


async def test_two_players_at_one_table_cannot_become_one_and_a_removal_comes_along(
    club, time_passes
):
    bea = opens(arrive(club, "Bea"))
    desk, phone = joins(visit(club, DESK), bea), joins(visit(club, PHONE), bea)
    code = desk.devices.new_code()
    for change in (lambda: None, lambda: bea.remove(person(bea, "ann 2").id)):
        change()
        with pytest.raises(Refusal, match="two players at table 1"):
            phone.devices.link(code)
    desk.leave()
    await play([bea], lambda: "ann" not in game(bea).purses)
    await time_passes(5)
    phone.devices.link(code)
    with pytest.raises(Refusal, match="removed you"):
        joins(visit(club, DESK), bea)


async def test_a_removed_device_is_a_stranger_even_if_it_was_the_first(club):
    phone, desk = linked(club), visit(club, DESK)
    phone.profile.preferences.save({"pace": "slow"})
    shown = desk.devices.new_code()
    phone.devices.remove(labels(phone)["key SHA256:deskdesk"])
    assert (desk.ended, phone.ended) == (["this device has been removed"], [])
    with pytest.raises(Refusal, match="devices are for members"):
        desk.devices.new_code()
    desk.close()
    for _ in range(2):
        stranger = visit(club, DESK)
        assert (stranger.name, stranger.profile.preferences.load()) == ("ann 2", {})
    with pytest.raises(Refusal, match="out of date"):
        stranger.devices.link(shown)
    with pytest.raises(Refusal, match="only device"):
        phone.devices.remove(labels(phone)["browser f00d"])
    stranger.devices.link(phone.devices.new_code())
    assert visit(club, DESK).name == "ann"


async def test_removing_the_device_in_use_ends_its_visit_and_loses_nothing(club):
    phone = linked(club)
    phone.profile.preferences.save({"pace": "slow"})
    phone.devices.remove(labels(phone)["browser f00d"])
    phone.close()
    assert phone.ended == ["this device has been removed"]
    assert visit(club, DESK).profile.preferences.load() == {"pace": "slow"}


async def test_a_ban_covers_every_device_and_no_removed_one(club, database):
    phone, bans = linked(club), Bans(database)
    visit(club, "laptop").devices.link(phone.devices.new_code())
    phone.devices.remove(labels(phone)["key SHA256:deskdesk"])
    bans.add_member("ann")
    assert [bans.keeps_out(key, "") for key in (PHONE, "laptop", DESK)] == [True, True, False]
    bans.lift("laptop")
    assert bans.all() == []


async def test_a_code_takes_an_invited_browser_to_no_other_table(club):
    invited_to, own = opens(arrive(club, "Bea")).room(), opens(desk := visit(club, DESK)).room()
    phone = visit(club, PHONE, only_table=invited_to.code)
    phone.devices.link(desk.devices.new_code())
    assert (phone.table_number, [each.number for each in phone.lobby().rooms]) == (None, [1])
    for way_out in (phone.play_now, lambda: phone.join(own.code)):
        with pytest.raises(Refusal, match="one table only"):
            way_out()
