"""Many players on one server, which is held to one core. This process is all the clients.

python -m benchmarks.load [PLAYERS ...]
"""

import asyncio
import os
import re
import sys
from contextlib import closing
from random import Random
from time import perf_counter

import asyncssh

from benchmarks.probes import cpu_seconds, fresh_data, megabytes, percentile, report
from tests.support.apps import until
from tests.support.guests import Served, new_key
from thirteen_tui.store.database import Database, data_folder

SECONDS = 30
THINKING = Random(2)
QUESTION = re.compile(rb"Enter|Your stake|Capital|Cut at")
DOWN = "\x1b[B"


class Player(asyncssh.SSHClientSession):
    """Looks only for a few words in the bytes: a hundred pyte screens would be the bottleneck."""

    def __init__(self):
        self.tail = b""
        self.awaited = None
        self.frames = 0

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.tail = (self.tail + data)[-20_000:]
        if b"\x1b[5n" in data:
            self.send("\x1b[0n")
        self.frames += 1
        if QUESTION.search(data):
            asyncio.get_running_loop().call_later(THINKING.uniform(0.3, 1.0), self.send, "\r")
        if self.awaited and self.awaited[0] in data and not self.awaited[1].done():
            self.awaited[1].set_result(perf_counter())

    def send(self, keys):
        if not self.channel.is_closing():
            self.channel.write(keys.encode())

    async def press(self, keys, word):
        """How long the word took to appear."""
        self.awaited = word, asyncio.get_running_loop().create_future()
        start = perf_counter()
        self.send(keys)
        return await asyncio.wait_for(self.awaited[1], 30) - start

    async def play(self, chance, end, times):
        """Presses the odds key about once a second, and times each press that shows the odds."""
        while perf_counter() < end:
            await asyncio.sleep(chance.uniform(0.5, 1.5))
            times.append(await self.press("o", b"survive"))
            await asyncio.sleep(chance.uniform(0.5, 1.5))
            self.send("o")


async def arrive(server, name, key=None):
    connection = await server.connect(name, key)
    options = {
        "term_type": "xterm-256color",
        "term_size": (80, 24),
        "env": {"COLORTERM": "truecolor"},
    }
    _, player = await connection.create_session(Player, encoding=None, **options)
    await until(lambda: b"Play now" in player.tail)
    return player


async def one_core():
    # Bankers let their cards turn by themselves, as if each had pressed the key for it.
    prelude = (
        "from thirteen_tui.ui.screens.playing import PlayingPage; PlayingPage.auto_turn = True"
    )
    server = await Served.start(
        *("--pace", "normal", "--max-connections", 1000),
        prelude=prelude,
        log=asyncio.subprocess.DEVNULL,
    )
    cores = sorted(os.sched_getaffinity(os.getppid()))
    os.sched_setaffinity(server.process.pid, cores[:1])
    os.sched_setaffinity(0, cores[-1:])
    return server


def flips_so_far():
    database = Database(data_folder() / "server")
    with closing(database):
        return database.read("SELECT count(*) FROM events WHERE line LIKE '%\"flip\"%'")[0][0]


async def crowd(count, one_table=False):
    server, chance, players = await one_core(), Random(1), []
    pid = server.process.pid
    try:
        empty = megabytes(pid)
        for number in range(count):
            players.append(player := await arrive(server, f"p{number}", new_key()))
            if not one_table:
                await player.press("\r", b"Ledger")
            elif number:
                await player.press("\x1b[F\r", b"Ledger")
            else:
                await player.press(DOWN + "\r", b"Who may join")
                await player.press("\r", b"Ledger")
        times = []
        await asyncio.gather(*(p.play(chance, perf_counter() + 15, []) for p in players))
        frames = sum(player.frames for player in players)
        cpu, start, flips = cpu_seconds(pid), perf_counter(), flips_so_far()
        await asyncio.gather(*(p.play(chance, start + SECONDS, times) for p in players))
        seconds = perf_counter() - start
        frames = sum(player.frames for player in players) - frames
        tables = 1 if one_table else -(-count // 8)
        report(
            f"{count} players at {tables} table{'s' * (tables > 1)}",
            f"key p50 {percentile(times, 0.5) * 1000:.1f} ms, "
            f"p99 {percentile(times, 0.99) * 1000:.1f} ms, "
            f"most {max(times) * 1000:.0f} ms; {(cpu_seconds(pid) - cpu) / seconds:.0%} CPU; "
            f"{(megabytes(pid) - empty) / count:.2f} MB each; "
            f"{(flips_so_far() - flips) / seconds / tables:.2f} flips a second at each; "
            f"{frames / seconds / count:.1f} frames a second for each player",
        )
    finally:
        await server.kill()


async def churn():
    server, sizes = await one_core(), []

    async def visit(number):
        player = await arrive(server, f"p{number}")
        await player.press("\r", b"Ledger")
        player.channel.get_connection().abort()

    try:
        for batch in range(100):
            await asyncio.gather(*(visit(10 * batch + n) for n in range(10)))
            if batch % 20 == 19:
                sizes.append(f"{megabytes(server.process.pid):.0f}")
        report("Memory after each 200 of 1,000 visits", ", ".join(sizes) + " MB")
    finally:
        await server.kill()


def main(counts):
    runs = [lambda count=count: crowd(count) for count in counts or (100, 250, 350, 450, 800)]
    if not counts:
        runs += [lambda: crowd(100, one_table=True), churn]
    for run in runs:
        with fresh_data():
            asyncio.run(run())


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]])
