"""Frees what visitors leave behind, and seldom stops every table to look for it.

Closed screens and apps are full of reference cycles, and looking for cycles among hundreds of apps
takes seconds. So only recent objects are looked at, and they are frozen once they are many. A full
collection waits until far more are frozen than the visitors need, as after some games or a crowd.
"""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Sized
from functools import _lru_cache_wrapper

_SECONDS_BETWEEN_LOOKS = 0.05
_LOOKS_IN_A_ROUND = 200
_NEW_OBJECTS = 15_000
"""So many start a collection of the recent ones."""
_MOST_RECENT = 30_000
_OBJECTS_OF_A_VISITOR = 7_000
_SPARE_OBJECTS = 100_000


async def collect_garbage(visitors: Sized) -> None:
    gc.disable()
    gc.freeze()
    at_first, frozen = gc.get_freeze_count(), 0
    while True:
        crowd = 0  # The largest in this round, since an app outlives its visit by a moment.
        for _ in range(_LOOKS_IN_A_ROUND):
            crowd = max(crowd, len(visitors))
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            frozen += _collect_recent()
        needed = crowd * _OBJECTS_OF_A_VISITOR
        if frozen < 3 * needed + _SPARE_OBJECTS:
            continue
        # What was in no cycle has been freed since. Counting takes a tenth as long as collecting.
        frozen = gc.get_freeze_count() - at_first
        if frozen >= 2 * needed + _SPARE_OBJECTS / 2:
            _collect_everything()
            frozen = needed


def _collect_recent() -> int:
    """Gives the number of objects that it has frozen."""
    if gc.get_count()[0] < _NEW_OBJECTS:
        return 0
    gc.collect()
    if (recent := _count_unfrozen()) < _MOST_RECENT:
        return 0
    gc.freeze()
    return recent


def _count_unfrozen() -> int:
    """In one call, so that no other thread runs while the list of them exists.

    The list may hold a tuple that the evaluator is still building, which would then fail.
    """
    return sum(map(len, map(gc.get_objects, [None])))


def _collect_everything() -> None:
    gc.unfreeze()
    gc.collect()
    _empty_caches()
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _empty_caches() -> None:
    """Their entries lie all over the heap, and each keeps a page from going back to the system."""
    for each in gc.get_referrers(_lru_cache_wrapper):
        if type(each) is _lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
