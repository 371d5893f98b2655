"""The commands that fill the screen."""

import gc
import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_tui.engine.names import typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.host import Host, lay_table
from thirteen_tui.play.replay import recordings_in
from thirteen_tui.settings import defaults_for
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import Journal, SavedGame
from thirteen_tui.store.preferences import Preferences

if TYPE_CHECKING:
    from thirteen_tui.ui.home_app import HomeApp
    from thirteen_tui.ui.screens.page import Page


def menu(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        _need_terminal()
        return _run(database, options, lambda app: app.home_page())


def play(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        settings = defaults_for(os.environ).changed(Preferences(database).load())
        _ = translator(options.lang or settings.language)
        people = [typed_name(name) for name in options.name] or [settings.name or _("Player")]
        table = lay_table(people, options.bots, _, options.purse, options.minimum, options.circuits)
        _need_terminal()
        if len(options.name) == 1:
            Preferences(database).save({"name": people[0]})
        host = Host.of(Journal.begin(database, table, options.seed))
        return _run(database, options, lambda app: app.table_page(host))


def resume(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        history = History(database)
        journal = history.reopen(options.game or history.latest_unfinished())
        _need_terminal()
        host = Host.of(journal)
        return _run(database, options, lambda app: app.table_page(host))


def replay(options: Namespace, _: Translator) -> int:
    source = options.source or ""
    with closing(Database(data_folder())) as database:
        if source and not (source.isascii() and source.isdigit() and len(source) < 19):
            recordings = recordings_in(Path(source))
        else:
            number = int(source) if source else History(database).latest()
            recordings = [SavedGame(database, number).recording()]
        _need_terminal()
        return _run(database, options, lambda app: app.replay_page(recordings))


def _need_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(N_("the game needs a terminal, and its input or output is not one"))


def _run(database: Database, options: Namespace, first_page: Callable[["HomeApp"], "Page"]) -> int:
    chosen = {name: getattr(options, name) for name in ("pace", "look", "colours")}
    chosen["language"] = options.lang
    if changes := {name: value for name, value in chosen.items() if value}:
        Preferences(database).save(changes)

    with _nothing_to_collect():
        from thirteen_tui.terminal.local import LocalTerminal
        from thirteen_tui.ui.home_app import HomeApp

    app = HomeApp(database, LocalTerminal(), first_page)
    app.play()
    if app.crash:
        traceback.print_exception(app.crash, file=sys.stderr)
        raise Refusal(N_("sorry, that is a fault in the program; `thirteen resume` has your game"))
    return app.return_code or 0


@contextmanager
def _nothing_to_collect() -> Iterator[None]:
    """Imports make no garbage, and looking for some is a tenth of the time to the first frame."""
    gc.disable()
    yield
    gc.freeze()
    gc.set_threshold(10_000)  # Nor do frames make much, though they make many short-lived lists.
    gc.enable()
