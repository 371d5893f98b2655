"""The old way to call `Share.draw_at`, until serving/terminal.py has moved."""

import asyncio
from collections.abc import Callable

from thirteen_tui.serving.shares import Share


class FrameQueue:
    def add_at(self, when: float, draw: Callable[[], None], share: Share) -> asyncio.Handle:
        return share.draw_at(when, draw)


frame_queue = FrameQueue
