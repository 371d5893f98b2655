"""What one visitor's stored games cost everyone else, at 200 games and at 2,000.

Each figure is the CPU time of the event loop's thread, from a key to the screen that it opens.
"""

import asyncio
import gc
from statistics import median
from time import thread_time

from benchmarks.probes import fresh_data, report
from tests.support.apps import press, see, settled, text_of
from tests.support.clubs import NEVER, arrive, finish, next_game, opens, starts
from tests.support.games import play_until, table_of
from tests.support.guests import items_of
from tests.support.visitors import at_screen
from thirteen_tui import limits
from thirteen_tui.club.club import Club
from thirteen_tui.play.series import Series
from thirteen_tui.store.database import Database

SIZES = 200, 2000
TERMS = {"cast": ["cautious", "chaser"]}


async def own_games(session, wins):
    """Plays a game each time that it is asked, and gives what it cost to deal."""
    series, dealt = Series.begin(session.profile, table_of(bots=2, **TERMS), wins=wins), 0
    while True:
        play_until(series.host)
        yield dealt
        start = thread_time()
        series = series.next_game()
        dealt = thread_time() - start


async def shared_games(session, wins):
    starts(opens(session, 3, wins=wins, **TERMS))
    dealt = 0
    while True:
        await finish(session)
        yield dealt
        start = thread_time()
        await next_game(session)
        dealt = thread_time() - start


async def cost_of(app, key, word):
    """Press a key and wait for a word. The emulated terminal is fed only after the timing."""
    terminal, sent, shown = app.terminal, bytearray(), asyncio.Event()

    def write(data):
        sent.extend(data)
        if word.encode() in data:
            shown.set()

    gc.collect()
    terminal.write, start = write, thread_time()
    terminal.received(key.encode())
    await asyncio.wait_for(shown.wait(), 60)
    cost = thread_time() - start
    del terminal.write
    terminal.write(bytes(sent))
    await see(app, word)
    return cost


async def screens(club):
    """The costs of opening the career, its history, and a replay and a review from that."""
    async with at_screen(club, "Ann") as app:
        app.call_later(app.session.step_away)
        app.call_later(app.go_home)
        await see(app, "Settings")
        await press(app, *["down"] * items_of(text_of(app)).index("Results"), "enter")
        await see(app, "Career")
        costs = [await cost_of(app, "\r", "Rung"), await cost_of(app, "\t", "result")]
        for key, word in (("r", "Ledger"), ("v", "Mistakes")):
            await settled(app)
            costs.append(await cost_of(app, key, word))
            await press(app, "escape")
            await see(app, "Your result")
        return costs


async def measure(folder, games, wins):
    club, played = Club(Database(folder), "instant", NEVER), 0
    dealing = games(session := arrive(club, "Ann"), wins)
    for size in SIZES:
        dealt = [await anext(dealing) for _ in range(size - played)]
        opened = zip(*[await screens(club) for _ in range(3)], strict=True)
        figures = " ".join(f"{median(times) * 1000:7.1f}" for times in (dealt[-50:], *opened))
        kind = games.__name__.replace("_", " ") + ", in one series" * bool(wins)
        report(f"{size:,} {kind}", figures)
        played = size
        session.return_to_seat()
    club.halt()


if __name__ == "__main__":
    limits.CHANGES = limits.TABLE_LINES = limits.SAVED_LINES = limits.Rate(10**9, 1)
    report("In milliseconds", "   deal  career history  replay  review")
    for games in (own_games, shared_games):
        for wins in (0, 1000):
            with fresh_data() as folder:
                asyncio.run(measure(folder, games, wins))
