"""A table after its game: the vote, the score, the result for those who were away, and closing."""

import pytest

from tests.support.apps import until
from tests.support.clubs import Person, finish, play, rematch, run_out_the_clock, settle
from thirteen_tui.club import owner, seats
from thirteen_tui.errors import Refusal


@pytest.fixture
async def table(club):
    ann = Person(club, "Ann").open(purse=500, private=True)
    people = ann, Person(club, "Bea").join(ann.room), Person(club, "Cy", False).join(ann.room)
    ann.start()
    await finish(*people)
    return ann.room, *people


async def test_a_rematch_keeps_the_code_the_company_the_chat_and_a_score(club, table):
    room, *people = table
    code, first = room.terms.code, room.game
    room.say(people[1].visitor, "again!")
    await rematch(*people)
    assert (club.room_with_code(code), room.access.owner) == (room, "Ann")
    assert room.game.holdings() == dict.fromkeys(["Ann", "Bea", "Cy", "Boris"], 500)
    assert room.chat.heard_by(people[0].visitor)[-1].text == "again!"
    await finish(*people)
    games = first, room.game
    assert {row.name: row[2:] for row in room.score} == {
        name: (2, sum(name in g.leaders() for g in games), sum(g.net(name) for g in games))
        for name in first.purses
    }
    assert [game.number for game in club.house.past_games.of("key of Bea")] == [2, 1]
    with pytest.raises(Refusal, match="is open to you"):
        club.record_of("1", "a stranger's key")


async def test_most_of_the_table_need_only_wait_out_the_clock_and_a_few_cannot(table):
    room, _, bea, cy = table
    room.vote(bea.visitor)
    await settle()
    assert (room.deadline, room.voters()) == (None, ["Bea"])
    room.vote(cy.visitor)
    await until(lambda: room.deadline)
    room.vote(cy.visitor)
    await until(lambda: not room.deadline)
    room.vote(cy.visitor)
    run_out_the_clock(room)
    await until(lambda: room.number == 2)
    assert room.players == ["Ann", "Bea", "Cy"]


async def test_a_watcher_who_votes_plays_and_the_removed_stay_out(start_club, club, table):
    room, ann, bea, cy = table
    owner.remove(room, ann.visitor, "key of Bea")
    await rematch(Person(club, "Di", address="d").watch(room), ann, cy)
    club = start_club()
    room = club.room_with_code(room.terms.code)
    assert (room.host.people, room.access.owner, len(room.score)) == (
        ["Ann", "Cy", "Di"],
        "Ann",
        4,
    )
    with pytest.raises(Refusal, match="removed you"):
        Person(club, bea.name).join(room)


async def test_the_standings_outlast_a_restart(start_club, table):
    club = start_club()
    ann = Person(club, "Ann")
    ann.watch(club.room_of(ann.visitor))
    assert ann.room.game == table[0].game
    await rematch(ann)


async def test_a_finished_table_closes_when_its_last_player_leaves(club, table):
    room, *people = table
    for person in people:
        person.leave()
    await until(lambda: room.closed)
    assert not club.rooms


async def test_whoever_was_away_at_the_end_is_owed_the_result_once(club, monkeypatch):
    ann = Person(club, "Ann").open()
    room, bea = ann.room, Person(club, "Bea").join(ann.room)
    await play([ann.start(), bea], lambda: room.game.runs_done)
    bea.drop()
    room.people["Bea"].misses = 2
    await finish(ann)
    ann.leave()
    assert club.public_rooms(ann.visitor) == []
    monkeypatch.setattr(seats, "EXPECTED_BACK_FOR", 0)
    await until(lambda: room.closed)
    past = club.house.past_games
    owed = past.untold("key of Bea")
    assert (owed.number, bool(owed.winners), owed.net) == (1, True, room.game.net("Bea"))
    past.mark_told(1, "key of Bea")
    assert past.untold("key of Bea") is past.untold("key of Ann") is None
