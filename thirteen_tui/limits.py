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
"""The default of --max-connections, so that a crowd cannot use up the memory or the open files."""
VISITORS_PER_ADDRESS = 20
"""The default of --max-per-address, so that one machine cannot fill the server."""
CONNECTIONS = Rate(200, 5)
"""How fast one address may open connections, so that handshakes cannot take the core."""
LOGINS = Rate(40, 1 / 5)
"""How often one address may start a visit or an export. Each brings a fresh share of the core."""
LOGIN_SECONDS = 120
"""How long a connection that starts nothing, or a silent SSH client, keeps its place."""
PING_SECONDS = 25
"""How long a browser may be silent before it is pinged. Proxies close a link that is idle."""
RETURN_SECONDS = 120
"""How long an app waits for a browser that has gone, while it takes up a visitor's place."""
CORE_SECONDS = Rate(1, 0.015)
"""How much CPU time each of a visitor's keys, frames and thinking may use. More work goes last."""
INPUT_BYTES = Rate(256 * 1024, 16 * 1024)
"""How fast one connection may send input, so that waiting keys cannot fill the memory."""
UNSENT_BYTES = 1024 * 1024
"""Output that may wait for one connection, so that one that never reads cannot fill the memory."""
WINDOW = 300, 100
"""The most columns and rows that are drawn, so that one frame cannot hold up everyone else."""
WARNINGS = Rate(100, 1 / 5)
"""How fast lines about refused clients are logged, since they could otherwise fill the disk."""

TABLES = 100
"""The most open tables in all, so that they cannot use up the memory or the open files."""
TABLES_PER_ADDRESS = 10
"""The most open tables from one address, so that one machine cannot take them all."""
PEOPLE_AT_A_TABLE = 100
"""The most people seated at one table, so that a step of its game cannot hold up the rest."""
MASTERS_AT_A_TABLE = 7
"""The most masters at one table. Each searches for its amounts, so more would slow the server."""
TABLE_LINES = Rate(3000, 50)
"""How fast one table may add lines to its record, so that an instant game cannot take the core."""
SAVED_LINES = Rate(200_000, 2)
"""How fast one address may play or review lines of record, so that it cannot fill the disk."""
LONGEST_GAME = 500_000
"""The most lines of record in one game, so that an endless table cannot grow too long to export."""
LONGEST_READ = 10_000
"""The most lines of record in a game that is replayed or reviewed, as it is held whole
in memory."""
DATABASE_BYTES = 2 * 1024**3
"""The size at which the database takes nothing new, so that visitors cannot fill the disk."""
CHANGES = Rate(200, 1 / 5)
"""How fast one address may make new members, names, tables, seats and games.

Each is saved, and seen by all.
"""
WRONG_CODES = Rate(10, 1 / 10)
"""How often one address may try a wrong code or pass, so that none can be guessed."""
DEVICE_CODE_SECONDS = 600
"""How long a code for adding a device holds, so that one left on a screen soon does no harm."""
CHAT_LINES = Rate(4, 1 / 2)
"""How fast one person may send lines of chat, so that nobody can drown out the others."""
