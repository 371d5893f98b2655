import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from tests.support.games import FIXTURES, next_move, play_until, saved_host
from tests.support.window import THIRTEEN, Window
from thirteen_tui.engine.events import Away, Flip, Settle
from thirteen_tui.engine.game import Phase
from thirteen_tui.play.host import Host
from thirteen_tui.store.database import Database, StoreError
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.preferences import Preferences

# Plays on for ever, and prints how long the game is after each step has been saved.
PLAYER = """
from tests.support.games import next_move
from thirteen_tui.play.host import Host
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.store.history import History
host = Host.of(History(Database(data_folder())).reopen(1))
while next_move(host):
    print(host.game.length, flush=True)
"""


def reopened(database, number=1):
    return Host.of(History(database).reopen(number))


def test_a_game_resumes_at_every_step_with_the_same_question_and_deck(database):
    host = saved_host(database, seed=None)
    while next_move(host):
        twin = reopened(database)
        assert twin.game == host.game
        assert list(twin.ledger.entries)[-1].what == list(host.ledger.entries)[-1].what
        if host.game.phase is Phase.FLIP:
            assert twin._dealer.flip(twin.game) == host._dealer.flip(host.game)


def test_a_long_game_resumes_from_a_checkpoint_just_as_from_its_first_event(database):
    host = saved_host(database, people=["Ann", "Bea", "Cy"], bots=0, purse=10**6, circuits=0)
    next_move(host)
    host.play(Away("Cy"))
    play_until(host, lambda game: game.length > 31_000)
    database.write("DELETE FROM events WHERE number BETWEEN 1 AND 4000")  # These are not read.
    twin = reopened(database)
    assert twin.game == host.game
    for part in ("entries", "fortunes", "stride"):
        assert getattr(twin.ledger, part) == getattr(host.ledger, part)


def test_killing_a_player_at_random_moments_loses_nothing_and_changes_no_card(database):
    terms = {"people": ["Ann", "Bea"], "bots": 0, "purse": 10**6, "circuits": 0}
    saved_host(database, **terms).journal.close()
    chance = Random(13)
    for _ in range(5):
        with subprocess.Popen([sys.executable, "-c", PLAYER], stdout=subprocess.PIPE) as player:
            for _ in range(chance.randint(1, 150)):
                shown = int(player.stdout.readline())
            player.kill()
        host = reopened(database)
        host.journal.close()
        assert host.game.length >= shown
    undisturbed = saved_host(database, **terms)
    play_until(undisturbed, lambda game: game.length == host.game.length)
    assert list(SavedGame(database, 1).lines()) == list(SavedGame(database, 2).lines())


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_a_runs_result_is_on_the_disk_before_it_is_told_and_no_other_card_waits(tmp_path):
    trace = "strace", "-y", "-s", "500", "-e", "write,fsync,fdatasync", "-o", tmp_path / "calls"
    game = "play", "--plain", "--circuits", "1", "--seed", "3"
    subprocess.run([*trace, *THIRTEEN, *game], input=b"\n" * 99, capture_output=True)
    signs = {"sync": r"sync\(.*-wal>", "card": " and turns the | comes the ", "end": "Final stand"}
    calls = (tmp_path / "calls").read_text().splitlines()
    seen = " ".join(name for call in calls for name in signs if re.search(signs[name], call))
    with closing(Database(tmp_path / "data")) as database:
        due = []
        for step in SavedGame(database, 1).steps():
            if isinstance(step.event, Flip):
                due.append("card")
            elif isinstance(step.event, Settle):
                due.insert(-1, "sync")
    assert due.count("sync") >= 4
    assert " ".join([*due, "sync", "end"]) in seen


def test_moving_only_the_database_aside_after_a_crash_starts_afresh_and_loses_nothing(
    data, thirteen, tmp_path
):
    with closing(Database(data)) as database:
        saved_host(database, people=["Ann", "Bea"], bots=0, purse=10**6, circuits=0)
    with subprocess.Popen([sys.executable, "-c", PLAYER], stdout=subprocess.PIPE) as player:
        shown = [int(player.stdout.readline()) for _ in range(50)][-1]
        player.kill()
    (data / "thirteen.db").rename(tmp_path / "thirteen.db")
    assert thirteen("history") == (0, "No games yet. Yours will be kept here.\n", "")

    (kept,) = data.glob("thirteen.db-wal.*")
    kept.rename(tmp_path / "thirteen.db-wal")
    with closing(Database(tmp_path)) as old:
        assert reopened(old).game.length >= shown


def test_a_live_game_is_not_played_twice_and_is_free_once_its_process_dies(thirteen):
    with Window("play", "--seed", 3, "--pace", "instant") as first:
        first.expect("Your stake")
        first.send("40 \r")
        first.expect("run 2")
        first.expect("Your stake")
        assert thirteen("resume") == (1, "", "thirteen: game 1 is being played in another window\n")
        with Window("play", "--seed", 3) as second:
            second.expect("Your stake")
        first.process.kill()
        first.process.wait()
        with Window("resume", 1) as resumed:
            resumed.until(lambda: "run 2" in resumed.text and "Your stake" in resumed.text)


def test_copies_that_start_together_on_new_data_all_work():
    command = [sys.executable, "-m", "thirteen_tui", "history"]
    copies = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [copy.wait() for copy in copies] == [0] * 4


