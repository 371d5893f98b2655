"""The commands that would fill the screen, as they are with `--plain`."""

import asyncio
import signal
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from thirteen_tui.cli import games, streams
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.i18n import Translator
from thirteen_tui.plain.console import LocalConsole
from thirteen_tui.plain.loop import OwnSeat
from thirteen_tui.plain.menu import Menu
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.plain.reports import introduction
from thirteen_tui.play.profile import Match, Profile
from thirteen_tui.store.database import Database, data_folder


def menu(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        converse(Menu(listener_for(database, options), Profile(database)).run())


def play(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        match = games.begin(database, options, games.new_table(database, options))
        _play(match, listener_for(database, options))


def resume(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        _play(games.reopen(database, options), listener_for(database, options))


def replay(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        recordings = games.recordings(database, options.source)
        listener = listener_for(database, options)
    _, say = listener.translator, listener.console.say
    for table, events in recordings:
        game = open_table(table)
        say(*introduction(game, _))
        for step in steps(game, events):
            say(*listener.commentary.tell(step))
            game = step.after
        if not game.ended:
            say(_("The record stops here: this game is unfinished."))


def listener_for(database: Database, options: Namespace) -> Listener:
    games.remember_settings(database, options)
    settings = games.settings_for(database, options)
    language = streams.legible(settings.language).language
    return Listener(LocalConsole(), replace(settings, language=language))


def converse(conversation: Coroutine[object, None, None]) -> None:
    """Run it until it is done, the player quits or the input ends."""
    # asyncio would put a handler of its own in place of Python's, and only cancel the task.
    # That goes unnoticed while a line is being read.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, partial(signal.default_int_handler))
    try:
        with suppress(EOFError):
            asyncio.run(conversation)
    finally:
        signal.signal(signal.SIGINT, handler)


def _play(match: Match, listener: Listener) -> None:
    _, seat = listener.translator, OwnSeat(listener, match)
    try:
        converse(seat.play())
    finally:
        if not seat.match.over:
            command = f"thirteen resume --plain {seat.match.numbers[-1]}"
            listener.console.say(_("The game is saved. To go on: {command}", command=command))
