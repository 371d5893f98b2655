"""Standard streams that may be closed, full, or in an encoding that lacks some letters."""

import errno
import io
import os
import sys
from pathlib import Path

from thirteen_tui.engine.names import plain
from thirteen_tui.i18n import Translator, translator


def prepare() -> None:
    """Make sure that every stream exists, and that no character makes reading or printing fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            # Left open, so that the database is not given the descriptor of a closed stream.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file the system's code page.
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")


def legible(language: str) -> Translator:
    """A translator for the language, or for English if the output cannot encode its letters."""
    _ = translator(language)
    try:
        _.keyboard.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return translator("en")
    return _


def reader_has_gone(error: OSError) -> bool:
    """Whether the output's pipe is closed, as by `| head`. Windows calls that a bad argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def flush_or_discard() -> None:
    """Flush the output, or else drop it, since Python would report the fault again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def complain(why: str) -> None:
    print(f"thirteen: {plain(why)}", file=sys.stderr)
