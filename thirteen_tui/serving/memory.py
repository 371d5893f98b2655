"""Keeps the garbage collector from stopping every table.

Closed screens and apps are full of reference cycles, and looking for cycles among hundreds of apps
takes a second. So Python is left to collect only young objects. A full collection is made when
there is far more in memory than the visitors account for, as after a crowd has left.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_YOUNG_ONLY = 10_000, 3, 2**31 - 1
"""The collector's thresholds. The third, which would start a full collection, is never reached."""
_BLOCKS_FOR_A_VISITOR = 60_000
"""Of memory, as Python counts them. It is about three times what a player holds."""
_SPARE_BLOCKS = 100_000
_SECONDS_BETWEEN_LOOKS = 5
_SECONDS_BETWEEN_COLLECTIONS = 30


async def collect_garbage(visitors: Sized) -> None:
    gc.set_threshold(*_YOUNG_ONLY)
    when_empty = sys.getallocatedblocks() + _SPARE_BLOCKS
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if sys.getallocatedblocks() > when_empty + len(visitors) * _BLOCKS_FOR_A_VISITOR:
            gc.collect()
            await asyncio.sleep(_SECONDS_BETWEEN_COLLECTIONS)
