"""Frees what visitors leave behind, without stopping every table to look for it.

Closed screens and apps are full of reference cycles, and looking for cycles among hundreds of apps
takes a second. So Python is left to collect only young objects. A full collection is made when
there are far more objects than the visitors account for, as after some games or a crowd.
"""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Sized
from functools import _lru_cache_wrapper

_NEW_OBJECTS = 6_000
"""So many start a young collection, and every fifth of those looks at the survivors too."""
_NEVER = 2**31 - 1
_OBJECTS_FOR_A_VISITOR = 20_000
"""About three times what a player holds."""
_SPARE_OBJECTS = 100_000
_SECONDS_BETWEEN_LOOKS = 15


async def collect_garbage(visitors: Sized) -> None:
    gc.set_threshold(_NEW_OBJECTS, 3, _NEVER)
    at_start = len(gc.get_objects())
    counted, when_empty = at_start - _survivors(), at_start + _SPARE_OBJECTS
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if counted + _survivors() > when_empty + len(visitors) * _OBJECTS_FOR_A_VISITOR:
            _give_memory_back()
            counted = len(gc.get_objects()) - _survivors()


def _survivors() -> int:
    """About how many objects have outlived young collections. To count them would be a stall."""
    young = gc.get_stats()[:2]
    return sum(each["collections"] * _NEW_OBJECTS - each["collected"] for each in young)


def _give_memory_back() -> None:
    """Caches are emptied too: their entries lie all over the heap, and each holds on to a page."""
    for each in gc.get_objects():
        if type(each) is _lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
