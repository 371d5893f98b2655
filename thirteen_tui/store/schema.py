"""The layout of the file. A released migration is never edited: a new one is added after it."""

from pathlib import Path

APPLICATION_ID = 0x54523133  # "TR13"

MIGRATIONS = tuple(
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
)
