"""A server's data as version 1 saved it. Never change the fixtures."""

import shutil
from pathlib import Path

import pytest

from tests.support.clubs import Person, finish, play, rematch
from thirteen_tui.store.database import Database

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def database(data, request):
    shutil.copytree(FIXTURES / request.param, data)
    database = Database(data)
    yield database
    database.close()


def verifies(thirteen, folder, number):
    record = folder / "record.jsonl"
    record.write_text(thirteen("export", number)[1], encoding="utf-8")
    return thirteen("verify", record)[0] == 0


@pytest.mark.parametrize("database", ["version-1/server"], indirect=True)
async def test_a_member_finds_her_table_and_her_winnings(club, thirteen, tmp_path):
    ann = Person(club, "someone", "SHA256:ann")
    room = ann.watch(club.room_of(ann.visitor)).room
    assert (ann.name, room.access.owner, room.game.net("Ann")) == ("Ann", "Ann", 40)
    assert room.terms[:5] == ("BCDFGH", "normal", 4, False, True)
    assert club.house.ratings.leaderboard(9) == [("Ann", None, 0, 2, 40)]
    room.terms = room.terms._replace(pace="instant")
    await finish(ann)
    assert verifies(thirteen, tmp_path, 1)


@pytest.mark.parametrize("database", ["version-1-open-tables"], indirect=True)
async def test_tables_of_every_kind_go_on(club, database, thirteen, tmp_path):
    """1 is over; 2 is in mid-run, with a guest, and Cy has left; 3 is endless; 4 is waiting."""
    assert database.read("PRAGMA foreign_key_check") == []
    people = [Person(club, "x", f"SHA256:{key}") for key in "anna bea cy di double blank".split()]
    anna, bea, cy, di, double, blank = people
    assert [person.name for person in people] == ["Anna", "Bea", "Cy", "Di", "Аnna", "\u3164"]
    assert club.admit("Вea", None).name == "Вea 2"
    assert [game.number for game in club.house.past_games.of("SHA256:bea")] == [1]
    assert club.house.past_games.untold("SHA256:bea") is None
    assert [room.number for room in club.public_rooms(cy.visitor)] == [3, 4]
    assert len({room.terms.code for room in club.rooms.values() if room.terms.code}) == 3
    for person in (anna, bea, di, double, blank):
        person.watch(club.room_of(person.visitor))

    assert cy.join(anna.room).name not in anna.room.players
    await finish(anna, bea)
    assert "sam" in anna.room.game.purses
    await rematch(anna, bea)
    await play([double, blank], lambda: double.room.game.runs_done > 3)
    await finish(di.start())
    assert all(verifies(thirteen, tmp_path, number) for number in range(1, 6))
