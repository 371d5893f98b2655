"""What the benchmarks share: a process's own counters, and a way to print a figure."""

import asyncio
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


def instrument_server():
    """Run in a server's process. SIGUSR1 then prints the longest time that its loop was held up,
    and SIGUSR2 makes a full collection.

    Bankers' cards turn by themselves, and the frame that answers the odds key is followed by
    PAINTED, since a few changed digits cannot be told from the table's own motion.
    """
    from thirteen_tui.club.room import Room
    from thirteen_tui.serving import memory
    from thirteen_tui.serving.server import Server
    from thirteen_tui.ui.common.app import ThirteenApp
    from thirteen_tui.ui.table.screen import TableScreen

    longest, start, sit, odds = 0.0, Server.__init__, Room.sit, TableScreen.action_odds

    deliver, pressed = ThirteenApp._deliver, set()

    def watch(due):
        nonlocal longest
        loop = asyncio.get_running_loop()
        longest = max(longest, loop.time() - due)
        loop.call_later(0.01, watch, loop.time() + 0.01)

    def tell():
        nonlocal longest
        print("stall", longest, flush=True)
        longest = 0.0

    def start_watched(server, *arguments):
        start(server, *arguments)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, tell)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, memory._give_memory_back)
        watch(asyncio.get_running_loop().time())

    def sit_with_auto_turn(room, visitor):
        sit(room, visitor)
        room.set_auto_turn(visitor.name, True)

    def odds_marked(screen):
        odds(screen)
        pressed.add(screen.app)

    async def deliver_and_mark(app, event):
        await deliver(app, event)
        if app in pressed:
            pressed.remove(app)
            app.terminal.write(PAINTED)

    Server.__init__, Room.sit = start_watched, sit_with_auto_turn
    TableScreen.action_odds, ThirteenApp._deliver = odds_marked, deliver_and_mark
