import os
import signal
import sys

import pytest
from hypothesis import settings

from thirteen_tui.store.database import Database

pytest_plugins = ["tests.support.club_fixtures", "tests.support.quick", "tests.support.servers"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Let the game hear signals even if pytest was started with `&` or nohup, which ignore some.

    The game would inherit the ignoring, and honour it. A handler is not inherited.
    """
    for number in signal.Signals:
        ignored = signal.getsignal(number) is signal.SIG_IGN
        if ignored and number.name in ("SIGINT", "SIGHUP", "SIGQUIT"):
            signal.signal(number, lambda *_: None)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs a POSIX system")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """Each test has its own data folder, and the same terminal and locale."""
    for name in list(os.environ):
        if name.startswith(("LC_", "LANG", "NO_COLOR", "TEXTUAL", "XTERM_")):
            monkeypatch.delenv(name)
    folder = tmp_path / "data"
    monkeypatch.setenv("THIRTEEN_DATA", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    return folder


@pytest.fixture
def database(data):
    database = Database(data)
    yield database
    database.close()


@pytest.fixture
def thirteen(capsys):
    """Run a command in this process. Gives its status, its output and its errors."""
    from thirteen_tui.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
