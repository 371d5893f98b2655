"""Thinking without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

# One thread, however many tables there are. NumPy lets go of the interpreter's lock every few
# microseconds, so the event loop gets it at once; more threads would only queue for it.
_THINKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="evaluator")


async def think(work: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
    """Jobs take turns, so keep each to one position. A cancelled one that has not begun is free."""
    return await asyncio.get_running_loop().run_in_executor(_THINKER, work, *arguments)
