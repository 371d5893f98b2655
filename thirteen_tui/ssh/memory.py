"""Keeps the garbage collector from stopping every table several times a second.

Frames leave no cycles behind, but looking for some among hundreds of apps takes tens of
milliseconds even in the youngest generation. Only closed screens and apps leave any, so the
collector runs only when memory has grown.
"""

import asyncio
import gc
import sys

_GROWTH = 1.4


async def collect_only_when_grown() -> None:
    gc.freeze()
    gc.disable()
    try:
        while True:
            gc.collect()
            limit = sys.getallocatedblocks() * _GROWTH
            while sys.getallocatedblocks() < limit:
                await asyncio.sleep(1)
    finally:
        gc.enable()
