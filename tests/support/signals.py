"""Signals that come at an exact moment."""

import signal
import sys
from contextlib import contextmanager


@contextmanager
def ctrl_c_after(function, calls):
    """Press Ctrl+C so many calls and returns after the named function is first entered."""
    seen = []

    def watch(frame, _event, _argument):
        if seen or frame.f_code.co_name == function:
            seen.append(frame.f_code)
        if len(seen) > calls:
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)
