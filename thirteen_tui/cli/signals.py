"""Ending a command on a signal, at a moment of the command's own choosing."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def ending_signals() -> list[signal.Signals]:
    """This system's signals that end a process, but for any that is ignored, as under nohup."""
    return [
        number
        for number in signal.Signals
        if number.name in _ENDINGS and signal.getsignal(number) is not signal.SIG_IGN
    ]


@contextmanager
def deferred_signals(wake: Callable[[], None] = lambda: None) -> Iterator[Callable[[], None]]:
    """Hold back the signals that end a process, and give a function that exits if one has come.

    A handler that raised would do so between any two lines: in the middle of a count, or inside
    asyncio, which does not recover. So it only calls `wake`, and the process exits once the block
    is left, at the latest. A second Ctrl+C does raise, in case the command is stuck.
    """
    caught: list[int] = []

    def catch(number: int, _frame: object) -> None:
        if caught and number == signal.SIGINT:
            raise KeyboardInterrupt
        caught.append(number)
        wake()

    def exit_if_signalled() -> None:
        if caught:
            sys.exit(128 + caught[0])

    handlers = {number: signal.signal(number, catch) for number in ending_signals()}
    try:
        yield exit_if_signalled
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        exit_if_signalled()
