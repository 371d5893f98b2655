"""What releases saved: schemas 1, 4 (version 1.0) and 7 (1.1). Never change the fixtures."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from hashlib import sha256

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
from tests.support.games import FIXTURES, play_until
from thirteen_tui.club.session import Session
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.history import history_lines
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.bans import Bans
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame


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
    host = Series.resume(profile, profile.history.unfinished()).host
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


def history_of(profile):
    return {
        line.number: (line.result, line.winner) for line in history_lines(profile, translator("en"))
    }


@pytest.mark.parametrize(
    "saved", sorted(FIXTURES.rglob("thirteen.db")), ids=lambda p: p.parent.name
)
def test_every_game_setting_and_member_of_every_release_is_kept(saved, data):
    data.mkdir()
    shutil.copy(saved, data)
    queries = (
        "SELECT game, number, line FROM events",
        "SELECT id, started, seed, sealed, winners, chips FROM games",
        "SELECT owner, name, value FROM settings",
        "SELECT key, name, runs, net FROM members",
    )
    with closing(sqlite3.connect(data / "thirteen.db")) as before:
        rows = [set(before.execute(sql)) for sql in queries]
    with closing(Database(data)) as database:
        assert all(old <= set(database.read(sql)) for old, sql in zip(rows, queries, strict=True))
        profile = Profile(database)
        assert all(profile.recording(number) for number in profile.history.numbers())
        assert all(line.started for line in history_lines(profile, translator("en")))


@saved_in("version-7/home")
def test_series_at_home_keep_their_scores_and_go_on(database):
    """2 had a hint; 4 was dealt two second games; 7 is between games; 8 is in mid-run."""
    assert digest_of_records(database) == "a01d3beb97289dc7"
    profile = Profile(database)
    assert history_of(profile) == {
        8: ("0:2 so far", ""),
        7: ("1:0 so far", ""),
        4: ("lost 0:2", "Gleb, 2:0"),
        2: ("lost 0:2, hints", "Gleb, 2:0"),
        1: ("place 2 of 3", "Gleb: 1,020"),
    }
    assert (profile.rungs_climbed(), profile.results.totals()[:2]) == (1, (8, 1))
    series = Series.resume(profile, profile.history.unfinished())
    assert (series.score, len(series.host.game.run)) == ((3, {"Boris": 2}, 2, None), 2)
    firsts = play_until(series.host).game.leaders()
    assert series.score[1:3] == (Counter(["Boris", "Boris", *firsts]), 3)
    series.close()
    profile.history.delete(7)
    profile.history.delete(8)
    assert profile.history.unfinished() is None


@saved_in("version-7/server")
async def test_a_shared_series_goes_on_with_the_wins_of_someone_renamed(club, thirteen, tmp_path):
    """The first four games went to sam, Bea, Max, and Max again as Nina."""
    nina, bea = member(club, "max"), member(club, "bea")
    (sam := arrive(club, "sam", key=False)).join("HJDD-VMCK")
    assert sam.room().score == (4, {"Nina": 2, "Bea": 1, "sam": 1}, 4, None)
    assert history_of(nina.profile) == {1: ("2:1 so far", "")}
    assert history_of(bea.profile) == {14: ("0:1 so far", ""), 1: ("1:2 so far", "")}
    await finish(nina, bea, sam)
    assert sam.room().score.won == Counter(["Nina", "Nina", "Bea", "sam", *game(sam).leaders()])
    assert verifies(thirteen, tmp_path, 5)


@saved_in("version-7/server")
async def test_a_series_that_was_reopened_belongs_to_its_first_winner(club, database):
    """Ed won one game and Di two. Then Cy removed Di, and won two more. Flo is at Play now."""
    assert digest_of_records(database) == "bfa4a254c7065250"
    assert [history_of(member(club, name).profile) for name in ("cy", "di", "ed")] == [
        {6: (result, "Di, 2:1")} for result in ("lost 0:2", "won 2:1", "lost 1:2")
    ]
    assert member(club, "flo").room().score == (0, {"Vera": 2}, 2, None)
