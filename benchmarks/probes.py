"""What the benchmarks share: a process's own counters, and a way to print a figure."""

import asyncio
import gc
import os
import signal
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


PAINTED = b"\x1b_painted\x1b\\"
NOT_AT_TABLE = b"\x1b_elsewhere\x1b\\"


def instrument_server():
    """Run in a server's process, to add what the load benchmark needs to see."""
    _watch_for_stalls()
    _mark_the_odds_key()


def _watch_for_stalls():
    """SIGUSR1 prints the loop's longest stall and the full collections, since the last signal."""
    from thirteen_tui.serving.server import Server

    longest, start = 0.0, Server.__init__
    collections = gc.get_stats()[-1]["collections"]

    def watch(due):
        nonlocal longest
        loop = asyncio.get_running_loop()
        longest = max(longest, loop.time() - due)
        loop.call_later(0.01, watch, loop.time() + 0.01)

    def tell():
        nonlocal longest, collections
        before, collections = collections, gc.get_stats()[-1]["collections"]
        print("stall", longest, collections - before, flush=True)
        longest = 0.0

    def start_watched(server, *arguments):
        start(server, *arguments)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, tell)
        watch(asyncio.get_running_loop().time())

    Server.__init__ = start_watched


def _mark_the_odds_key():
    """PAINTED follows the key's frame, whose few digits cannot be told from the table's motion.

    Between games a person would not press it, so it is answered with NOT_AT_TABLE and dropped.
    It also turns on Auto, and answers for a player who is alone, whom no title calls to a turn.
    """
    from thirteen_tui.ui.app import ThirteenApp
    from thirteen_tui.ui.table.screen import TableScreen

    deliver, command, paint = ThirteenApp._deliver, TableScreen.action_command, ThirteenApp.paint
    unpainted = set()

    async def deliver_at_table(app, stroke):
        if getattr(stroke.event, "key", "") == "o":
            if not isinstance(app.screen, TableScreen):
                return app.terminal.write(NOT_AT_TABLE)
            turn = app.session.turn()
            if turn.alone and turn.question:
                app.session.answer(turn.question, turn.question.default)
            if not turn.auto:
                app.session.set_auto(True)
        return await deliver(app, stroke)

    async def command_and_note(screen, name):
        if name == "odds":
            unpainted.add(screen.app)
        await command(screen, name)

    def paint_and_mark(app, terminal, patches):
        paint(app, terminal, patches)
        if app in unpainted:
            unpainted.remove(app)
            terminal.write(PAINTED)

    ThirteenApp._deliver, ThirteenApp.paint = deliver_at_table, paint_and_mark
    TableScreen.action_command = command_and_note
