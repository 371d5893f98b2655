"""The server's event loop, which charges each callback to the visitor that it works for."""

import asyncio
import sys
from collections.abc import Callable
from contextvars import Context
from typing import TypeVarTuple

from thirteen_tui.ui.shares import current_share

Ts = TypeVarTuple("Ts")

if sys.platform == "win32":
    _PlatformLoop = asyncio.ProactorEventLoop
else:
    _PlatformLoop = asyncio.SelectorEventLoop


class MeteredLoop(_PlatformLoop):
    """Every step of a task and every timer is scheduled through one of these two methods."""

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        if share := current_share.get() if context is None else context.get(current_share):
            return super().call_soon(share.run, callback, *args, context=context)
        return super().call_soon(callback, *args, context=context)

    def call_at(
        self,
        when: float,
        callback: Callable[[*Ts], object],
        *args: *Ts,
        context: Context | None = None,
    ) -> asyncio.TimerHandle:
        if share := current_share.get() if context is None else context.get(current_share):
            return super().call_at(when, share.run, callback, *args, context=context)
        return super().call_at(when, callback, *args, context=context)
