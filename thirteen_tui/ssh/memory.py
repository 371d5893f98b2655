"""Keeps the garbage collector from stopping every table at once.

A full collection walks every live app, which takes hundreds of milliseconds on a busy server.
So what has lived a while is frozen, and is walked again only when enough visitors have left.
"""

import asyncio
import gc
from collections.abc import Callable

_SECONDS = 1.0
_FEWEST_DEPARTURES = 25
_LONGEST_WAIT = 3600


async def keep_pauses_short(present: Callable[[], int], departed: Callable[[], int]) -> None:
    swept = waited = 0
    while True:
        waited += 1
        if departed() - swept >= max(_FEWEST_DEPARTURES, present()) or waited > _LONGEST_WAIT:
            swept, waited = departed(), 0
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        await asyncio.sleep(_SECONDS)
