"""The commands that fill the screen."""

import asyncio
import gc
import os
import sys
import traceback
from argparse import Namespace
from contextlib import closing
from functools import partial

from thirteen_tui.cli import games
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.ui.app import Opening, ThirteenApp, fast_terminal
from thirteen_tui.ui.games.replay import replay_of
from thirteen_tui.ui.games.solo import table_for


def menu(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        need_terminal()
        return run(database, options)


def play(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        table = games.new_table(database, options)
        need_terminal()
        match = games.begin(database, options, table)
        return run(database, options, partial(table_for, match=match))


def resume(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        match = games.reopen(database, options)
        need_terminal()
        return run(database, options, partial(table_for, match=match))


def replay(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        recordings = games.recordings(database, options.source)
        need_terminal()
        return run(database, options, partial(replay_of, recordings=recordings))


def need_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(N_("the game needs a terminal; without one, use --plain"))


def run(database: Database, options: Namespace, opening: Opening | None = None) -> int:
    """The app, until it is quit. `opening` gives its first screen, if that is not the menu."""
    games.remember_settings(database, options)
    gc.freeze()  # Collection was turned off for the imports.
    gc.set_threshold(10_000)  # Frames make many short-lived lists, and next to no garbage.
    gc.enable()
    app = ThirteenApp(Profile(database), fast_terminal(), opening)
    asyncio.run(app.run_async())
    if app.crash:
        traceback.print_exception(app.crash, file=sys.stderr)
        raise Refusal(N_("sorry, that is a fault in the program; `thirteen resume` has your game"))
    return app.return_code or 0
