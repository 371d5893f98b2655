"""Run by `make test-windows`, from Linux: the game on a Windows console, under Wine.

Wine's console garbles the picture, so the game is followed in its database.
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
    return [json.loads(line) for line in piped("export").stdout.decode("utf-8").splitlines()]


def stakes(lines):
    return [
        line["amount"] for line in lines if line["event"] == "stake" and line["player"] == "Аня"
    ]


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
        window.until(lambda: window.send(" \r") or record()[-1]["event"] == "end")
        window.send("\x11")
        assert window.exit_status() == 0

    assert stakes(record())[0] == 37
    (tmp_path / "record").write_bytes(piped("export").stdout)
    assert thirteen("verify", tmp_path / "record")[1].startswith("OK")
