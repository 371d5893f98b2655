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
    """Run some work in the evaluator's thread, and give its result.

    Jobs take turns, so keep each to one position. One that is cancelled before it has begun costs
    nothing.
    """
    return await asyncio.get_running_loop().run_in_executor(_THINKER, work, *arguments)
