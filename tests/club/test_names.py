"""Names, and being known again."""

import pytest

from tests.support.apps import until
from tests.support.clubs import Person, finish, play, rematch
from thirteen_tui.club.names import are_alike
from thirteen_tui.errors import Refusal


async def test_nobody_takes_a_known_name_or_one_in_use(club):
    club.release(club.admit("Ann", "her key"))
    assert club.admit("ANN", None).name == "ANN 2"
    assert club.admit("ann", "another key").name == "ann 3"
    assert club.admit("Someone else", "her key").name == "Ann"
    assert club.admit("x" * 99, None).name == "x" * 20
    assert len({club.admit("Ann", None).name for _ in range(120)}) == 120


@pytest.mark.parametrize(
    ("name", "double"),
    [
        *(("Anna", "Аnna"), ("Anna", "Anna\u2800"), ("Anna", "An\u200dna"), ("Anna", "Αnnа")),
        *(("Anna", "Anna\ufe0f"), ("Anna", "𝐀nna"), ("Anna", "аnna"), ("ANNA", "Аnna")),
        *(("Ian", "lan"), ("Bob", "Вob"), ("Вера", "Bepa"), ("Tom", "Torn"), ("TOM", "T0M")),
    ],
)
async def test_a_look_alike_gets_a_number(club, name, double):
    member = club.admit(name, "a key")
    assert club.admit(double, None).name.endswith(" 2")
    club.release(member)
    assert club.admit(double, "another key").name.endswith(" 3")


@pytest.mark.parametrize(
    "pair", ["Anna Анна", "Rene René", "Ann Anna", "सीता सता", "李 林", "Лёва Лева"]
)
def test_names_that_a_reader_tells_apart_are_different(pair):
    assert not are_alike(*pair.split())


@pytest.mark.parametrize(
    "blank", ["\x1b\n", "\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0 \u200d"]
)
async def test_a_blank_name_is_replaced(club, blank):
    assert club.admit(blank, None).name == "Guest"


async def test_a_browser_is_given_a_name_and_keeps_it(start_club):
    visitor = start_club().admit("", "web:1")
    assert visitor.name.isalpha()
    assert not visitor.wanted
    assert start_club().admit("", "web:1").name == visitor.name


async def test_a_broke_guest_gets_the_same_seat_back_and_nobody_else_can(start_club, database):
    club = start_club()
    ann = Person(club, "Ann").open(purse=30, circuits=99)
    room, sam = ann.room, Person(club, "sam", key=False).join(ann.room)
    await play(
        [ann.start(), sam],
        lambda: room.game.purses.get("sam") == 0 and room.game.banker != "sam",
        lambda question: question.most if question.player == "sam" else question.least,
    )
    secret = sam.visitor.guest_pass
    assert secret not in "".join(database._connection.iterdump())

    club = start_club()
    (room,) = club.rooms.values()
    other = Person(club, "sam", key=False).join(room)
    assert (other.name, "sam 2" in room.people) == ("sam 2", False)
    assert club.reception.may_be_returning(other.visitor)
    with pytest.raises(Refusal, match="no seat is kept"):
        club.find(other.visitor, "BCDF-GHJK")
    back = Person(club, "whoever", key=False)
    assert club.find(back.visitor, f" {secret.lower().replace('-', ' ')}") is room
    assert (back.name, room.game.chips("sam"), "sam" in room.players) == ("sam", 0, True)


async def test_a_pass_ends_the_connection_that_had_it(club):
    sam, told = Person(club, "sam", key=False).play_now(), []
    sam.visitor.dismiss = told.append
    back = Person(club, "sam", key=False)
    assert club.find(back.visitor, sam.visitor.guest_pass) is sam.room
    assert (back.name, len(told)) == ("sam", 1)


async def test_a_name_changes_between_games_and_takes_its_seat_and_score_along(start_club):
    club = start_club()
    ann, rename = Person(club, "ann").open(), club.reception.rename
    room, _ = ann.room, Person(club, "Bea")
    rename(ann.visitor, "Ann")
    await until(lambda: room.host.people == ["Ann"] and len(room.game.purses) == 4)
    with pytest.raises(Refusal, match="looks like"):
        rename(ann.visitor, "Вea")
    ann.start()
    with pytest.raises(Refusal, match="during a game"):
        rename(ann.visitor, "Anya")
    await finish(ann)
    rename(ann.visitor, "Anya")
    await rematch(ann)
    await finish(ann)
    assert [(row.name, row.games) for row in room.score if not row.bot] == [("Anya", 2)]
    club = start_club()
    assert (Person(club, "ann").name, club.admit("Ann", None).name) == ("Anya", "Ann")
