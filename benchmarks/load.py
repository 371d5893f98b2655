"""Many players on one server, which is held to one core. This process is all the clients.

python -m benchmarks.load [--scale 0.2] [--seconds 5] [crowd] [long] [rude] [web] [more]
"""

import asyncio
import gc
import os
import signal
from argparse import ArgumentParser
from contextlib import asynccontextmanager, closing
from functools import cache
from itertools import count
from math import ceil
from time import perf_counter
from typing import NamedTuple

from benchmarks.players import LARGEST, SshPlayer, WebPlayer, misbehave
from benchmarks.probes import cpu_seconds, fresh_data, megabytes, percentile, report
from tests.support.guests import Served
from thirteen_tui.club.seats import WALK_IN_SEATS
from thirteen_tui.serving.files import server_folder
from thirteen_tui.store.database import Database

CORES = sorted(os.sched_getaffinity(0))
PRELUDE = "from benchmarks.probes import instrument_server; instrument_server()\n"
VISITS_A_SECOND = 2
RUDE_GUESTS = 10
LONG_MINUTES = 5
SECONDS_TO_LOAD = 3
"""For what all players share, such as the evaluator."""
SECONDS_TO_SETTLE = 35
"""The server looks for what a crowd has left every 10 s, and needs to look twice."""


class Figures(NamedTuple):
    players: int
    keys: list[float]
    frames: float
    """A second, for each player."""
    flips: float
    """A second, at each table. It shows that the games are not standing still."""
    cpu: float
    memory: float
    """The most, in MB above that of the server with one player."""
    stall: float

    @property
    def memory_each(self):
        return self.memory / (self.players - 1)

    def __str__(self):
        p50, p99 = (percentile(self.keys, share) * 1000 for share in (0.5, 0.99))
        return (
            f"{self.frames:.1f} frames a second; key p50 {p50:.1f} ms, p99 {p99:.1f} ms; "
            f"{self.cpu:.0%} CPU; {self.memory_each:.2f} MB each; "
            f"longest stall {self.stall * 1000:.0f} ms; {self.flips:.2f} flips a second at a table"
        )


def flips_so_far():
    with closing(Database(server_folder())) as database:
        return database.read("SELECT count(*) FROM events WHERE line LIKE '%\"flip\"%'")[0][0]


class Crowd:
    """A server, and players who go on playing until it ends."""

    def __init__(self, server, tasks):
        self.server, self.pid, self.tasks = server, server.process.pid, tasks
        self.players, self._keys, self.base = [], [], None

    async def seat(self, kind, number):
        for each in range(number):
            player = await kind.arrive(self.server, f"p{each}")
            await player.sit()
            self.players.append(player)
            if not self.base:
                await asyncio.sleep(SECONDS_TO_LOAD)
                self.base = megabytes(self.pid)
        self.tasks += [asyncio.create_task(player.play(self._keys)) for player in self.players]

    async def measure(self, seconds):
        await self._longest_stall()
        self._keys.clear()
        frames, flips, memory = self._frames(), flips_so_far(), 0
        cpu, start = cpu_seconds(self.pid), perf_counter()
        while perf_counter() < start + seconds:
            await asyncio.sleep(0.25)
            memory = max(memory, megabytes(self.pid) - self.base)
        seconds, players = perf_counter() - start, len(self.players)
        for task in self.tasks:
            if task.done():
                task.result()  # A player who waited in vain must not pass unseen.
        frames = (self._frames() - frames) / seconds / players
        cpu = (cpu_seconds(self.pid) - cpu) / seconds
        flips = (flips_so_far() - flips) / seconds / ceil(players / WALK_IN_SEATS)
        assert flips, "the games stand still"
        stall = await self._longest_stall()
        return Figures(players, self._keys.copy(), frames, flips, cpu, memory, stall)

    async def full_collection(self):
        """How long the tables stop for one."""
        self.server.process.send_signal(signal.SIGUSR2)
        await asyncio.sleep(0.5)
        return await self._longest_stall()

    def leave(self):
        for task in self.tasks:
            task.cancel()
        for player in self.players:
            player.leave()

    async def come_and_go(self):
        for number in count():
            pause = asyncio.sleep(1 / VISITS_A_SECOND)
            await asyncio.gather(pause, self._visit(f"v{number}"))

    async def _visit(self, name):
        visitor = await SshPlayer.arrive(self.server, name)
        await visitor.sit()
        visitor.leave()

    def _frames(self):
        return sum(player.frames for player in self.players)

    async def _longest_stall(self):
        """Since the last time that this was asked."""
        return float(await self.server.report("stall"))


