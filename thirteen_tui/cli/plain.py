"""The commands that would fill the screen, as they are with `--plain`."""

import asyncio
import signal
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from functools import partial

from thirteen_tui.cli import games, streams
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.plain.commentary import Commentary
from thirteen_tui.plain.console import Console, SpokenTranslator
from thirteen_tui.plain.loop import PlainLoop
from thirteen_tui.plain.reports import introduction
from thirteen_tui.play.host import Host
from thirteen_tui.settings import Settings
from thirteen_tui.store.database import Database, data_folder


def menu(_options: Namespace, _: Translator) -> None:
    raise Refusal(N_("the menu needs the full screen: use `thirteen play --plain`, or see --help"))


def play(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        host = games.begin(database, options, games.new_table(database, options)).host
        _play(host, _settings(database, options))


def resume(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        _play(games.reopen(database, options).host, _settings(database, options))


def replay(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        recordings = games.recordings(database, options.source)
        settings = _settings(database, options)
    _ = SpokenTranslator(settings.language)
    console = Console(sys.stdin, sys.stdout)
    commentary = Commentary("", _, remarks=settings.remarks == "on")
    for table, events in recordings:
        game = open_table(table)
        console.say(*introduction(game, _))
        for step in steps(game, events):
            console.say(*commentary.tell(step))
            game = step.after
        if not game.ended:
            console.say(_("The record stops here: this game is unfinished."))


def _settings(database: Database, options: Namespace) -> Settings:
    games.remember_settings(database, options)
    settings = games.settings_for(database, options)
    return replace(settings, language=streams.legible(settings.language).language)


def _play(host: Host, settings: Settings) -> None:
    loop = PlainLoop(host, Console(sys.stdin, sys.stdout), settings)
    # asyncio would put a handler of its own in place of Python's, and only cancel the task.
    # That goes unnoticed while a line is being read.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, partial(signal.default_int_handler))
    try:
        asyncio.run(loop.play())
    finally:
        signal.signal(signal.SIGINT, handler)
