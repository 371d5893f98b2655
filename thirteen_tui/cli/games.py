"""From a command's options to the game that they ask for, whichever front is to show it."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.names import typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import lay_table
from thirteen_tui.play.profile import Match, Profile
from thirteen_tui.play.replay import Recording, recordings_in
from thirteen_tui.record.files import Checked, check_record, check_stream
from thirteen_tui.settings import SETTINGS, Settings, defaults_for
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.preferences import Preferences


def settings_for(database: Database, options: Namespace) -> Settings:
    """The command line wins over what is saved, and that over what suits the terminal."""
    return defaults_for(os.environ).changed(Preferences(database).load() | _chosen(options))


def remember_settings(database: Database, options: Namespace) -> None:
    """A setting that is given on the command line holds from then on."""
    if chosen := _chosen(options):
        Preferences(database).save(chosen)


def new_table(database: Database, options: Namespace) -> Table:
    """Refuses what the rules would, and saves nothing."""
    settings = settings_for(database, options)
    _ = translator(settings.language)
    people = [typed_name(name) for name in options.name] or [settings.name or _("Player")]
    terms = options.purse, options.minimum, options.circuits
    return lay_table(people, options.bots, _, *terms, cast=options.cast)


def begin(database: Database, options: Namespace, table: Table) -> Match:
    profile = Profile(database)
    if len(options.name) == 1:
        profile.preferences.save({"name": table.players[0]})
    if options.ladder:
        _ = translator(settings_for(database, options).language)
        return profile.begin_rung(table.players[0], _)
    return profile.begin(table, options.seed, options.wins)


def reopen(database: Database, options: Namespace) -> Match:
    profile = Profile(database)
    if not (number := options.game or profile.history.unfinished()):
        raise Refusal(N_("there is no unfinished game"))
    return profile.resume(number)


def recordings(database: Database, source: str | None) -> list[Recording]:
    """The games that GAME|FILE names. With neither, the one last played."""
    if not source:
        return [SavedGame(database, History(database).latest()).recording()]
    if (number := number_in(source)) is None:
        return recordings_in(Path(source))
    return [SavedGame(database, number).recording()]


def record_in(source: str) -> Iterator[Checked]:
    """A file, or standard input for `-`."""
    if source == "-":
        return check_stream(cast(BufferedReader, sys.stdin.buffer))
    return check_record(Path(source))


def number_in(source: str) -> int | None:
    """The number that GAME|FILE gives, if it is one."""
    return int(source) if re.fullmatch("[0-9]{1,18}", source) else None


def _chosen(options: Namespace) -> dict[str, str]:
    given = {name: getattr(options, name) for name, setting in SETTINGS.items() if setting.option}
    return {name: value for name, value in given.items() if value is not None}
