"""What the benchmarks share: a process's own counters, and a way to print a figure."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path


def cpu_seconds(pid):
    """From the scheduler, which counts in nanoseconds, over all threads."""
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def megabytes(pid, counter="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(counter)) / 1024


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def report(what, figure):
    print(f"{what:<62}{figure}", flush=True)


@contextmanager
def fresh_data():
    """No benchmark touches anyone's saved games, the peers' included."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(THIRTEEN_DATA=folder, HOME=folder, XDG_DATA_HOME=folder)
        os.environ.update(TERM="xterm-256color", COLORTERM="truecolor", LANG="C.UTF-8")
        yield Path(folder)
