"""From a command's options to the game that they ask for, whichever front is to show it."""

import os
import re
import sys
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from thirteen_tui.cli.options import Options
from thirteen_tui.engine.events import Event, Table
from thirteen_tui.engine.names import typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.series import Series
from thirteen_tui.record.files import Checked, check_record, check_stream
from thirteen_tui.settings import Settings, defaults_for
from thirteen_tui.store.journal import SavedGame


class Recorded(NamedTuple):
    """One game, and the line of the record that each of its events is on."""

    table: Table
    events: list[Event]
    lines: list[int]


def settings_for(options: Options) -> Settings:
    """The settings in force: the command line's, else the saved ones, else the terminal's."""
    return defaults_for(os.environ).changed(options.profile.preferences.load() | options.settings)


def new_table(options: Options) -> Table:
    """The table that `play` asks for, checked against the rules. Nothing is saved yet."""
    settings = settings_for(options)
    _ = translator(settings.language)
    people = [typed_name(name) for name in options.name] or [settings.name or _("Player")]
    return options.terms.table(people, _)


def begin(options: Options, table: Table) -> Series:
    profile = options.profile
    if len(options.name) == 1:
        profile.preferences.save({"name": table.players[0]})
    if options.ladder:
        return Series.begin_rung(
            profile, table.players[0], translator(settings_for(options).language)
        )
    return Series.begin(profile, table, options.seed, options.terms.wins)


def reopen(options: Options) -> Series:
    if not (number := options.game or options.profile.history.unfinished()):
        raise Refusal(N_("there is no unfinished game"))
    return Series.resume(options.profile, number)


def saved_game(options: Options) -> SavedGame | None:
    """The saved game that GAME|FILE names, by default the last played. None if it names a file."""
    if options.source and not re.fullmatch("[0-9]{1,18}", options.source):
        return None
    number = int(options.source or options.profile.history.latest())
    return SavedGame(options.profile.database, number)


def record_in(source: str) -> Iterator[Checked]:
    """The lines of a file, or of standard input for `-`, each checked against the rules."""
    if source == "-":
        return check_stream(cast(BufferedReader, sys.stdin.buffer))
    return check_record(Path(source))


def recorded(options: Options) -> list[Recorded]:
    """Every game that GAME|FILE names, once all of it has passed the rules."""
    if saved := saved_game(options):
        table, events = saved.recording()
        return [Recorded(table, events, list(range(2, len(events) + 2)))]
    games: list[Recorded] = []
    for number, event, _game in record_in(options.source):
        if isinstance(event, Table):
            games.append(Recorded(event, [], []))
        else:
            games[-1].events.append(event)
            games[-1].lines.append(number)
    return games
