"""Keeps the garbage collector from stopping every table.

Looking for cycles among hundreds of apps takes a second or more. So the collector looks only at
what is new, and what survives is frozen. Screens and apps that close later are freed by their
reference counts, since textual_compat.py keeps them out of cycles. In case some are missed,
everything is looked at once memory has grown by far more than new visitors account for.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_SECONDS_BETWEEN = 0.1
_ROUNDS_BETWEEN_COUNTS = 50
"""Counting the blocks of memory takes a few milliseconds."""
_BLOCKS_FOR_A_VISITOR = 40_000
_GROWTH = 1.5


async def collect_garbage(visitors: Sized) -> None:
    gc.disable()
    try:
        while True:
            gc.unfreeze()
            _collect_and_freeze()
            limit, counted = sys.getallocatedblocks() * _GROWTH, len(visitors)
            while sys.getallocatedblocks() < limit + _room_for(len(visitors) - counted):
                for _ in range(_ROUNDS_BETWEEN_COUNTS):
                    await asyncio.sleep(_SECONDS_BETWEEN)
                    _collect_and_freeze()
    finally:
        gc.enable()


def _room_for(newcomers: int) -> int:
    return max(0, newcomers) * _BLOCKS_FOR_A_VISITOR


def _collect_and_freeze() -> None:
    gc.collect()
    gc.freeze()
