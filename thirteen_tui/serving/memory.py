"""Keeps the garbage collector from stopping every table.

Looking for cycles among hundreds of apps takes a second or more. So the collector looks only at
what is new, and what survives is frozen. Screens and apps that close later are freed by their
reference counts, since textual_compat.py keeps them out of cycles. A few small cycles remain, so
everything is looked at when the server empties, or if memory grows far more than it should.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_SECONDS_BETWEEN = 0.1
_ROUNDS_BETWEEN_COUNTS = 50
"""Counting the blocks of memory takes a few milliseconds."""
_BLOCKS_FOR_A_VISITOR = 40_000
_GROWTH, _GROWTH_WHEN_EMPTY = 2.0, 1.1


async def collect_garbage(visitors: Sized) -> None:
    gc.disable()
    try:
        while True:
            gc.unfreeze()
            _collect_and_freeze()
            await _until_grown(visitors)
    finally:
        gc.enable()


async def _until_grown(visitors: Sized) -> None:
    blocks, counted = sys.getallocatedblocks(), len(visitors)
    while True:
        for _ in range(_ROUNDS_BETWEEN_COUNTS):
            await asyncio.sleep(_SECONDS_BETWEEN)
            _collect_and_freeze()
        allowed = blocks * (_GROWTH if visitors else _GROWTH_WHEN_EMPTY)
        newcomers = max(0, len(visitors) - counted)
        if sys.getallocatedblocks() > allowed + newcomers * _BLOCKS_FOR_A_VISITOR:
            return


def _collect_and_freeze() -> None:
    gc.collect()
    gc.freeze()
