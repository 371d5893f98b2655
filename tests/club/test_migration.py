"""Data as releases saved it: schema 1, and schema 4 by version 1.0. Never change the fixtures."""

import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.clubs import (
    arrive,
    finish,
    game,
    joins,
    next_game,
    play,
    returns,
    verifies,
    walks_in,
)
from tests.support.games import play_until
from thirteen_tui.club.session import Session
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.bans import Bans
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame

FIXTURES = Path(__file__).parents[1] / "fixtures"


def saved_in(folder):
    return pytest.mark.parametrize("database", [folder], indirect=True)


@pytest.fixture
def database(data, request):
    shutil.copytree(FIXTURES / request.param, data)
    database = Database(data)
    yield database
    assert database.read("PRAGMA foreign_key_check") == []
    database.close()


def member(club, name):
    return returns(arrive(club, "someone", f"SHA256:{name}"))


def digest_of_records(database):
    """The tests hold what the release's own code gave for this."""
    numbers = History(database).numbers()
    lines = [line for number in numbers for line in SavedGame(database, number).lines()]
    return sha256("\n".join(lines).encode()).hexdigest()[:16]


@saved_in("version-1/server")
async def test_a_member_finds_her_table_and_her_winnings(club, thirteen, tmp_path):
    ann = member(club, "ann")
    assert (ann.name, ann.room().owner, game(ann).net("Ann")) == ("Ann", "Ann", 40)
    assert (ann.room().code, ann.turn().pace) == ("BCDFGH", "normal")
    assert arrive(club, "Zed").lobby().rooms == ()
    assert ann.leaderboard() == [("Ann", None, 0, 2, 40)]
    await finish(ann)
    assert verifies(thirteen, tmp_path, 1)


@saved_in("version-1-open-tables")
async def test_tables_of_every_kind_go_on(club, thirteen, tmp_path):
    """1 is over; 2 is in mid-run, with a guest, and Cy has left; 3 is endless; 4 is waiting."""
    people = [member(club, key) for key in "anna bea cy di double blank".split()]
    anna, bea, cy, di, double, blank = people
    assert [each.name for each in people] == ["Anna", "Bea", "Cy", "Di", "Аnna", "\u3164"]
    assert [Session(club, name, None).name for name in ("Вea", "sam")] == ["Вea 2", "sam 2"]
    assert (bea.profile.history.numbers(), bea.missed_game(), bea.notices()) == ([1, 2], None, [])
    assert {listing.number for listing in cy.lobby().rooms} == {3, 4}
    assert len({each.room().code for each in (anna, di, double)}) == 3

    assert joins(cy, anna).room().role == "asking"
    await finish(anna, bea)
    assert "sam" in game(anna).purses
    await next_game(anna, bea)
    await play([double, blank], lambda: game(double).runs_done > 3)
    di.start()
    await finish(di)
    assert all(verifies(thirteen, tmp_path, number) for number in range(1, 6))


@saved_in("version-4/home")
def test_a_home_opens_whole(database):
    assert digest_of_records(database) == "be150918997e9dfc"
    profile = Profile(database)
    settings = {"name": "Анна", "language": "ru", "pace": "fast"}
    assert settings.items() <= profile.preferences.load().items()
    assert profile.results.hinted() == {1}
    assert list(map(profile.results.place, (1, 2, 3))) == [(2, 3), (2, 3), None]
    assert profile.streaks.score()[:4] == (5, 4, 1, 3)
    host = profile.resume(profile.history.unfinished()).host
    assert (host.game.phase, len(host.game.run), host.game.chips("Анна")) == (Phase.FLIP, 2, 980)
    assert play_until(host).game.deck.revealed


@saved_in("version-4/server")
async def test_a_servers_members_ratings_bans_and_records_are_whole(club, database):
    assert digest_of_records(database) == "458591bcf976273c"
    ann = member(club, "ann")
    assert (ann.name, ann.profile.preferences.load()) == ("Ann", {"language": "ru"})
    assert ann.leaderboard() == [
        ("Cy", 1377, 8, 69, 60),
        ("Ann", 1108, 8, 69, -70),
        ("Bea", 848, 8, 69, 20),
        ("Rude", None, 0, 1, -10),
    ]
    assert sum(ann.profile.shared_result(number).net for number in range(1, 9)) == -70
    assert ann.profile.results.hinted() == set()
    assert Profile(database).results.hinted() == {10}
    bans = Bans(database)
    assert bans.keeps_out("SHA256:rude", "")
    assert bans.keeps_out(None, "198.51.100.7")


@saved_in("version-4/server")
async def test_an_evening_goes_on_from_the_middle_of_a_run(club, thirteen, tmp_path):
    """After eight games, with a guest, a lock, and someone removed from the ninth."""
    ann, bea, cy = (member(club, name) for name in ("ann", "bea", "cy"))
    (sam := arrive(club, "sam", key=False)).join("NHVQ-NPFR")
    view = sam.room()
    assert (view.code, view.owner, view.locked, view.removed) == ("FNMGHM", "Ann", True, {"Rude"})
    assert view.score == (0, {"Cy": 4, "Bea": 3, "Ann": 3}, 8, None)
    assert (len(game(sam).run), game(sam).chips("Cy")) == (2, 1010)
    with pytest.raises(Refusal, match="removed you"):
        joins(member(club, "rude"), ann)
    await finish(ann, bea, cy, sam)
    assert list(game(ann).purses) == ["Ann", "Bea", "Cy", "sam"]
    assert [row.games for row in ann.leaderboard()][:3] == [9, 9, 9]
    assert verifies(thirteen, tmp_path, 9)


@saved_in("version-4/server")
async def test_an_endless_walk_in_table_goes_on_as_it_was(club, thirteen, tmp_path):
    di = member(club, "di")
    assert (di.room().walk_in, game(di).table.circuits, game(di).chips("Di")) == (True, 0, 990)
    assert walks_in(arrive(club, "Yan")).room().number == 14
    zed = joins(arrive(club, "Zed"), di)
    await play([di, zed], lambda: "Zed" in game(di).purses and game(di).runs_done > 20)
    assert (di.room().number, len(game(di).bots)) == (10, 2)
    assert verifies(thirteen, tmp_path, 10)


@saved_in("version-4/server")
async def test_tables_that_were_waiting_or_over_or_had_one_key_in_two_seats_go_on(club):
    ed, hal, flo, gus = (member(club, name) for name in ("ed", "hal", "flo", "gus"))
    assert (ed.room().stage, hal.room().stage, hal.missed_game()) == ("waiting", "over", 13)
    await next_game(hal)
    assert ([each.name for each in flo.room().people], gus.room().seat_name) == (
        ["Flo", "Gustav"],
        "Gustav",
    )
    await finish(flo, gus)
    await next_game(flo, gus)
    assert list(game(flo).purses) == ["Flo", "Gustav", "Boris"]
