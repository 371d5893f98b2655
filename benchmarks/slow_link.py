"""The game over SSH through a relay on loopback: 256 kbit/s, and 200 ms of delay each way."""

import asyncio
import re
from statistics import median
from time import perf_counter

from benchmarks.probes import fresh_data, percentile, report
from tests.support.apps import until
from tests.support.guests import Guest, Served, play

BYTES_PER_SECOND = 256_000 / 8
DELAY = 0.2
ESCAPE = "\x1b[27u"
SECONDS = 30


async def carry(reader, writer):
    """Reads at once and delivers late, as a link with deep buffers does."""
    loop, free = asyncio.get_running_loop(), 0.0
    while data := await reader.read(1024):
        free = max(free, loop.time()) + len(data) / BYTES_PER_SECOND
        loop.call_at(free + DELAY, lambda data=data: writer.is_closing() or writer.write(data))
    writer.close()


class Timed(Guest):
    """Notes when each run's number first shows."""

    def __init__(self, connection, size):
        super().__init__(connection, size)
        self.runs = {}

    def data_received(self, data, datatype):
        super().data_received(data, datatype)
        title = "".join(cell.data for _, cell in sorted(self.screen.buffer[0].items()))
        if run := re.search(r"run (\d+)", title):
            self.runs.setdefault(run[1], perf_counter())


def is_chatting(guest):
    return "Say something" in guest.text


async def measure(size, pace):
    server = await Served.start("--pace", pace, log=asyncio.subprocess.DEVNULL)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(
            carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True
        )

    async def sit(name, port):
        connection = await server.connect(name, port=port)
        options = {"term_type": "xterm", "term_size": size, "env": {"COLORTERM": "truecolor"}}
        _, guest = await connection.create_session(
            lambda: Timed(connection, size), encoding=None, **options
        )
        await guest.expect("Play now")
        return guest

    listener = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        near = await sit("Near", server.port)
        far = await sit("Far", listener.sockets[0].getsockname()[1])
        await near.press("\r", "Table 1")
        await far.expect("Table 1")
        await far.press("\x1b[Cv", "Ledger")
        end, keys, start_bytes = perf_counter() + SECONDS, [], (len(near.raw), len(far.raw))
        playing = asyncio.create_task(play([near], lambda: perf_counter() > end - 1))
        while perf_counter() < end:
            shown, start = is_chatting(far), perf_counter()
            far.send(ESCAPE if shown else "t")
            await until(lambda shown=shown: is_chatting(far) != shown)
            keys.append(perf_counter() - start)
        await playing
        lags = [far.runs[run] - near.runs[run] for run in list(far.runs)[1:] if run in near.runs]
        sent = (len(far.raw) - start_bytes[1]) / (len(near.raw) - start_bytes[0])
        report(
            f"Slow link, {size[0]}×{size[1]}, {pace}",
            f"key median {median(keys):.2f} s, p95 {percentile(keys, 0.95):.2f} s; "
            f"at most {max(lags):.2f} s behind a fast link, with {sent:.0%} of its bytes",
        )
    finally:
        listener.close()
        await server.kill()


def main():
    for size, pace in (((80, 24), "normal"), ((80, 24), "fast"), ((120, 40), "fast")):
        with fresh_data():
            asyncio.run(measure(size, pace))
