"""Many players on one server, which is held to one core. This process is all the clients.

python -m benchmarks.load [--scale 0.2] [--minute 5] [hundred] [crowd] [rude] [web]
"""

import asyncio
import gc
import os
from argparse import ArgumentParser
from contextlib import asynccontextmanager, closing
from functools import cache
from time import perf_counter
from typing import NamedTuple

from benchmarks.players import LARGEST, SshPlayer, WebPlayer, misbehave
from benchmarks.probes import cpu_seconds, fresh_data, megabytes, percentile, report
from tests.support.guests import Served
from thirteen_tui.serving.files import server_folder
from thirteen_tui.store.database import Database

CORES = sorted(os.sched_getaffinity(0))
PRELUDE = "from benchmarks.probes import instrument_server; instrument_server()"
RUDE_GUESTS = 10


class Figures(NamedTuple):
    """What the players met over some time. Nothing in that time is left out."""

    keys: list[float]
    """The seconds from each key to its paint."""
    frames: float
    """Frames a second, for each player."""
    cpu: float
    stall: float
    """The longest time for which the server's event loop was held up."""
    collections: int
    """Full collections of garbage."""
    games: int
    """Games that ended."""
    memory: float
    """The server's resident megabytes at the end."""

    @classmethod
    def over(cls, minutes):
        keys, frames, cpu, stalls, collections, games, memory = zip(*minutes, strict=True)
        means = sum(frames) / len(minutes), sum(cpu) / len(minutes)
        keys = [key for minute in keys for key in minute]
        return cls(keys, *means, max(stalls), sum(collections), sum(games), memory[-1])

    def __str__(self):
        p50, p99 = (percentile(self.keys, share) * 1000 for share in (0.5, 0.99))
        return (
            f"{self.frames:.1f} frames a second; key p50 {p50:.1f} ms, p99 {p99:.1f} ms; "
            f"{self.cpu:.0%} CPU; longest stall {self.stall * 1000:.0f} ms; "
            f"{self.collections} full collections; {self.games} games ended; {self.memory:.0f} MB"
        )


class Crowd:
    """A server, and players who go on playing until it ends."""

    def __init__(self, server):
        self.server, self._pid = server, server.process.pid
        self.players, self.tasks, self._keys = [], [], []

    async def seat(self, kind, number):
        for each in range(number):
            self.players.append(player := await kind.arrive(self.server, f"p{each}"))
            await player.sit()
        self.tasks += [asyncio.create_task(player.play(self._keys)) for player in self.players]
        await asyncio.sleep(options().minute / 6)  # The evaluator loads, and the games get going.
        await self.server.report("stall")
        self._keys.clear()

    async def minute(self):
        """The figures of the next minute, which starts where the last one ended."""
        before = self._totals()
        await asyncio.sleep(options().minute)
        for task in self.tasks:
            if task.done():
                task.result()  # A player who waited in vain must not pass unseen.
        stall, collections = (await self.server.report("stall")).split()
        keys, self._keys[:] = self._keys.copy(), []
        passed = (now - then for now, then in zip(self._totals(), before, strict=True))
        seconds, cpu, frames, events, games = passed
        assert events, "the games stand still"
        rates = frames / seconds / len(self.players), cpu / seconds
        return Figures(keys, *rates, float(stall), int(collections), games, megabytes(self._pid))

    def _totals(self):
        with closing(Database(server_folder())) as database:
            (counts,) = database.read(
                "SELECT (SELECT count(*) FROM events), count(chips) FROM games"
            )
        frames = sum(player.frames for player in self.players)
        return perf_counter(), cpu_seconds(self._pid), frames, *counts


@asynccontextmanager
async def playing(number, kind=SshPlayer):
    with fresh_data() as folder, (folder / "log").open("wb") as log:
        settings = "--pace", "normal", "--web", 0
        server = await Served.start(*settings, prelude=PRELUDE, log=log)
        os.sched_setaffinity(server.process.pid, CORES[:1])
        os.sched_setaffinity(0, CORES[-1:])
        crowd = Crowd(server)
        try:
            await crowd.seat(kind, max(2, round(number * options().scale)))
            yield crowd
        finally:
            for task in crowd.tasks:
                task.cancel()
            for player in crowd.players:
                player.leave()
            await server.kill()
        assert "Traceback" not in (text := (folder / "log").read_text()), text


async def ten_minutes(number):
    """Long enough for games to end, which is when screens are closed and garbage is made."""
    async with playing(number) as crowd:
        minutes = []
        while len(minutes) < 10:
            minutes.append(await crowd.minute())
            report(f"{len(crowd.players)} players, minute {len(minutes)}", minutes[-1])
        report("  all ten minutes", Figures.over(minutes))


async def rude():
    async with playing(100) as crowd:
        for number in range(RUDE_GUESTS):
            guest = await SshPlayer.arrive(crowd.server, f"r{number}", LARGEST)
            await guest.sit()
            crowd.tasks.append(asyncio.create_task(misbehave(guest, number)))
        report(f"{len(crowd.players)} players and {RUDE_GUESTS} rude guests", await crowd.minute())


async def web():
    async with playing(100, WebPlayer) as crowd:
        report(f"{len(crowd.players)} players in browsers", await crowd.minute())


PARTS = {
    "hundred": lambda: ten_minutes(100),
    "crowd": lambda: ten_minutes(250),
    "rude": rude,
    "web": web,
}


@cache
def options():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of players")
    parser.add_argument("--minute", type=float, default=60, help="its seconds, for a quick trial")
    return parser.parse_args()


async def main():
    gc.disable()  # The clients' pauses would be timed as the server's.
    for part in options().parts or PARTS:
        await PARTS[part]()


if __name__ == "__main__":
    asyncio.run(main())
