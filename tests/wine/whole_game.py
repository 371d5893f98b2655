"""Run by `make test-windows`, from Linux: the game on a Windows console, under Wine.

Wine's console garbles the picture, so the game is judged by its record.
"""

import json
import os
import subprocess
from pathlib import PureWindowsPath

from tests.support.window import Window

PYTHON = ("wine", os.environ["WINDOWS_PYTHON"])
# The command as it is installed, but it fails unless it ran on Textual's driver for Windows.
ON_THE_CONSOLE = (
    "import sys; from thirteen_tui.cli import main; status = main();"
    "sys.exit(status or 'textual.drivers.windows_driver' not in sys.modules)"
)


def piped(*arguments):
    command = [*PYTHON, "-m", "thirteen_tui", *map(str, arguments)]
    return subprocess.run(command, input=b"", capture_output=True, timeout=120)


def record():
    return [json.loads(line) for line in piped("export", 1).stdout.decode("utf-8").splitlines()]


def stakes(lines):
    return [
        line["amount"] for line in lines if line["event"] == "stake" and line["player"] == "Аня"
    ]


def played_on(window):
    """Accept every offer and turn every card for a while. Says whether the game has ended."""
    for _ in range(40):
        window.send(" \r")
        window.feed(window.read(0.05))
    return record()[-1]["event"] == "end"


def test_a_game_is_begun_left_resumed_and_finished(data, monkeypatch, thirteen, tmp_path):
    monkeypatch.setenv("THIRTEEN_DATA", str(PureWindowsPath("Z:", data)))
    console = (*PYTHON, "-c", ON_THE_CONSOLE)
    options = ("--seed", 3, "--name", "Аня", "--pace", "instant", "--circuits", 1)
    with Window("play", *options, program=console) as window:
        window.until(lambda: b"stake" in window.raw)
        window.send("37\r")
        window.until(lambda: stakes(record()))
        assert b"another window" in piped("resume", "--plain").stderr
        window.send("q")
        assert window.exit_status() == 0

    with Window("resume", program=console) as window:
        window.until(lambda: b"stake" in window.raw)
        window.until(lambda: played_on(window))
        window.send("\x11")
        assert window.exit_status() == 0

    lines = record()
    assert (stakes(lines)[0], lines[-1]["event"]) == (37, "end")
    (tmp_path / "record").write_bytes(piped("export", 1).stdout)
    assert thirteen("verify", tmp_path / "record")[1].startswith("OK")
