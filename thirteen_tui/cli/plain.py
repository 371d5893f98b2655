"""The commands that would fill the screen, as they are with `--plain`."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace

from thirteen_tui.cli import games
from thirteen_tui.cli.options import Options
from thirteen_tui.cli.signals import deferred_signals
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
    _converse(lambda listener: PlainMenu(listener, options.profile).run(), options, _)


def play(options: Options, _: Translator) -> None:
    _play(games.begin(options, games.new_table(options)), options, _)


def resume(options: Options, _: Translator) -> None:
    _play(games.reopen(options), options, _)


def daily(options: Options, _: Translator) -> None:
    _converse(lambda listener: play_daily(options.profile, listener, options.date), options, _)


def replay(options: Options, _: Translator) -> None:
    recorded, listener = games.recorded(options), _listener(LocalConsole(), options, _)
    _, say = listener.translator, listener.console.say
    for table, events, _lines in recorded:
        game = open_table(table)
        say(*introduction(game, _))
        for step in steps(game, events):
            say(*listener.commentary.tell(step))
            game = step.after
        if not game.ended:
            say(_("The record stops here: this game is unfinished."))


def _listener(console: LocalConsole, options: Options, _: Translator) -> Listener:
    options.remember_settings()
    return Listener(console, replace(games.settings_for(options), language=_.language))


def _converse(
    conversation: Callable[[Listener], Coroutine[object, None, None]],
    options: Options,
    _: Translator,
) -> None:
    """Run the conversation until it is done, the player quits, the input ends or a signal comes."""
    console, runner = LocalConsole(), asyncio.Runner()
    listener, loop = _listener(console, options, _), runner.get_loop()
    task = loop.create_task(conversation(listener))

    def stop() -> None:
        if not task.done():
            loop.call_soon_threadsafe(task.cancel)
        console.end_input()

    with deferred_signals(stop), runner, suppress(EOFError, asyncio.CancelledError):
        loop.run_until_complete(task)


def _play(series: Series, options: Options, _: Translator) -> None:
    async def play(listener: Listener) -> None:
        _ = listener.translator
        game = OwnGame(series, _)
        try:
            await TablePrompter(listener, game).stay()
        finally:
            if not game.is_over:
                command = f"thirteen resume --plain {game.number}"
                listener.console.say(_("The game is saved. To go on: {command}", command=command))

    _converse(play, options, _)
