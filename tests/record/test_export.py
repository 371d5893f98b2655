import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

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


def test_output_writes_what_would_be_printed_and_the_name_chooses_csv(thirteen, database, tmp_path):
    play_until(saved_host(database, people=["Анна"]))
    for name, format_ in (("game.jsonl", "jsonl"), ("game.CSV", "csv")):
        assert thirteen("export", "--output", tmp_path / name) == (0, "", "")
        assert (tmp_path / name).read_bytes().decode() == thirteen("export", "--format", format_)[1]


def test_a_refused_export_replaces_no_file(thirteen, database, tmp_path):
    play_until(saved_host(database), lambda game: game.runs_done)
    assert "where games are saved" in thirteen("export", "--output", database.path)[2]
    database.write("DELETE FROM events WHERE number = 3")
    (path := tmp_path / "kept").write_bytes(b"kept")
    assert [thirteen("export", number, "--output", path)[0] for number in (1, 2)] == [1, 1]
    assert path.read_bytes() == b"kept"


def test_all_gives_every_game_and_names_a_damaged_one(thirteen, database):
    for seed in "123":
        play_until(saved_host(database, seed), lambda game: game.runs_done)
    one, two, three = (thirteen("export", number)[1] for number in (1, 2, 3))
    assert thirteen("export", "--all") == (0, one + two + three, "")
    database.write("DELETE FROM events WHERE game = 2 AND number = 3")
    status, out, err = thirteen("export", "--all")
    assert (status, out) == (1, one + three)
    assert err.startswith("thirteen: game 2 is damaged")
    rows = csv.DictReader(io.StringIO(thirteen("export", "--all", "--format", "csv")[1]))
    assert {row["game"] for row in rows} == {"1", "3"}


@pytest.mark.parametrize(("option", "separator"), [(";", ";"), ("tab", "\t")])
def test_the_separator_can_be_chosen(thirteen, database, option, separator):
    play_until(saved_host(database, people=["A;B,C"]), lambda game: game.runs_done)
    out = thirteen("export", "--separator", option)[1]
    assert list(csv.DictReader(io.StringIO(out[1:]), delimiter=separator)) == sheet_of(thirteen)