@asynccontextmanager
async def playing(number, kind=SshPlayer):
    with fresh_data() as folder, (folder / "log").open("wb") as log:
        os.environ.setdefault("PYTHONMALLOC", "malloc")  # As the manual's service has it.
        settings = "--pace", "normal", "--max-connections", 1000, "--web", 0
        server = await Served.start(*settings, prelude=PRELUDE, log=log)
        os.sched_setaffinity(server.process.pid, CORES[:1])
        os.sched_setaffinity(0, CORES[-1:])
        crowd = Crowd(server, [])
        try:
            await crowd.seat(kind, max(2, round(number * options().scale)))
            await asyncio.sleep(options().seconds * 0.8)
            yield crowd
        finally:
            crowd.leave()
            await server.kill()
        assert "Traceback" not in (text := (folder / "log").read_text()), text


async def figures_of(number, kind=SshPlayer):
    async with playing(number, kind) as crowd:
        # A few tables take longer to give a steady average.
        return await crowd.measure(options().seconds * (2 if number < 50 else 1))


_usual = {}


async def usual(number):
    """The figures of so many SSH players, measured once."""
    if number not in _usual:
        _usual[number] = figures = await figures_of(number)
        report(f"{figures.players} players", figures)
    return _usual[number]


def report_smoothness(many, few):
    report(f"{many.players} players", many)
    report(f"  frames, beside those of {few.players}", f"{many.frames / few.frames:.0%}")


async def crowd():
    few = await usual(25)
    async with playing(250) as crowd:
        before = await crowd.measure(options().seconds)
        report_smoothness(before, few)
        crowd.tasks.append(asyncio.create_task(crowd.come_and_go()))
        after = await crowd.measure(options().seconds * 1.5)
        report(f"  while up to {VISITS_A_SECOND} others a second come and go", after)
        stall = await crowd.full_collection()
        report("  a full collection, as when memory has grown", f"{stall * 1000:.0f} ms")
        most = megabytes(crowd.pid)
        crowd.leave()
        await asyncio.sleep(SECONDS_TO_SETTLE)
        sizes = f"{crowd.base:.0f}, {most:.0f} and {megabytes(crowd.pid):.0f} MB"
        report("  memory with one player, with all, and after they have left", sizes)


async def long():
    """Players who leave the core some room must be served as well at the end as at first."""
    async with playing(50) as crowd:
        for minute in range(1, LONG_MINUTES + 1):
            figures = await crowd.measure(options().seconds * 5)
            report(f"{figures.players} players, minute {minute}", figures)


async def more():
    few = await usual(25)
    report_smoothness(await figures_of(500), few)


async def rude():
    async with playing(100) as crowd:
        _usual[100] = before = await crowd.measure(options().seconds)
        report(f"{before.players} players", before)
        for number in range(RUDE_GUESTS):
            guest = await SshPlayer.arrive(crowd.server, f"r{number}", LARGEST)
            await guest.sit()
            crowd.tasks.append(asyncio.create_task(misbehave(guest, number)))
        after = await crowd.measure(options().seconds * 1.5)
        report(f"  beside {RUDE_GUESTS} guests who do their worst at 300×100", after)
        report("  memory that those guests add", f"{after.memory - before.memory:.0f} MB")


async def web():
    ssh, browsers = await usual(100), await figures_of(100, WebPlayer)
    report(f"{browsers.players} browser players", browsers)
    ratios = browsers.cpu / ssh.cpu, browsers.memory / ssh.memory
    report("  beside SSH players", "{:.2f} × the CPU, {:.2f} × the memory".format(*ratios))


PARTS = {part.__name__: part for part in (crowd, long, rude, web, more)}


@cache
def options():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of players")
    parser.add_argument("--seconds", type=float, default=12, help="for each measurement")
    return parser.parse_args()


async def main():
    gc.disable()  # The clients' pauses would be timed as the server's.
    for part in options().parts or PARTS:
        await PARTS[part]()


if __name__ == "__main__":
    asyncio.run(main())