def test_history_lists_players_date_and_result_and_deleting_takes_one_game(thirteen, database):
    game = play_until(saved_host(database, people=["Robert'); DROP--"])).game
    saved_host(database)
    history = History(database)
    newer, older = thirteen("history")[1].splitlines()
    assert newer == f"2  {history.summaries()[0].date}  Ann, Boris, Gleb, Vera  (unfinished)"
    assert "Robert'); DROP--" in older
    assert older.endswith(
        f"({game.leaders()[0]}: {max(game.purses.values()):,}; your place: 2 of 4)"
    )

    history.delete(2)
    assert database.read("SELECT DISTINCT game FROM events") == [(1,)]
    assert saved_host(database).journal.number == 3


def newer_version(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def altered_event(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM events WHERE game = 1 AND number = 3")


def cut_to(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def overwritten(path):
    path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff"))


def spoiled(data, spoil):
    with closing(Database(data)) as database:
        play_until(saved_host(database), lambda game: game.runs_done == 2)
    spoil(database.path)
    return database.path


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer_version, "newer version"),
        (foreign, "damaged"),
        (altered_event, "damaged"),
        (lambda path: path.write_bytes(b"not a database!\n" * 512), "damaged"),
        (cut_to(0), "damaged"),
        (cut_to(1), "damaged"),
        (cut_to(8192), "damaged"),
        (cut_to(-100), "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(data, thirteen, spoil, cause):
    path = spoiled(data, spoil)
    before = path.read_bytes()
    for command in ("export 1", "export 1 --format csv", "resume 1 --plain"):
        status, _, err = thirteen(*command.split())
        assert (status, err.count("\n"), err.count(str(path))) == (1, 1, 1)
        assert cause in err
        assert path.read_bytes() == before


def test_damage_is_named_in_a_terminal_too(data):
    path = spoiled(data, altered_event)
    with Window("resume", 1, size=(250, 24)) as window:
        assert window.exit_status() == 1
    assert window.text.count("is damaged") == window.text.count(str(path)) == 1


def test_a_migration_that_fails_halfway_changes_nothing(data, thirteen):
    shutil.copytree(FIXTURES / "version-1", data)
    with closing(sqlite3.connect(data / "thirteen.db")) as outside:
        outside.execute("CREATE TABLE endgames (in_the_way)")  # The last that the next one makes.
        before = list(outside.iterdump())
        assert thirteen("history")[0] == 1
        assert list(outside.iterdump()) == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_by_default_the_data_is_in_a_private_file_in_the_home(thirteen, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("THIRTEEN_DATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert thirteen("history")[0] == 0
    assert (tmp_path / ".local/share/thirteen/thirteen.db").stat().st_mode & 0o777 == 0o600


def test_a_full_disk_refuses_the_move_and_the_game_goes_on_once_there_is_room(database):
    host = saved_host(database, circuits=3)
    database.read(f"PRAGMA max_page_count = {database.read('PRAGMA page_count')[0][0]}")
    with pytest.raises(StoreError, match="the disk is full"):
        play_until(host)
    assert reopened(database).game == host.game
    database.read("PRAGMA max_page_count = 100000")
    assert play_until(host).game == reopened(database).game


@pytest.mark.parametrize("most_bytes", [1024, 40_000])
def test_a_limit_on_file_size_is_named_and_spoils_nothing(data, thirteen, most_bytes):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-m", "thirteen_tui", "history"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"{data / 'thirteen.db'}: the limit on a file's size" in done.stderr
    assert thirteen("history")[0] == 0


@pytest.mark.posix
def test_a_read_only_folder_is_named(data, database):
    data.chmod(0o500)
    for path in data.iterdir():
        path.chmod(0o400)
    # Root may write anywhere, unless it gives that power up.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*powerless, sys.executable, "-m", "thirteen_tui", "play"]
    done = subprocess.run(command, capture_output=True, text=True)
    data.chmod(0o700)
    assert (
        done.stderr == f"thirteen: cannot save to {database.path}: it or its folder is read-only\n"
    )


def test_a_copy_is_whole_and_private_and_replaces_nothing(database, tmp_path):
    game = play_until(saved_host(database), lambda game: game.runs_done == 2).game
    copy = tmp_path / "elsewhere" / "thirteen.db"
    copy.parent.mkdir()
    database.copy_to(copy)
    assert list(copy.parent.iterdir()) == [copy]
    assert sys.platform == "win32" or copy.stat().st_mode & 0o777 == 0o600
    with pytest.raises(StoreError, match="elsewhere"):
        database.copy_to(copy)
    with closing(Database(copy.parent)) as restored:
        assert reopened(restored).game == game


def test_version_1_opens_whole(data, thirteen):
    """Never change this fixture: it stands for what people have saved."""
    shutil.copytree(FIXTURES / "version-1", data)
    exported = thirteen("export", 1)[1] + thirteen("export", 2)[1]
    assert exported == (data / "games.jsonl").read_text(encoding="utf-8")
    with closing(Database(data)) as database:
        assert Preferences(database).load() == {
            "name": "Анна",
            "language": "ru",
            "pace": "fast",
            "look": "light",
            "rungs climbed": "1",
        }
        assert [game.chips is None for game in History(database).summaries()] == [True, False]
        host = reopened(database, 2)
        assert (host.game.phase, len(host.game.run)) == (Phase.FLIP, 2)
        assert play_until(host).game.deck.revealed
