"""The commands that fill the screen."""

import asyncio
import gc
import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from thirteen_tui.cli import games
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.host import Host
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.database import Database, data_folder


def menu(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        _need_terminal()
        return _run(database, options)


def play(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        table = games.new_table(database, options)
        _need_terminal()
        host = games.begin(database, options, table).host
        return _run(database, options, host)


def resume(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        host = games.reopen(database, options).host
        _need_terminal()
        return _run(database, options, host)


def replay(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        recordings = games.recordings(database, options.source)
        _need_terminal()
        return _run(database, options, recordings)


def _need_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(N_("the game needs a terminal; without one, use --plain"))


def _run(
    database: Database, options: Namespace, opening: Host | Sequence[Recording] | None = None
) -> int:
    games.remember_settings(database, options)
    from thirteen_tui.ui.home_app import HomeApp, fast_terminal

    gc.freeze()  # Collection was turned off for the imports.
    gc.set_threshold(10_000)  # Frames make many short-lived lists, and next to no garbage.
    gc.enable()
    app = HomeApp(database, fast_terminal(), opening)
    asyncio.run(app.run_async())
    if app.crash:
        traceback.print_exception(app.crash, file=sys.stderr)
        raise Refusal(N_("sorry, that is a fault in the program; `thirteen resume` has your game"))
    return app.return_code or 0
