"""Keeps the garbage collector from stopping every table, as far as it can be.

Closed screens and apps are full of reference cycles, but looking for cycles among hundreds of apps
takes a second. So the collector looks only at recent objects, and freezes the survivors whenever
they make that slow. A screen or a visit that ends soon is freed this way. One that was frozen first
waits for a full collection, which is made when memory has grown or everyone has left.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from math import inf
from time import monotonic, thread_time

_SECONDS_BETWEEN = 0.1
_NEW_OBJECTS = 5_000
_LONGEST_COLLECTION = 0.03
_ROUNDS_BETWEEN_COUNTS = 20
"""Counting the blocks of memory takes a few milliseconds."""
_BLOCKS_FOR_A_VISITOR = 25_000
_GROWTH = 1.5
_SECONDS_EMPTY = 3
"""A visit's cancelled timers keep hold of its app for a moment after it has ended."""


async def collect_garbage(visitors: Sized) -> None:
    gc.disable()
    try:
        while True:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            await _until_grown_or_empty(visitors)
    finally:
        gc.enable()


async def _until_grown_or_empty(visitors: Sized) -> None:
    """Collect what is recent. Growth that newcomers account for does not count."""
    blocks, counted = sys.getallocatedblocks(), len(visitors)
    last_visited = inf
    while monotonic() < last_visited + _SECONDS_EMPTY or visitors:
        for _ in range(_ROUNDS_BETWEEN_COUNTS):
            await asyncio.sleep(_SECONDS_BETWEEN)
            if visitors:
                last_visited = monotonic()
            if gc.get_count()[0] > _NEW_OBJECTS:
                _collect_recent()
        newcomers = max(0, len(visitors) - counted)
        if sys.getallocatedblocks() > blocks * _GROWTH + newcomers * _BLOCKS_FOR_A_VISITOR:
            return


def _collect_recent() -> None:
    start = thread_time()
    gc.collect()
    if thread_time() - start > _LONGEST_COLLECTION:
        gc.freeze()
