"""The lobby and the shared table."""
