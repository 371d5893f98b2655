"""What one client may cost the server. docs/hosting.md lists these with the club's own."""

LOGIN_SECONDS = 20
"""To authenticate and start the game, or an export."""
PER_ADDRESS = 20
"""Connections, unless --max-per-address is given. By default loopback is not counted."""
KEEPALIVE_SECONDS = 30
SESSION_BURST, SESSIONS_PER_SECOND = 20, 1
"""Games or exports on one connection, which runs one at a time."""

INPUT_BURST, INPUT_PER_SECOND = 256 * 1024, 16 * 1024
"""Bytes of any kind. A client that sends more is disconnected."""
KEY_BURST, KEYS_PER_SECOND = 200, 200
"""Keys beyond these wait their turn."""
RESIZE_SECONDS = 0.1
"""The screen is laid out again no more often than this."""
WIDEST, TALLEST = 300, 100

OUTPUT_PAUSE = 32 * 1024
"""With this many bytes waiting to be sent, frames are dropped."""
OUTPUT_MOST = 1024 * 1024
"""With this many, the client is disconnected."""
