"""The commands that would fill the screen, as they are with `--plain`."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial

from thirteen_tui.cli import games
from thirteen_tui.cli.options import Options
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.i18n import Translator
from thirteen_tui.plain.console import LocalConsole
from thirteen_tui.plain.menu import PlainMenu
from thirteen_tui.plain.practice import play_daily
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.plain.reports import introduction
from thirteen_tui.plain.table import TablePrompter
from thirteen_tui.play.own_game import OwnGame
from thirteen_tui.play.series import Series


def menu(options: Options, _: Translator) -> None:
    _converse(PlainMenu(_listener(options, _), options.profile).run())


def play(options: Options, _: Translator) -> None:
    _play(games.begin(options, games.new_table(options)), _listener(options, _))


def resume(options: Options, _: Translator) -> None:
    _play(games.reopen(options), _listener(options, _))


def daily(options: Options, _: Translator) -> None:
    _converse(play_daily(options.profile, _listener(options, _), options.date))


def replay(options: Options, _: Translator) -> None:
    recorded, listener = games.recorded(options), _listener(options, _)
    _, say = listener.translator, listener.console.say
    for table, events, _lines in recorded:
        game = open_table(table)
        say(*introduction(game, _))
        for step in steps(game, events):
            say(*listener.commentary.tell(step))
            game = step.after
        if not game.ended:
            say(_("The record stops here: this game is unfinished."))


def _listener(options: Options, _: Translator) -> Listener:
    options.remember_settings()
    return Listener(LocalConsole(), replace(games.settings_for(options), language=_.language))


def _converse(conversation: Coroutine[object, None, None]) -> None:
    """Run the conversation until it is done, the player quits or the input ends."""
    # asyncio replaces Python's own Ctrl+C handler with one that only cancels the task, which a
    # blocking read does not notice. It leaves any other handler alone, so Python's is wrapped.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, partial(signal.default_int_handler))
    try:
        with suppress(EOFError):
            asyncio.run(conversation)
    finally:
        signal.signal(signal.SIGINT, handler)


def _play(series: Series, listener: Listener) -> None:
    async def play() -> None:
        _ = listener.translator
        game = OwnGame(series, _)
        try:
            await TablePrompter(listener, game).stay()
        finally:
            if not game.is_over:
                command = f"thirteen resume --plain {game.number}"
                listener.console.say(_("The game is saved. To go on: {command}", command=command))

    _converse(play())
