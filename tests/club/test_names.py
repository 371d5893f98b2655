"""Names, and being known again."""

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
    until,
    walks_in,
)
from thirteen_tui.club.session import Session
from thirteen_tui.errors import Refusal


async def test_nobody_takes_a_known_name_or_one_in_use(club):
    Session(club, "Ann", "her key").close()
    me = Session(club, "ANN", None).me()
    assert (me.name, me.wanted) == ("ANN 2", "ANN")
    assert Session(club, "ann", "another key").name == "ann 3"
    assert Session(club, "Someone else", "her key").name == "Ann"
    assert Session(club, "x" * 99, None).name == "x" * 20
    assert len({Session(club, "Ann", None).name for _ in range(120)}) == 120


@pytest.mark.parametrize(("name", "double"), [("Anna", "Аnna"), ("Nick", "Niϲk"), ("Bob", "Bסb")])
async def test_a_look_alike_gets_a_number(club, name, double):
    member = Session(club, name, "a key")
    assert Session(club, double, None).name.endswith(" 2")
    member.close()
    assert Session(club, double, "another key").name.endswith(" 3")


@pytest.mark.parametrize(
    "blank", ["\x1b\n", "\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0 \u200d"]
)
async def test_a_blank_name_is_replaced(club, blank):
    assert Session(club, blank, None).name == "Guest"


async def test_a_browser_is_given_a_name_and_keeps_it(start_club):
    me = Session(start_club(), "", "web:1").me()
    assert (me.name.isalpha(), me.wanted, me.kept_by) == (True, "", "browser")
    assert Session(start_club(), "", "web:1").name == me.name


async def test_a_guest_gets_the_same_seat_back_and_nobody_else_can(start_club, database):
    club = start_club()
    ann = opens(arrive(club, "Ann"), circuits=99)
    sam = joins(arrive(club, "sam", key=False), ann)
    await play([starts(ann), sam], lambda: game(sam).runs_done)
    secret, code, chips = sam.me().guest_pass, sam.room().code, game(sam).chips("sam")
    assert str(sam.parting()).endswith(f"guest@localhost join {secret}")
    assert not [
        file for file in database.path.parent.glob("*.db*") if secret.encode() in file.read_bytes()
    ]

    club = start_club()
    other = arrive(club, "sam", key=False)
    other.join(code)
    assert (other.name, other.room().role, other.me().may_be_returning) == ("sam 2", "asking", True)
    with pytest.raises(Refusal, match="no seat is kept"):
        other.join("BCDF-GHJK")
    with pytest.raises(Refusal, match="a pass is for a guest"):
        arrive(club, "Bea").join(secret)
    other.join(f" {secret.lower().replace('-', ' ')}")
    assert (other.name, other.room().seat_name, game(other).chips("sam")) == ("sam", "sam", chips)
    assert [each.name for each in other.room().people] == ["Ann", "sam"]
    assert other.profile.history.numbers() == [1]


async def test_a_pass_ends_the_connection_that_had_it(club):
    sam, reasons = walks_in(arrive(club, "sam", key=False)), []
    sam.dismiss = reasons.append
    back = arrive(club, "sam", key=False)
    back.join(sam.me().guest_pass)
    assert (back.name, len(reasons), sam.room()) == ("sam", 1, None)
    sam.close()
    assert back.room().present == 1


async def test_a_new_name_takes_the_seat_and_the_score_along(start_club):
    club = start_club()
    ann = opens(arrive(club, "ann"))
    arrive(club, "Bea")
    ann.rename("Ann")
    await until(lambda: ann.room().seat_name == "Ann" and len(game(ann).purses) == 4)
    with pytest.raises(Refusal, match="looks like"):
        ann.rename("Вea")
    await play([starts(ann)], lambda: game(ann).banker)
    ann.rename("Anya")
    assert (ann.room().seat_name, Session(club, "Ann", None).name) == ("Ann", "Ann 2")
    await finish(ann)
    first = game(ann)
    await next_game(ann)
    await finish(ann)
    wins = ("Ann" in first.leaders()) + ("Anya" in game(ann).leaders())
    assert (ann.room().score.won.get("Anya", 0), "Ann" in ann.room().score.won) == (wins, False)
    club = start_club()
    assert (arrive(club, "ann").name, Session(club, "Ann", None).name) == ("Anya", "Ann")


async def test_at_a_shutdown_every_guest_is_told_how_to_come_back(club):
    guests = [walks_in(arrive(club, name, key=False)) for name in ("sam", "tom")]
    club.halt()
    for guest in guests:
        guest.close()
        assert guest.me().guest_pass in str(guest.parting())
