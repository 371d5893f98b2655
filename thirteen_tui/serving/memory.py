"""Frees what visitors leave behind, without stopping every table to look for it.

Closed screens and apps are full of reference cycles, and looking for cycles among hundreds of apps
takes a second. So Python is left to collect only young objects. A full collection is made when
there are far more objects than the visitors account for, as after a crowd has left.
"""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Sized
from functools import _lru_cache_wrapper

_YOUNG_ONLY = 10_000, 3, 2**31 - 1
"""The collector's thresholds. The third, which would start a full collection, is never reached."""
_OBJECTS_FOR_A_VISITOR = 20_000
"""About four times what a player holds."""
_SPARE_OBJECTS = 100_000
_SECONDS_BETWEEN_COUNTS = 15


async def collect_garbage(visitors: Sized) -> None:
    gc.set_threshold(*_YOUNG_ONLY)
    when_empty = len(gc.get_objects()) + _SPARE_OBJECTS
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)
        if len(gc.get_objects()) > when_empty + len(visitors) * _OBJECTS_FOR_A_VISITOR:
            _give_memory_back()


def _give_memory_back() -> None:
    """Caches are emptied too: their entries lie all over the heap, and each holds on to a page."""
    for each in gc.get_objects():
        if type(each) is _lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
