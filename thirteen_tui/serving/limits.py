"""Old names of what is now in thirteen_tui/limits.py, until their last users have moved."""

from thirteen_tui import limits

KEEPALIVE_SECONDS = limits.LOGIN_SECONDS // 4
LONGEST_MESSAGE = 64 * 1024
RESIZE_SECONDS = 0.1
WIDEST, TALLEST = limits.WINDOW
OUTPUT_PAUSE = 32 * 1024
RETURN_SECONDS = limits.RETURN_SECONDS
