"""What one client may cost the server. docs/limits.md lists these, and serving/shares.py's."""

LOGIN_SECONDS = 120
"""To log in and start the game, or an export. It is what OpenSSH allows."""
KEEPALIVE_SECONDS = 30

PER_ADDRESS = 20
"""Visitors, unless --max-per-address is given. By default loopback is not counted."""
ARRIVING = 100
"""Connections that have not logged in, or as many as --max-connections if that is more."""

# For each visitor that an address is allowed. A browser makes seven connections to fetch the page.
ARRIVING_EACH = 3
CONNECT_BURST_EACH, CONNECTS_PER_SECOND_EACH = 10, 0.25
LOGIN_BURST_EACH, LOGINS_PER_SECOND_EACH = 2, 0.01
"""Logins are counted because each brings a fresh share of the core."""

SESSION_BURST, SESSIONS_PER_SECOND = 20, 1
"""Games or exports on one SSH connection, which runs one at a time."""

INPUT_BURST, INPUT_PER_SECOND = 256 * 1024, 16 * 1024
"""Bytes of any kind. A client that sends more is disconnected."""
INPUT_SLICE = 1024
"""Bytes that are parsed before others have their turn."""
LONGEST_MESSAGE = 64 * 1024
"""From a browser."""
RESIZE_SECONDS = 0.1
"""The screen is laid out again no more often than this."""
WIDEST, TALLEST = 300, 100

OUTPUT_PAUSE = 32 * 1024
"""With this many bytes waiting to be sent, frames are dropped."""
OUTPUT_MOST = 1024 * 1024
"""With this many, the client is disconnected."""

WARNING_BURST, WARNINGS_PER_SECOND = 100, 0.2
"""Lines in the log about clients that were refused or dropped."""
