import io
import json
import re
import subprocess
import sys
import tomllib
from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest

from tests.support.games import record_of
from thirteen_tui.cli import main, simulate
from thirteen_tui.engine.odds import no_match


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --purse 0", "--purse: it must be at least 1"),
        ("play --purse 1e3", "not a whole number"),
        ("play --purse 99999999999", "purse must be from 1 to 1,000,000,000"),
        ("play --minimum -5", "--minimum: an amount cannot be negative"),
        ("play --least-bank 2000m", "to 1,000,000,000"),
        ("play --bots 5000", "from 2 to 1,000 seats, not 5,001"),
        ("play --bots 99999999999999", "from 2 to 1,000 seats"),
        ("play --bots 999 --name A --name B", "from 2 to 1,000 seats, not 1,001"),
        ("play --bots 0", "from 2 to 1,000 seats"),
        ("play --name Ann --name ANN", "differ by more than case"),
        ("play --name a\x1b[2Jb", "control code"),
        ("play --name " + "x" * 21, "too long"),
        ("play --ladder --bots 5", "sets the whole table"),
        ("play --pace warp", "invalid choice"),
        ("play", "needs a terminal"),
        ("", "needs a terminal"),
        ("simulate --players 1", "from 2 to 1,000 seats"),
        ("simulate --games 0", "at least 1"),
        ("simulate --record /nowhere/file", "No such file"),
        ("simulate --program=", "cannot be empty"),
        ("simulate --program='bot", "not closed"),
        ("simulate --players 2 --program a --program b --program c", "more programs than seats"),
        ("resume", "no unfinished game"),
        ("resume 7", "no game 7"),
        ("replay", "no game has been played"),
        ("replay /nowhere", "No such file"),
        ("export 99999999999999999999999", "at most"),
        ("export 1 --all", "not allowed with"),
        ("export --format jsonl --separator ;", "is for --format csv"),
        ("verify", "required: GAME|FILE"),
        ("simulate --record thirteen.db", "where games are saved"),
        ("export --output=", "cannot be empty"),
        ("verify no\x1b[2Jwhere", "'no\\x1b[2Jwhere': "),
        ("verify 7", "no game 7"),
        ("play --purse 1,5", "ambiguous"),
        ("play --cast master,wizard", "'wizard' is not a character"),
        ("play --cast ,", "not a character"),
        ("play --cast master,steady --bots 1", "cast"),
        ("play --name A\udcff", "not text"),
        ("simulate --seed \udcff", "not text"),
        ("serve --max-connections 9999999999", "at most"),
        ("--lang xx odds", "invalid choice"),
        ("odds --lang", "expected one argument"),
        ("odds --seen Kd,kD", "Kd is given twice"),
        ("odds --seen 10h,Th", "Th is given twice"),
        ("odds --seen 1d", "not a card"),
        ("odds --call 1", "not a rank"),
        ("serve --port 70000", "at most 65,535"),
        ("serve --authorized-keys /nowhere", "No such file"),
        ("dance\x1b[2J", "invalid choice"),
    ],
)
def test_a_bad_option_gets_one_clear_line(thirteen, arguments, cause):
    status, out, err = thirteen(*arguments.split())
    assert status != 0
    assert (out, err.count("\n"), "\x1b" in err) == ("", 1, False)
    assert cause in err
    assert "No games yet" in thirteen("history")[1]


