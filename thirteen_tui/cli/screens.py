"""The commands that fill the screen."""

import asyncio
import gc
import os
import sys
import traceback
from functools import partial

from thirteen_tui.cli import games
from thirteen_tui.cli.options import Options
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.app import Opening, ThirteenApp, fast_terminal, table_for
from thirteen_tui.ui.games.replay import replay_of


def menu(options: Options, _: Translator) -> int:
    return _run(options)


def play(options: Options, _: Translator) -> int:
    table = games.new_table(options)
    _need_terminal()  # Before the game is saved.
    return _run(options, partial(table_for, series=games.begin(options, table)))


def resume(options: Options, _: Translator) -> int:
    return _run(options, partial(table_for, series=games.reopen(options)))


def replay(options: Options, _: Translator) -> int:
    recordings = [(game.table, game.events) for game in games.recorded(options)]
    return _run(options, partial(replay_of, recordings=recordings))


def daily(options: Options, _: Translator) -> int:
    from thirteen_tui.ui.practice.daily import daily_screen

    return _run(options, partial(daily_screen, day=options.date))


def _need_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(N_("the game needs a terminal; without one, use --plain"))


def _run(options: Options, opening: Opening | None = None) -> int:
    """Run the app until it is quit. `opening` gives its first screen, if that is not the menu."""
    profile = options.profile
    _need_terminal()
    options.remember_settings()
    gc.freeze()  # Collection was turned off for the imports.
    gc.set_threshold(10_000)  # Frames make many short-lived lists, and next to no garbage.
    gc.enable()
    app = ThirteenApp(profile, fast_terminal(), opening)
    asyncio.run(app.run_async())
    if app.crash:
        traceback.print_exception(app.crash, file=sys.stderr)
        raise Refusal(N_("sorry, that is a fault in the program; `thirteen resume` has your game"))
    return app.return_code or 0
