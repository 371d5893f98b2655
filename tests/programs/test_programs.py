import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.signals import ctrl_c_after

MANUAL = (Path(__file__).parents[2] / "docs/bots.md").read_text("utf-8")
EXAMPLE = re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1]
FRAME = """
import json, os, subprocess, sys, time
def say(answer): print(json.dumps(answer), flush=True)
def legal(): say({"id": ask["id"], "amount": ask["least"]})
%s
games = 0
for line in sys.stdin:
    ask = json.loads(line)
    games += ask["event"] == "end"
    print(line, end="", file=heard, flush=True)
    if ask["event"] == "ask":
        %s
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(source, name="my bot.py"):
    Path(name).write_text(source, "utf-8")
    return "--program", shlex.join([sys.executable, "-S", name])


def answering(answer, first=""):
    """A program that runs `first`, and then `answer` for each question. It notes all it hears."""
    return program(FRAME % (f"heard = open('heard', 'w')\n{first}", answer))


def lines_of(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def test_the_manuals_example_plays_and_its_decisions_are_reviewed(thirteen):
    options = "--circuits", 1, "--players", 3, "--seed", 1, "--record", "game"
    status, _, err = thirteen("simulate", *program(EXAMPLE), *options)
    assert (status, err) == (0, "")
    assert thirteen("verify", "game")[1].startswith("OK")
    assert "Program 1 stakes" in thirteen("replay", "game", "--plain")[1]
    made = [
        number
        for number, line in enumerate(lines_of("game"), 1)
        if line["event"] in ("stake", "bank") and line["player"] == "Program 1"
    ]
    reviewed = json.loads(thirteen("review", "game", "--json")[1])["decisions"]
    assert [decision["line"] for decision in reviewed] == made != []


def test_programs_and_bots_put_up_the_least_bank_or_else_their_whole_purse(thirteen):
    options = "--least-bank", 990, "--games", 5, "--seed", 1, "--record", "game"
    thirteen("simulate", *answering("legal()"), *options)
    asks = [line for line in lines_of("heard") if line.get("kind") == "capital"]
    assert [ask["least"] for ask in asks] == [min(990, ask["most"]) for ask in asks]
    assert {ask["least"] == 990 for ask in asks} == {True, False}
    assert lines_of("game")[0]["least_bank"] == 990
    assert thirteen("verify", "game")[1].startswith("OK")


def test_a_program_hears_the_record_as_it_happens_and_is_asked_in_its_turn(thirteen):
    thirteen("simulate", *answering("legal()"), "--games", 2, "--seed", 1, "--record", "game")
    hello, *heard = lines_of("heard")
    assert hello == {"event": "hello", "protocol": 1, "you": "Program 1"}
    told = [line for line in Path("heard").read_text().splitlines()[1:] if '"ask"' not in line]
    assert told == Path("game").read_text().splitlines()
    asks = [(line, heard[at + 1]) for at, line in enumerate(heard) if line["event"] == "ask"]
    assert [ask["id"] for ask, _ in asks] == list(range(1, len(asks) + 1))
    assert {ask["kind"] for ask, _ in asks} == {"stake", "capital", "cut"}
    for ask, move in asks:
        amount = {"stake": "amount", "capital": "capital", "cut": "at"}[ask["kind"]]
        assert (move["player"], move[amount]) == ("Program 1", ask["least"])
        assert sum(ask["chips"].values()) == 4000
    assert (asks[0][0]["banks_left"], asks[-1][0]["banks_left"]) == (12, 1)


def test_two_programs_meet_and_the_summary_agrees_with_the_record(thirteen):
    both = *program(EXAMPLE, "example.py"), *answering("legal()")
    options = "--players", 2, "--circuits", 1, "--games", 20, "--seed", 1, "--purse", 20
    seats = json.loads(thirteen("simulate", *both, *options, "--json", "--record", "r")[1])["seats"]
    out, seen = thirteen("simulate", *both, *options)[1], Counter()
    for line in lines_of("r"):
        if line["event"] == "table":
            first = None
        elif line["event"] == "bank":
            first = first or line["player"]
        elif line["event"] == "end":
            for name, chips in line["purses"].items():
                outcome = "ties" if chips == 20 else "wins" if chips > 20 else "losses"
                seen[name, 1 if name == first else 2, outcome] += 1
    assert {outcome for *_, outcome in seen} == {"wins", "ties", "losses"}
    assert [seat["name"] for seat in seats] == ["Program 1", "Program 2"]
    for seat in seats:
        name, row = seat["name"], rf"{seat['name']} +20"
        for outcome in ("wins", "ties", "losses"):
            by_place = [each[outcome] for each in seat["by_banking_order"]]
            assert by_place == [seen[name, 1, outcome], seen[name, 2, outcome]]
            assert seat[outcome] == sum(by_place)
            row += rf" +{seat[outcome] * 5}\.0% \+/- *[0-9.]+"
        assert re.search(row, out)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("say({'id': 7, 'amount': ask['least']})", 'the "id" must be 1'),
        ("say({'id': 1})", 'the field "amount" is missing'),
        ("say({'id': 1, 'amount': True})", "a whole number is needed"),
        ("say({'id': 1, 'amount': 30.5})", "a whole number is needed"),
        ("say({'id': 1, 'amount': ask['most'] + 1})", "must be from"),
    ],
    ids=range(5),
)
def test_a_wrong_answer_is_refused_and_asked_for_again(thirteen, answer, why):
    wrong_once = answering(f"{answer} if once and once.pop() else legal()", "once = [True]")
    assert thirteen("simulate", *wrong_once, "--circuits", 1)[0] == 0
    ask, refused, again = [e for e in lines_of("heard") if e["event"] in ("ask", "refused")][:3]
    assert why in refused["why"]
    assert ask == again


@pytest.mark.parametrize(
    ("stray", "named"),
    [
        ("print()", ""),
        ("print('game over')", "'game over'"),
        ("print('[' * 9999)", "'[[[["),
        (r"os.write(1, b'\xff\x1b[2J\n')", r"\x1b[2J'"),
        ("say({'log': 1})", "log"),
        ("legal()", "amount"),
    ],
    ids=range(6),
)
def test_stray_lines_are_named_once_and_change_nothing(thirteen, stray, named):
    options = "--circuits", 1, "--games", 2, "--seed", 1
    quiet = thirteen("simulate", *answering("legal()"), *options)[1]
    status, out, err = thirteen("simulate", *answering(f"legal(); {stray}"), *options)
    assert (status, out, err.count("\n"), named in err) == (0, quiet, bool(named), True)
    assert "refused" not in Path("heard").read_text()


def test_a_program_that_is_out_of_chips_may_echo_all_that_it_hears(thirteen):
    echo = EXAMPLE.replace("    message =", "    print(*[line.strip()] * 9)\n    message =")
    echo = echo.replace("amount = 0", "amount = mine")
    options = "--cast", "cautious", "--players", 3, "--circuits", 60, "--seed", 1, "--think", 2
    assert thirteen("simulate", *program(echo), *options)[0] == 0


def test_endless_chatter_does_not_count_as_an_answer(thirteen):
    chatter = answering("[print('hm', flush=True) or time.sleep(0.01) for _ in iter(int, 1)]")
    status, _, err = thirteen("simulate", *chatter, "--think", 1)
    assert (status, "silent for 1 s" in err) == (1, True)


@pytest.mark.posix
@pytest.mark.parametrize("think", "01")
def test_a_pause_is_not_silence_and_an_interrupted_run_keeps_its_summary(think):
    """In the second game the program stops us for longer than it may think, as Ctrl+Z would."""
    first = "import signal\ndef send(name): os.kill(os.getppid(), signal.Signals[name])"
    first += "\ndef pause(): send('SIGSTOP'); time.sleep(1.5); send('SIGCONT'); time.sleep(0.2)"
    answer = "once and games and once.pop()(); games == 2 and send('SIGINT'); legal()"
    bot = answering(answer, first + "\nonce = [pause]")
    command = [sys.executable, "-m", "thirteen_tui", "simulate", *bot, "--think", think]
    run = subprocess.run([*command, "--games", "9999", "--json"], capture_output=True)
    assert (run.returncode, json.loads(run.stdout)["games"]) == (130, 2)


@pytest.mark.posix
@pytest.mark.parametrize(("function", "span"), [("read_line", 600), ("_note_result", 150)])
def test_ctrl_c_at_any_moment_leaves_a_summary_that_agrees_with_the_record(
    thirteen, capsys, function, span
):
    options = *answering("legal()"), "--circuits", 1, "--games", 9, "--seed", 1, "--json"
    for calls in range(0, span, span // 30):
        with pytest.raises(SystemExit, match="130"), ctrl_c_after(function, calls):
            thirteen("simulate", *options, "--record", "games")
        out, err = capsys.readouterr()
        ends = [line["event"] for line in lines_of("games")].count("end")
        summed = {seat["games"] for seat in json.loads(out)["seats"]} if out else {0}
        assert (summed, err) == ({ends}, "")


@pytest.mark.posix
@pytest.mark.parametrize(("launcher", "status"), [([], 129), (["nohup"], 0)])
def test_a_hang_up_ends_a_run_unless_it_is_under_nohup(launcher, status):
    bot = answering("legal()", "import signal; input(); os.kill(os.getppid(), signal.SIGHUP)")
    command = [*launcher, sys.executable, "-m", "thirteen_tui", "simulate", *bot, "--games", "3"]
    assert subprocess.run(command, capture_output=True).returncode == status


@pytest.mark.posix
def test_ctrl_c_pressed_again_ends_a_run_that_is_stuck():
    os.mkfifo("nobody reads this")
    bot = answering("legal()", "input(); print('greeted', file=sys.stderr)")
    command = [sys.executable, "-m", "thirteen_tui", "simulate", *bot]
    with subprocess.Popen(
        [*command, "--record", "nobody reads this"], stderr=subprocess.PIPE
    ) as run:
        assert run.stderr.readline() == b"greeted\n"
        for _press in range(10):
            run.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                run.wait(2)
        run.kill()
    assert run.returncode in (130, -signal.SIGINT)


NEVER_READS = "for id in range(1, 10**6): say({'id': id, 'amount': 1})"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("sys.exit(3)", "it exited with status 3"),
        ("say({'amount': 1})", 'it keeps answering wrongly: the field "id" is missing'),
        ("[os.write(1, b'x' * 9999) for _ in range(10**6)]", "it floods its output"),
        ("print('{}')", "does it flush its output"),
        ("(os.close(0), time.sleep(60))", "it has stopped reading"),
    ],
    ids=range(5),
)
def test_a_failing_program_is_named_and_finished_games_are_kept(
    thirteen, monkeypatch, answer, cause
):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    failing = answering(f"{answer} if games == 2 else legal()")
    status, out, err = thirteen(
        "simulate", *failing, "--games", 5, "--record", "games", "--think", 1
    )
    assert (status, err.count("\n")) == (1, 1)
    assert re.match(rf"thirteen: Program 1 \(.*my bot.py'\) .*{cause}", err)
    assert out.startswith("2 games")
    assert [line["event"] for line in lines_of("games")].count("end") == 2
    assert thirteen("verify", "games")[0] == 0


def test_a_program_that_answers_without_reading_does_not_hang_the_run(thirteen):
    terms = "--players", 2, "--purse", 1, "--minimum", 1, "--games", 10**5, "--think", 1
    status, _, err = thirteen("simulate", *answering("pass", NEVER_READS), *terms)
    assert (status, "it has stopped reading" in err) == (1, True)


def test_a_command_that_cannot_be_run_replaces_no_record(thirteen):
    Path("games").write_text("kept")
    status, _, err = thirteen("simulate", "--program", "./nowhere > out", "--record", "games")
    assert (status, err) == (1, "thirteen: ./nowhere: No such file or directory\n")
    assert (Path("games").read_text(), Path("out").exists()) == ("kept", False)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("answer", "sent", "status"),
    [
        ("legal()", None, 0),
        ("say({'id': 0})", None, 1),
        ("time.sleep(60)", "SIGINT", 130),
        ("time.sleep(60)", "SIGTERM", 143),
    ],
)
def test_no_child_or_grandchild_is_left_running(answer, sent, status):
    """Both hold our standard error, so it ends only once both have gone."""
    first = "subprocess.Popen(['sleep', '60']); print('started', file=sys.stderr)"
    command = [sys.executable, "-m", "thirteen_tui", "simulate", *answering(answer, first)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stderr.readline() == b"started\n"
        if sent:
            run.send_signal(signal.Signals[sent])
        _, err = run.communicate(timeout=20)
    assert (run.returncode, b"Traceback" in err) == (status, False)
