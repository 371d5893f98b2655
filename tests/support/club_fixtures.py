"""Fixtures for tests that need a club in this process."""

import asyncio
from itertools import count

import pytest

from tests.support.clubs import NEVER
from thirteen_tui.club.club import Club
from thirteen_tui.play import dealer


@pytest.fixture
def seeded(monkeypatch):
    """The same cards on every run, though a shared table takes no seed."""
    seeds = count()
    monkeypatch.setattr(dealer, "SystemRandom", lambda: dealer.Random(next(seeds)))


@pytest.fixture
async def start_club(database, seeded, caplog):
    """Starts the club, or stops it and starts it again."""
    clubs = []

    def start(clock=NEVER):
        if clubs:
            clubs[-1].halt()
        clubs.append(Club(database, "instant", clock))
        return clubs[-1]

    yield start
    clubs[-1].halt()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def club(start_club):
    return start_club()


@pytest.fixture
async def time_passes(monkeypatch):
    """Moves the event loop's time on by so many seconds, and lets what fell due happen."""
    loop, skipped = asyncio.get_running_loop(), 0
    real_time = loop.time
    monkeypatch.setattr(loop, "time", lambda: real_time() + skipped)

    async def skip(seconds):
        nonlocal skipped
        skipped += seconds
        await asyncio.sleep(1e-9)  # A timer, and so after all those that have fallen due.

    return skip
