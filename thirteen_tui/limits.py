"""Every limit of a server, each with the harm that it prevents.

docs/limits.md has a row for each, in this order, and a test holds the two together.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)  # Limits with equal figures must not share a bucket.
class Rate:
    """The terms of a `TokenBucket`: so many at once, and then so many each second."""

    burst: float
    each_second: float


VISITORS = 500
"""The default of --max-connections. A crowd cannot use up the memory or the open files."""
VISITORS_PER_ADDRESS = 20
"""The default of --max-per-address. One machine cannot fill the server."""
CONNECTIONS = Rate(200, 5)
"""From one address, so that handshakes cannot take the core. A browser makes seven for the page."""
LOGINS = Rate(40, 1 / 5)
"""Visits and exports from one address, since each brings a fresh share of the core."""
LOGIN_SECONDS = 120
"""A connection that starts nothing, or has gone silent, cannot keep its place."""
PING_SECONDS = 25
"""How long a browser may be silent before it is pinged. Proxies close a link that is idle."""
RETURN_SECONDS = 120
"""Nor can an app whose browser has gone."""
CORE_SECONDS = Rate(1, 0.015)
"""For each of a visitor's keys, frames and thinking. Work beyond it goes last, and slows nobody."""
INPUT_BYTES = Rate(256 * 1024, 16 * 1024)
"""From one connection. Keys that are not yet dealt with cannot fill the memory."""
UNSENT_BYTES = 1024 * 1024
"""To one connection. Nor can output that is never read."""
WINDOW = 300, 100
"""Columns and rows. Drawing one frame cannot hold up everyone else."""
WARNINGS = Rate(100, 1 / 5)
"""Lines in the log about refused clients, who could otherwise fill the disk."""

TABLES = 100
"""Tables cannot use up the memory or the open files."""
TABLES_PER_ADDRESS = 10
"""One machine cannot take every table."""
PEOPLE_AT_A_TABLE = 100
"""One step of a game cannot hold up the other tables."""
MASTERS_AT_A_TABLE = 7
"""Nor can its bots' thinking."""
TABLE_LINES = Rate(3000, 50)
"""Lines of record at one table, so that an instant game cannot take the core."""
SAVED_LINES = Rate(200_000, 2)
"""Lines of record played or reviewed for one address, so that it cannot fill the disk."""
LONGEST_GAME = 500_000
"""Lines of record. An endless table cannot grow too long to export or replay."""
LONGEST_READ = 10_000
"""Lines of record in a game that is replayed or reviewed, which is held whole in memory."""
DATABASE_BYTES = 2 * 1024**3
"""Many addresses together cannot fill the disk."""
CHANGES = Rate(200, 1 / 5)
"""New members, names, tables, seats and games from one address. Each is saved, and seen by all."""
WRONG_CODES = Rate(10, 1 / 10)
"""From one address, so that a private table's code or a guest's pass cannot be guessed."""
CHAT_LINES = Rate(4, 1 / 2)
"""From one person, who cannot then drown the others."""
