"""The game in a real pty: what Pilot cannot see."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.window import THIRTEEN, Window

pytestmark = pytest.mark.posix

AT_THE_STAKE = ("play", "--seed", 3, "--name", "Ann", "--pace", "instant", "--circuits", 1)


@pytest.fixture
def window():
    with Window(*AT_THE_STAKE) as window:
        window.expect("Your stake")
        yield window


@pytest.fixture
def stakes(thirteen):
    def staked():
        lines = map(json.loads, thirteen("export")[1].splitlines())
        return [line["amount"] for line in lines if "amount" in line and line["player"] == "Ann"]

    return staked


@pytest.fixture(params=["fast", "stock"])
def either_driver(request, monkeypatch):
    if request.param == "stock":
        monkeypatch.setenv("TEXTUAL_DRIVER", "textual.drivers.linux_driver:LinuxDriver")
    return request.param


def test_a_whole_game(either_driver, window, thirteen, tmp_path):
    # Only Textual's own driver asks for every movement of the mouse.
    assert (b"?1003h" in window.raw) == (either_driver == "stock")
    window.play_to_the_end()
    window.send("q")
    assert (window.exit_status(), window.is_restored()) == (0, True)
    (tmp_path / "game").write_text(thirteen("export")[1])
    assert thirteen("verify", tmp_path / "game")[1].startswith("OK")
    with Window("replay", tmp_path / "game") as replay:
        replay.expect("Replay")
        replay.send("\x1b[F")
        replay.expect("The chips are counted")


@pytest.mark.parametrize("key", ["Q", "й", "Й", "\x03"])
def test_quitting_restores_the_terminal(window, key):
    window.send(key)
    assert (window.exit_status(), window.is_restored()) == (0, True)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"])
def test_a_signal_restores_the_terminal_and_the_game_is_kept(either_driver, window, thirteen, name):
    ending = signal.Signals[name]
    record = thirteen("export")
    window.process.send_signal(ending)
    assert (window.exit_status(), window.is_restored()) == (128 + ending, True)
    with Window("resume") as resumed:
        resumed.expect("Your stake")
    assert thirteen("export") == record


def test_an_unexpected_error_restores_the_terminal_and_shows_no_variables(either_driver):
    faulty = (
        "from thirteen_tui import cli; from thirteen_tui.play import dealer\n"
        "dealer.Dealer.flip = lambda self, game: 1 / 0\n"
        "raise SystemExit(cli.main())"
    )
    with Window(*AT_THE_STAKE, program=(sys.executable, "-c", faulty)) as window:
        window.expect("Your stake")
        window.send("\r")
        assert (window.exit_status(), window.is_restored()) == (1, True)
        assert b"ZeroDivisionError" in window.raw
        assert b"thirteen resume" in window.raw
        assert b"salt" not in window.raw


@pytest.mark.parametrize("sighup", [True, False])
@pytest.mark.parametrize("pace", ["instant", "slow"])
def test_the_process_exits_when_its_terminal_vanishes(sighup, pace):
    with Window(*AT_THE_STAKE, "--pace", pace, controlling=sighup) as window:
        window.expect("Ledger")
        window.hang_up()
        assert window.process.wait(30) == 128 + signal.SIGHUP


@pytest.fixture(params=["by itself", "under make"])
def suspended(request, tmp_path):
    """A shell in which the game was started, and then stopped with Ctrl+Z."""
    command = shlex.join(map(str, (*THIRTEEN, *AT_THE_STAKE)))
    if request.param == "under make":
        (tmp_path / "Makefile").write_text(f"play:\n\t{command}\n")
        command = f"make -f {tmp_path}/Makefile"
    with Window("--norc", "-i", program=["bash"], PS1="ready> ", HISTFILE="") as shell:
        shell.expect("ready>")
        shell.send(command + "\r")
        shell.expect("Your stake")
        shell.send("\x1a")
        shell.until(lambda: "Stopped" in shell.text and "ready>" in shell.text)
        yield shell


@pytest.mark.parametrize("command", ["fg", "bg; wait %1; fg"])
def test_ctrl_z_hands_the_terminal_back_until_fg(suspended, command):
    assert suspended.raw.rfind(b"?1049l") > suspended.raw.rfind(b"?1049h")
    assert "Your stake" not in suspended.text
    suspended.send(command + "; echo status $?\r")
    suspended.expect("Your stake")
    suspended.send("q")
    suspended.expect("status 0")


def test_kill_ends_a_suspended_game(suspended, database):
    assert not database.lock(1)
    suspended.send("kill %1\r")
    suspended.until(lambda: database.lock(1))
    assert suspended.raw.count(b"?1049h") == 1


def test_an_answer_that_comes_after_quitting_is_not_left_for_the_shell():
    with Window(*AT_THE_STAKE) as window:
        window.screen.write_process_input = lambda answer: None
        window.expect("Your stake")
        window.send("\x1b[0n\x0c")  # The first answer, and Ctrl+L for another question.
        window.until(lambda: window.raw.count(b"\x1b[5n") > 1)
        window.send("q")
        window.until(lambda: b"?1049l" in window.raw)
        window.send("\x1b[0n" * (window.raw.count(b"\x1b[5n") - 1))
        assert window.exit_status() == 0
        assert window.unread() == b""


@pytest.mark.parametrize(
    "nuisance",
    [b"\x1b[200~quit 500\r\x1b[201~", b"mmm 500\r", b"\xff\xc3", b"\x1b[?62;4c", b"\x1bq"],
    ids=["paste", "words", "not-utf8", "stray-reply", "alt"],
)
def test_what_is_not_a_key_does_nothing_and_the_keyboard_still_works(window, stakes, nuisance):
    window.send(nuisance)
    window.send("\x15,")
    window.expect("The stake must be")
    window.send("\x15\x1bOr\x1bOu\x1bOM")  # 2, 5 and Enter on the number pad.
    window.expect("run 2")
    assert stakes() == [25]


def test_resized_to_nothing_during_a_flip_and_back():
    game = (*AT_THE_STAKE, "--pace", "fast")
    with Window(*game) as window, Window(*game) as undisturbed:
        undisturbed.expect("Your stake")
        undisturbed.send(" \r")
        window.expect("Your stake")
        window.send(" \r")
        window.until(lambda: "Your stake" not in window.text)
        window.resize((20, 5))
        window.expect("too small")
        window.resize((80, 24))
        window.until(lambda: "Your stake" in window.text and "q Quit" in window.text)
        window.until(
            lambda: undisturbed.feed(undisturbed.read(0)) or undisturbed.text == window.text
        )


@pytest.mark.parametrize(
    ("environ", "deepest"),
    [
        ({}, "truecolor"),
        ({"COLORTERM": ""}, "256"),
        ({"COLORTERM": "", "TERM": "xterm"}, "16"),
        ({"NO_COLOR": "1"}, "none"),
    ],
)
def test_no_more_colours_are_sent_than_the_terminal_has(environ, deepest):
    with Window(*AT_THE_STAKE, **environ) as window:
        window.expect("Your stake")
        assert window.depth == deepest


@pytest.mark.parametrize(
    "how", [{"LC_ALL": "C"}, {"TERM": "linux"}, {"arguments": ("--look", "ascii")}]
)
def test_the_plain_look_sends_only_ascii(how):
    environ = {key: value for key, value in how.items() if key != "arguments"}
    with Window(*AT_THE_STAKE, *how.get("arguments", ()), **environ) as window:
        window.expect("Your stake")
        for key, text in (
            ("l", "Transfers"),
            ("l?", "Halve"),
            ("r", "The rules of Thirteen"),
            ("\x1b[27u\x1b[27us", "Language"),
        ):
            window.send(key)
            window.expect(text)
        window.send("\r")
        window.play_to_the_end()
        assert window.raw.isascii()


def test_output_that_is_not_a_terminal_gets_one_line():
    master, slave = os.openpty()
    done = subprocess.run([*THIRTEEN, "play"], stdin=slave, capture_output=True, timeout=30)
    os.close(master)
    os.close(slave)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"needs a terminal" in done.stderr
