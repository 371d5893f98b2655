"""What one flip costs. Given a commit, it runs that side by side: `-m benchmarks.flips COMMIT`."""

import shutil
import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from benchmarks.probes import cpu_seconds, fresh_data, report
from tests.support.window import Window

BANKER = ("play", "--name", "Ann", "--seed", 11, "--purse", 10**6, "--circuits", 0, "--bots", 5)
FLIPS = 30


def released(commit, folder):
    """The program and the environment that run that commit."""
    archive = subprocess.check_output(["git", "archive", commit, "thirteen_tui", "styles"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    shutil.move(folder / "styles", folder / "thirteen_tui")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return {"program": [sys.executable, "-P", "-m", "thirteen_tui"], "PYTHONPATH": str(folder)}


def until_quiet(window, seconds):
    while piece := window.read(seconds):
        window.feed(piece)


def flip(window):
    """The bytes and CPU of Ann's next flip that does not end its run. She turns by hand."""
    while True:
        while "space Turn" not in window.text:
            window.send(" \r" if "enter " in window.text else " ")
            until_quiet(window, 0.05)
        until_quiet(window, 0.1)
        sent, cpu = len(window.raw), cpu_seconds(window.process.pid)
        window.send(" ")
        window.expect("space Skip")
        window.until(lambda: "space Skip" not in window.text)
        until_quiet(window, 0.5)
        if "space Turn" in window.text:
            return len(window.raw) - sent, cpu_seconds(window.process.pid) - cpu


def main(*commits):
    with fresh_data() as folder, ExitStack() as stack:
        games = {f"{commit} at 80×24": released(commit, folder) for commit in commits[:1]}
        games |= {"80×24": {}, "120×40": {"size": (120, 40)}}
        windows = {
            name: stack.enter_context(Window(*BANKER, THIRTEEN_DATA=str(folder / name), **how))
            for name, how in games.items()
        }
        for window in windows.values():
            window.expect("Ledger")
        # Taken in turn, so that a busy moment on the machine falls on all alike.
        rounds = [{name: flip(each) for name, each in windows.items()} for _ in range(FLIPS)]
    first = None
    for name in games:
        sizes, cpus = zip(*(flips[name] for flips in rounds), strict=True)
        first = first or median(cpus)
        report(
            f"One whole flip, {name}",
            f"median {median(sizes):.0f} bytes, most {max(sizes)}; CPU {median(cpus) * 1000:.1f} ms"
            f" ({median(cpus) / first:.2f} × the first), most {max(cpus) * 1000:.1f} ms",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
