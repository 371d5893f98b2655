"""The installed game in a pty at 80×24, beside a bare Textual app and two other card games."""

import re
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import flips, slow_link
from benchmarks.probes import cpu_seconds, fresh_data, megabytes, percentile, report
from tests.support.window import Window
from thirteen_tui.store.database import Database, data_folder

GAME = [str(Path(sys.executable).with_name("thirteen"))]
PUNTER = ("play", "--name", "Ann", "--seed", 3)
BARE = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("first frame")
Bare().run()
"""
EXACT = re.compile(rb"\.\d\d%")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def drain(window, quiet):
    """Read until nothing comes for a while. Gives the time and size of each piece."""
    pieces, data = [], b""
    while piece := window.read(quiet):
        pieces.append((perf_counter(), len(piece)))
        data += piece
        window.send(b"\x1b[0n" * piece.count(b"\x1b[5n"))
    window.feed(data.replace(b"\x1b[5n", b""))
    return pieces


def first_frame(program, arguments, text):
    start = perf_counter()
    with Window(*arguments, program=program) as window:
        seen = b""
        while text not in seen:
            assert perf_counter() < start + 20, seen
            seen += window.read(1)
        return perf_counter() - start


def starts(peers):
    programs = {
        "bare Textual": ([sys.executable, "-c", BARE], (), b"first frame"),
        "Thirteen": (GAME, PUNTER, b"Ledger"),
        "usolitaire": ([peers / "usolitaire"], (), "╭".encode()),
    }
    # Taken in turn, so that a busy moment on the machine falls on all alike.
    rounds = [{name: first_frame(*how) for name, how in programs.items()} for _ in range(16)][1:]
    times = {name: median(times[name] for times in rounds) for name in programs}
    for name, time in times.items():
        ratio = time / times["bare Textual"]
        report(f"Start to first frame, {name}", f"{time * 1000:.0f} ms ({ratio:.2f} × bare)")


def timed(window, presses):
    """The time to the last byte, and the bytes, of each key that is answered."""
    times, sizes = [], []
    for key in presses:
        start = perf_counter()
        window.send(key)
        if pieces := drain(window, 0.25):
            times.append(pieces[-1][0] - start)
            sizes.append(sum(size for _, size in pieces))
    return times, sizes


def keys(name, program, arguments, presses, opening=""):
    with Window(*arguments, program=program) as window:
        window.until(lambda: window.text.strip())
        drain(window, 1)
        window.send(opening)
        drain(window, 1)
        times, sizes = timed(window, presses * 15)
        report(
            f"Key to last byte, {name}", f"{median(times) * 1000:.2f} ms, {median(sizes):.0f} bytes"
        )
        cpu, start = cpu_seconds(window.process.pid), perf_counter()
        idle = sum(size for _, size in drain_for(window, 5))
        share = (cpu_seconds(window.process.pid) - cpu) / (perf_counter() - start)
        report(f"Waiting for a key, {name}", f"{idle} bytes, {share:.3%} CPU")
        report(f"Memory, {name}", f"{megabytes(window.process.pid):.1f} MB")


def drain_for(window, seconds):
    end, pieces = perf_counter() + seconds, []
    while perf_counter() < end:
        if piece := window.read(0.1):
            pieces.append((perf_counter(), len(piece)))
    return pieces


def form_keys():
    """From a key to the last byte that it causes, the footer's and the help line's included."""
    with Window(program=GAME) as window:
        window.expect("Settings")
        for name, opening, text, presses in (
            ("the menu", "", "Play", [DOWN, UP]),
            ("set-up, between rows", DOWN * 2 + "\r", "Opponents", [DOWN] * 6 + [UP] * 6),
            ("set-up, typing", DOWN, "Type to change", ["a", "\x7f"]),
        ):
            window.send(opening)
            window.expect(text)
            drain(window, 0.5)
            times, _sizes = timed(window, islice(cycle(presses), 36))
            figures = f"median {median(times) * 1000:.1f} ms, most {max(times) * 1000:.1f} ms"
            report(f"Key to last byte, {name}", figures)


def keys_in_motion():
    """The odds key, whose figures cannot be mistaken for a frame of the animation."""
    chance, times = Random(1), []
    with Window(
        *PUNTER, "--purse", 10**6, "--circuits", 0, "--pace", "fast", program=GAME
    ) as window:
        window.expect("Ledger")
        while len(times) < 200:
            drain_until = perf_counter() + chance.uniform(0.02, 0.1)
            window.until(lambda: perf_counter() > drain_until)  # noqa: B023
            if "space Skip" not in window.text:
                window.send(" \r")
                continue
            start, seen = perf_counter(), b""
            window.send("o")
            while not EXACT.search(seen):
                seen += window.read(1)
            times.append(perf_counter() - start)
            window.feed(seen)
            window.send("o")
            window.until(lambda: not EXACT.search(window.text.encode()))
    report("Key to its paint during an animation", f"p95 {percentile(times, 0.95) * 1000:.1f} ms")


def long_game():
    arguments = ("play", "--name", "Ann", "--name", "Bea", "--bots", 0, "--purse", 10**6)
    with Window(*arguments, "--circuits", 0, "--pace", "instant", program=GAME) as window:
        window.expect("Ledger")
        window.send("a")
        database = Database(data_folder())
        latest = "game = (SELECT max(id) FROM games)"
        runs = f"SELECT count(*) FROM events WHERE {latest} AND line LIKE '%settle%'"
        sizes, give_up = [], perf_counter() + 600
        for goal in (1000, 2500, 5000, 10_000):
            while database.read(runs)[0][0] < goal:
                assert perf_counter() < give_up
                for _ in range(500):
                    window.send(" \r")
                    window.send(b"\x1b[0n" * window.read(0.01).count(b"\x1b[5n"))
            sizes.append(f"{megabytes(window.process.pid):.1f}")
        report("Memory after 1,000, 2,500, 5,000 and 10,000 runs", ", ".join(sizes) + " MB")


def main(peers):
    with fresh_data():
        form_keys()  # First, since a saved game adds items to the menu.
        starts(peers)
        keys("Thirteen", GAME, (*PUNTER, "--pace", "instant"), [UP, UP, DOWN, DOWN])
        keys("usolitaire", [peers / "usolitaire"], (), [RIGHT, LEFT])
        keys("soliterm", [peers / "soliterm"], ("--game", "klondike"), ["\x1bOC", "\x1bOD"])
        keys_in_motion()
        long_game()
        slow_link.main()
    flips.main()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
