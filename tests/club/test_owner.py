"""Who decides at a table, and who may come in."""

import pytest

from tests.support.apps import until
from tests.support.clubs import NEVER, Person, finish, play, settle
from thirteen_tui.club import access, owner
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal


@pytest.fixture
async def table(club):
    ann = Person(club, "Ann", address="a").open(seats=3, circuits=2, private=True)
    bea = Person(club, "Bea", address="b").join(club.room_with_code(ann.room.terms.code.lower()))
    cy = Person(club, "Cy", key=False, address="c").join(ann.room)
    await until(lambda: list(ann.room.game.purses) == ["Ann", "Bea", "Cy"])
    return ann.room, ann, bea, cy


async def test_only_the_owner_starts_locks_removes_and_lets_in(club, table):
    room, ann, bea, _ = table
    for action in (
        lambda: room.start(bea.visitor),
        lambda: owner.lock(room, bea.visitor, True),
        lambda: owner.remove(room, bea.visitor, "anyone"),
        lambda: owner.let_in(room, bea.visitor, "anyone"),
    ):
        with pytest.raises(Refusal, match="only the table's owner"):
            action()
    await settle()
    assert (room.game.phase, club.public_rooms(Person(club, "Zed").visitor)) == (Phase.LOT, [])
    ann.start()
    await until(lambda: room.game.banker)


async def test_ownership_passes_to_whoever_has_sat_longest_and_is_there(table):
    room, ann, bea, _ = table
    bea.drop()
    ann.leave()
    await until(lambda: room.access.owner == "Cy")
    ann.join(room)
    assert room.access.owner == "Cy"


async def test_someone_stands_in_for_a_dropped_owner_but_cannot_take_the_table(club, table):
    room, ann, bea, _ = table
    ann.drop()
    assert (room.access.owner, room.present) == ("Ann", ["Bea", "Cy"])
    room.people["Ann"].last_seen -= NEVER + 1
    assert room.access.owner == "Bea"
    with pytest.raises(Refusal, match="cannot be removed"):
        owner.remove(room, bea.visitor, "key of Ann")
    Person(club, "Ann").watch(room)
    assert room.access.owner == "Ann"


async def test_a_locked_table_takes_back_its_own_and_nobody_else(start_club, table):
    room, ann, _, _ = table
    owner.lock(room, ann.visitor, True)
    club = start_club()
    (room,) = club.rooms.values()
    Person(club, "Bea").join(room)
    for way_in in (Person(club, "Di").join, Person(club, "Ed").watch):
        with pytest.raises(Refusal, match="locked"):
            way_in(room)


async def test_someone_removed_cannot_walk_back_in_under_any_name_or_key(start_club, table):
    room, ann, _, _ = table
    owner.remove(room, ann.visitor, "key of Bea")
    club = start_club()
    (room,) = club.rooms.values()
    with pytest.raises(Refusal, match="removed you"):
        Person(club, "Bea", address="elsewhere").watch(room)
    for key in (True, False):
        stranger = Person(club, "Angel", key, address="b").join(room)
        assert stranger.name not in room.people
        with pytest.raises(Refusal, match="let you in"):
            room.say(stranger.visitor, "it is me again")
    owner.let_in(room, Person(club, "Ann").watch(room).visitor, "key of Angel")
    assert room.players == ["Ann", "Cy", "Angel"]


async def test_once_started_a_fresh_purse_is_the_owners_to_give(club, table):
    room, ann, bea, cy = table
    await play([ann.start(), bea, cy], lambda: room.game.runs_done)
    late, impatient = Person(club, "Di").join(room), Person(club, "Ed").join(room)
    impatient.look_away()
    await play([ann, bea, cy], lambda: room.game.runs_done > 2)
    assert (list(room.access.knocking), room.watchers) == (["key of Di"], ["Di"])
    assert "Di" not in room.game.purses
    owner.let_in(room, ann.visitor, "key of Di")
    await play([ann, bea, cy, late], lambda: "Di" in room.game.purses)


async def test_a_leaver_keeps_chips_and_place_and_may_come_back_to_them(table):
    room, ann, bea, cy = table
    await play([ann.start(), bea, cy], lambda: room.game.runs_done)
    bea.leave()
    await play([ann, cy], lambda: "Bea" in room.game.away)
    chips = room.game.chips("Bea")
    bea.join(room)
    await play([ann, cy], lambda: "Bea" not in room.game.away)
    assert room.game.chips("Bea") == chips != 1000
    bea.leave()
    cy.leave()
    await finish(ann)
    assert {standing.player for standing in room.game.standings()} == {"Ann", "Bea", "Cy"}
    assert sum(room.game.purses.values()) == 3000


async def test_the_list_of_the_removed_is_bounded(table, monkeypatch):
    monkeypatch.setattr(access, "MOST_REMOVALS", 1)
    room, ann, bea, cy = table
    owner.remove(room, ann.visitor, bea.visitor.identity)
    with pytest.raises(Refusal, match="lock it instead"):
        owner.remove(room, ann.visitor, cy.visitor.identity)


async def test_anyone_can_mute_anyone_for_themselves_alone(club, table):
    room, ann, bea, cy = table
    room.say(ann.visitor, "boo")
    room.chat.toggle_mute(bea.visitor, ann.visitor.identity)
    club.reception.rename(ann.visitor, "Angel")
    room.say(ann.visitor, "boo!")
    bea.drop()
    assert room.chat.heard_by(Person(club, "Bea").visitor) == []
    assert [line.text for line in room.chat.heard_by(cy.visitor)] == ["boo", "boo!"]


async def test_an_invitation_opens_one_table_and_no_other(club, table):
    room, other = table[0], Person(club, "Di").open().room
    invited = Person(club, "", "web:1", only_table=room.terms.code).join(room)
    assert club.public_rooms(invited.visitor) == [room]
    for action in (
        lambda: invited.join(other),
        lambda: invited.watch(other),
        invited.open,
        invited.play_now,
    ):
        with pytest.raises(Refusal, match="one table only"):
            action()
