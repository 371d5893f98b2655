"""Long games, large tables and large records."""

import subprocess
import sys
from statistics import mean, median
from time import perf_counter

from benchmarks.probes import fresh_data, percentile, report
from benchmarks.terminal import GAME, first_frame
from tests.support.games import next_move, saved_host, table_of
from thirteen_tui.engine.rules import apply
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import Journal

ENDLESS = {"people": ["Ann", "Bea", "Cy", "Di"], "bots": 0, "purse": 10**6, "circuits": 0}


def step_times(host, count=3000):
    times = []
    for _ in range(count):
        start = perf_counter()
        next_move(host)
        times.append((perf_counter() - start) * 1000)
    return times


def saving_and_resuming(folder):
    database = Database(folder)
    unsaved = mean(step_times(Host(table_of(**ENDLESS), Dealer("3"))))
    host = saved_host(database, **ENDLESS)
    times = step_times(host)
    added = f"mean {mean(times) - unsaved:.3f} ms, p99 {percentile(times, 0.99) - unsaved:.3f} ms"
    report("Saving adds to an action", added)
    deciding = []
    while host.game.length < 100_000:
        (took,) = step_times(host, 1)
        deciding += [took] if host.game.winner else []
    waits = f"median {median(deciding):.2f} ms, p99 {percentile(deciding, 0.99):.2f} ms"
    report("The card that decides a run, with its wait for the disk", waits)
    host.journal.close()
    resumed = median(first_frame(GAME, ["resume"], b"Ledger") for _ in range(3))
    report("Resuming 100,000 actions, from the command to the table", f"{resumed:.2f} s")
    later = step_times(Host.of(Journal(database, 1)))
    report("An action, new game and after 100,000", f"{mean(times):.3f} ms, {mean(later):.3f} ms")


def crowded_table():
    host, times = Host(table_of(bots=999, purse=10**6), Dealer("1")), {}
    while host.game.runs_done < 30:
        step = next_move(host)
        game = step.before
        for event in step.events:
            start = perf_counter()
            game = apply(game, event)
            times.setdefault(type(event).__name__, []).append((perf_counter() - start) * 1000)
    for kind in ("Stake", "Flip", "Bank", "Settle", "Lot"):
        report(
            f"{kind} at 1,000 seats",
            f"median {median(times[kind]):.3f} ms, most {max(times[kind]):.3f} ms",
        )


def verifying(folder):
    small, large = folder / "small", folder / "large"
    simulate = [*GAME, "simulate", "--games", "200", "--seed", "1", "--record", small]
    subprocess.run(simulate, check=True, capture_output=True)
    with large.open("wb") as file:
        file.writelines([small.read_bytes()] * 10)
    peak = "from benchmarks.probes import megabytes; print(megabytes('self', 'VmHWM'))"
    for path in (small, large):
        program = f"from thirteen_tui.cli import main; main(['verify', '{path}']); {peak}"
        start = perf_counter()
        memory = float(subprocess.check_output([sys.executable, "-c", program]).split()[-1])
        size = path.stat().st_size / 1e6
        report(f"Verifying {size:.0f} MB", f"{perf_counter() - start:.1f} s, {memory:.1f} MB")


if __name__ == "__main__":
    crowded_table()
    for benchmark in (saving_and_resuming, verifying):
        with fresh_data() as folder:
            benchmark(folder)
