import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter

from tests.support.games import play_until, saved_host
from thirteen_tui.engine.game import Phase


def sheet_of(thirteen):
    status, out, _ = thirteen("export", "--format", "csv")
    assert (status, out[0]) == (0, "\ufeff")
    return list(csv.DictReader(io.StringIO(out[1:], newline="")))


def test_an_exported_game_verifies(thirteen, database, tmp_path):
    play_until(saved_host(database))
    (tmp_path / "game").write_text(thirteen("export", 1)[1], encoding="utf-8")
    assert "unfinished" not in thirteen("verify", tmp_path / "game")[1]
    assert thirteen("verify", tmp_path / "game")[0] == 0


def test_the_record_of_an_unfinished_game_holds_neither_the_deck_nor_the_seed(thirteen, database):
    host = play_until(saved_host(database, seed="secret"), lambda game: game.phase is Phase.FLIP)
    out = thirteen("export")[1]
    assert json.loads(out.splitlines()[0])["seeded"] is True
    assert host.journal.saved.sealed().salt not in out
    assert "reveal" not in out
    assert "secret" not in out


def test_the_sheet_adds_up_to_each_players_result(thirteen, database):
    game = play_until(saved_host(database)).game
    net = Counter()
    for row in sheet_of(thirteen):
        net[row["from"]] -= int(row["amount"])
        net[row["to"]] += int(row["amount"])
    assert net == {player: game.net(player) for player in game.purses}


def test_names_stay_text_in_a_spreadsheet(thirteen, database):
    risky = ["=1+1", "+7", "-2", "@SUM(A1)", "007", "TRUE", "May 2"]
    plain = ["Анна", 'O"Neil, Jr', "Vera 2"]
    play_until(saved_host(database, people=[*risky, *plain], bots=0), lambda game: game.runs_done)
    assert {row["from"] for row in sheet_of(thirteen)} == {*("'" + name for name in risky), *plain}


def test_the_record_is_utf8_whatever_the_locale(database):
    saved_host(database, people=["Анна"])
    command = [sys.executable, "-m", "thirteen_tui", "export"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Анна".encode() in out
