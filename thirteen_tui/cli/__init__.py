"""The `thirteen` command. Each subcommand imports what it needs only when it is run."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from thirteen_tui.cli.options import BadOption, parse
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import language_of, translator


def main(arguments: Sequence[str] | None = None) -> int:
    _ = translator(language_of(os.environ))
    try:
        options = parse(arguments, _)
        _ = translator(options.language or _.language)
        module, command = options.run.split(".")
        status: int | None = getattr(import_module(f"{__name__}.{module}"), command)(options, _)
        sys.stdout.flush()
    except Refusal as refusal:
        return _complain(_.explain(refusal), 2 if isinstance(refusal, BadOption) else 1)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        return _complain(": ".join(filter(None, (error.filename, error.strerror))), 1)
    return status or 0


def _complain(why: str, status: int) -> int:
    print(f"thirteen: {plain(why)}", file=sys.stderr)
    return status