def test_errors_follow_the_locale(thirteen, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert thirteen("resume")[2] == "thirteen: недоигранных партий нет\n"
    assert thirteen("resume", "--lang", "en")[2] == "thirteen: there is no unfinished game\n"


def test_help_imports_neither_textual_nor_asyncssh():
    command = [sys.executable, "-X", "importtime", "-m", "thirteen_tui", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "simulate" in done.stdout
    assert "thirteen_tui.cli" in done.stderr
    assert "textual" not in done.stderr
    assert "asyncssh" not in done.stderr


def test_odds_gives_a_fraction_and_a_percentage(thirteen):
    assert thirteen("odds")[1].endswith(" 9571721884148096/26816424180170625 = 35.6935%\n")


@pytest.mark.parametrize("seen", ["Kd Th", "kD,10H", " KD, th ", "K♦ 10♥"])
def test_odds_takes_cards_as_people_write_them(thirteen, seen):
    answer = json.loads(thirteen("odds", "--seen", seen, "--call", "10", "--json")[1])
    assert Fraction(answer["no_match"]) == no_match(["Kd", "Th"], "T")


def test_a_certainty_is_still_a_fraction(thirteen):
    out = thirteen("odds", "--seen", "Ac Ad Ah As", "--call", "a", "--json")[1]
    assert json.loads(out)["no_match"] == "1/1"


def test_the_same_seed_gives_the_same_record_and_it_verifies(thirteen, tmp_path):
    def record(name, *options):
        thirteen("simulate", "--games", 3, "--circuits", 1, "--record", tmp_path / name, *options)
        return (tmp_path / name).read_bytes()

    assert record("a", "--seed", 5) == record("b", "--seed", 5, "--lang", "ru")
    assert len({record("c", "--seed", 6), record("d"), record("e"), record("a", "--seed", 5)}) == 4
    assert "3 games" in thirteen("verify", tmp_path / "d")[1]


def test_simulate_reports_what_its_record_holds(thirteen, tmp_path):
    out = thirteen("simulate", "--games", 6, "--seed", 1, "--record", tmp_path / "r")[1]
    fresh, winners, turned, in_run = False, [], 0, False
    for line in map(json.loads, (tmp_path / "r").read_text().splitlines()):
        if line["event"] == "shuffle":
            turned = 0
        elif line["event"] == "flip":
            fresh = fresh if in_run else turned == 0
            turned, in_run = turned + 1, True
        elif line["event"] == "settle":
            in_run = False
            winners += [line["winner"]] * fresh
    assert f"({winners.count('punters')} of {len(winners)}); exact: 35.6935%" in out
    assert all(character in out for character in ("cautious", "steady", "chaser", "tactician"))


def test_a_series_ends_when_someone_has_won_enough(thirteen, tmp_path):
    options = "--wins", 2, "--circuits", 1, "--seed", 1, "--record", tmp_path / "r"
    out = thirteen("simulate", *options)[1]
    lines = map(json.loads, (tmp_path / "r").read_text().splitlines())
    ends = [line["purses"] for line in lines if line["event"] == "end"]
    *earlier, winner = [max(purses, key=purses.get) for purses in ends]
    assert (earlier.count(winner), len(set(earlier))) == (1, len(earlier))
    # One of one is from 20.7% to 100% by Wilson's interval.
    assert re.search(rf"^{winner} +100.0% \+/-79.3$", out, re.MULTILINE)


def test_a_long_simulation_shows_progress(thirteen, monkeypatch):
    monkeypatch.setattr(simulate, "monotonic", count().__next__)
    assert "Games played: 1 of 2" in thirteen("simulate", "--games", 2)[2]


def test_a_thousand_bots_play(thirteen, tmp_path):
    options = ("--players", 1000, "--purse", 10, "--circuits", 1, "--seed", 1)
    assert thirteen("simulate", *options, "--record", tmp_path / "r")[0] == 0
    assert thirteen("verify", tmp_path / "r")[0] == 0


def test_a_reader_that_stops_early_causes_no_traceback():
    command, pipe = [sys.executable, "-m", "thirteen_tui", "verify", "-"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as verify:
        verify.stdout.close()
        with verify.stdin:
            verify.stdin.write("\n".join(record_of()).encode())
        assert (verify.wait(), verify.stderr.read()) == (141, b"")


def test_the_version_is_the_packages(thirteen):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert thirteen("--version") == (0, f"thirteen {project['project']['version']}\n", "")


COMMANDS = "play resume daily history replay review export verify odds simulate serve admin".split()


@pytest.mark.parametrize("command", ["", *COMMANDS, "admin kick"])
def test_help_is_in_russian_wherever_the_option_stands(thirteen, command):
    status, out, _ = thirteen("--lang", "ru", *command.split(), "--help")
    assert (status, out) == thirteen(*command.split(), "--help", "--lang=RU")[:2]
    assert out.startswith("использование: thirteen")
    assert not re.search(r"\b(the|and|options|arguments|FILE|NAME)\b", out)


@pytest.mark.parametrize(
    "arguments",
    ["dance", "odds x", "odds --call", "odds --json=1", "play --p 1", "verify", "export 1 --all"],
)
def test_usage_errors_are_in_russian(thirteen, arguments):
    status, _, err = thirteen("--lang", "ru", *arguments.split())
    assert status == 2
    assert not re.search(r"argument|invalid|expected|option|required", err)


def test_the_manual_names_every_command_and_option(thirteen):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    listed = re.findall(r"^    (\w+) ", thirteen("--help")[1], re.MULTILINE)
    assert listed == COMMANDS
    for command in listed:
        assert f"`thirteen {command}" in manual
        options = re.findall(r"--[a-z][a-z-]+", thirteen(command, "--help")[1].split("\n\n")[0])
        assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize(
    ("call", "seen"), [("В", "Кб 10ч Тп"), ("валет", "кб,10Ч,Т♠️"), ("Jack", "Kd Th As")]
)
def test_odds_takes_the_letters_of_any_language(thirteen, call, seen):
    answer = json.loads(thirteen("odds", "--call", call, "--seen", seen, "--json")[1])
    assert (answer["call"], answer["seen"]) == ("J", ["Kd", "Th", "As"])


@pytest.mark.parametrize(
    ("options", "cast"),
    [
        ("--cast Cautious,steady,cautious", ["cautious", "steady", "cautious"]),
        ("--cast chaser", ["chaser"] * 2),
        ("--cast chaser,steady --players 3", ["chaser", "steady", "chaser"]),
    ],
)
def test_the_cast_seats_the_bots_in_order(thirteen, tmp_path, options, cast):
    thirteen("simulate", *options.split(), "--purse", "2k", "--record", tmp_path / "r")
    table = json.loads((tmp_path / "r").read_text("utf-8").splitlines()[0])
    assert ([table["bots"][name] for name in table["players"]], table["purse"]) == (cast, 2000)


def shell(command):
    command = command.replace("thirteen", f"{sys.executable} -m thirteen_tui")
    done = subprocess.run(command, shell=True, capture_output=True)
    return done.returncode, done.stdout.decode("latin-1"), done.stderr.decode("latin-1")


@pytest.mark.posix
@pytest.mark.parametrize(
    ("command", "status", "err"),
    [
        ("thirteen odds >&-", 1, "thirteen: standard output is closed\n"),
        ("thirteen --help >&-", 1, "thirteen: standard output is closed\n"),
        ("thirteen odds >/dev/full", 1, "thirteen: No space left on device\n"),
        ("thirteen verify - <&-", 1, "thirteen: the file is empty: it holds no game\n"),
        ("thirteen resume 2>&-", 1, ""),
        ("thirteen simulate 2>&- >/dev/null", 0, ""),
        ("thirteen play --plain <&- >/dev/null", 0, ""),
    ],
)
def test_streams_that_are_closed_or_full(command, status, err):
    assert shell(command) == (status, "", err)


@pytest.mark.posix
@pytest.mark.parametrize("command", ["odds", "--help", "simulate", "play --plain"])
def test_a_language_that_the_encoding_cannot_write_gives_way_to_english(monkeypatch, command):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, "latin-1"))
    assert main(["--lang", "ru", *command.split()]) == 0
    assert re.search(b" the |No match", written.getvalue())


@pytest.mark.parametrize("option", ["--purse", "--minimum", "--least-bank", "--circuits"])
def test_a_term_that_the_rules_refuse_has_status_1(thirteen, option):
    assert thirteen("simulate", option, "2000m")[0] == 1
