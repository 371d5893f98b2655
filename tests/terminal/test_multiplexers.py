"""The game inside real terminal emulators, which have their own ideas of widths and screens."""

import re
import shlex
import shutil
import subprocess

import pytest

from tests.support.window import THIRTEEN, Window

GAME = shlex.join([*THIRTEEN, "play", "--seed", "3", "--pace", "instant"])


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@needs("tmux")
@pytest.mark.parametrize("name", ["सीता", "Ann❤️", "👨‍👩‍👧Jo"])
def test_no_name_hides_a_figure_in_tmux(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmux = ("tmux", "-u", "-f", "/dev/null", "-S", "socket")

    def figures(session):
        done = subprocess.run([*tmux, "capture-pane", "-pt", session], capture_output=True)
        text = done.stdout.decode()
        return re.findall(r"\d[\d,]*", text) if "run 2" in text and "Your stake" in text else None

    def played(session, player):
        command = f"{GAME} --name {player}"
        with Window("new-session", "-s", session, command, program=tmux, size=(80, 25)) as window:
            window.expect("Your stake")
            window.send("37\r")
            window.until(lambda: "37" in (figures(session) or ()))

    try:
        played("plain", "Bo")
        played("odd", name)
        with Window("attach", "-t", "odd", program=tmux, size=(80, 25)) as window:
            window.until(lambda: figures("odd") == figures("plain"))
    finally:
        subprocess.run([*tmux, "kill-server"])


@needs("screen")
def test_the_prompt_comes_back_on_a_clean_screen_in_gnu_screen(tmp_path):
    (tmp_path / "sockets").mkdir(mode=0o700)
    (tmp_path / "screenrc").write_text("altscreen off\nautodetach off\n")
    shell = ("-c", tmp_path / "screenrc", "sh", "-c", f"{GAME}; echo ready; read line")
    with Window(*shell, program=["screen", "-U"], SCREENDIR=str(tmp_path / "sockets")) as window:
        window.expect("Your stake")
        window.send("q")
        window.until(lambda: window.text.rstrip() == "ready")
        window.send("\r")
        assert window.exit_status() == 0
