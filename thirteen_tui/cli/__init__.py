"""The `thirteen` command. Each subcommand imports what it needs only when it is run."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module

from thirteen_tui.cli import streams
from thirteen_tui.cli.options import Options, language_in, parse
from thirteen_tui.cli.parser import BadOption
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import LANGUAGES, Translator, language_of
from thirteen_tui.store.database import data_folder

# The exit statuses that a shell gives for SIGINT and SIGPIPE. They are used on Windows too.
_INTERRUPTED = 130
_READER_GONE = 141

_OF_SAVED_GAMES = {"screens", "history", "review", "export"}
"""The commands in these modules speak the language that is saved with the games."""

_SYSTEM_ERRORS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENAMETOOLONG: N_("File name too long"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    output_is_closed = sys.stdout is None
    streams.prepare()
    _mend_locale()
    _ = streams.legible(language_in(arguments) or language_of(os.environ))
    cleanup = ExitStack()
    try:
        status = 0
        if options := parse(arguments, cleanup, _):
            module, command = options.run.split(".")
            if module in _OF_SAVED_GAMES:
                saved = _saved_settings(options)
                if not options.language and saved.get("language") in LANGUAGES:
                    _ = streams.legible(saved["language"])
                if module == "screens" and _is_plain(options, saved):
                    module = "plain"
            if module == "screens":
                gc.disable()  # Collecting during the imports would only delay the first frame.
            status = getattr(import_module(f"{__name__}.{module}"), command)(options, _) or 0
        sys.stdout.flush()
        if output_is_closed:
            raise Refusal(N_("standard output is closed"))
    except Refusal as refusal:
        streams.complain(_.explain(refusal))
        return 2 if isinstance(refusal, BadOption) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if streams.reader_has_gone(error):
            return _READER_GONE
        streams.complain(_describe(error, _))
        return 1
    finally:
        cleanup.close()
        gc.enable()
        streams.flush_or_discard()
    return status


def _saved_settings(options: Options) -> dict[str, str]:
    with suppress(Refusal, OSError):  # If the command needs the data, it says what is wrong.
        if data_folder().exists():
            return options.profile.preferences.load()
    return {}


def _is_plain(options: Options, saved: dict[str, str]) -> bool:
    """Whether to play line by line. `--plain` and `--no-plain` decide it for one run only."""
    if options.plain is not None:
        return bool(options.plain)
    return os.environ.get("TERM") == "dumb" or saved.get("front") == "plain"


def _describe(error: OSError, _: Translator) -> str:
    known = _SYSTEM_ERRORS.get(error.errno or 0)
    why = _(known) if known else error.strerror or str(error)
    if not error.filename:
        return why
    name = str(error.filename)
    return f"{name if name.isprintable() else repr(name)}: {why}"


def _mend_locale() -> None:
    """Make the environment say what the user's locale is, since all else reads it there."""
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        language = windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
        os.environ.setdefault("LANG", language)
    elif sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX"):
        # In the C locale, Python turns on its UTF-8 mode and sets LC_CTYPE to C.UTF-8.
        os.environ.pop("LC_CTYPE", None)
