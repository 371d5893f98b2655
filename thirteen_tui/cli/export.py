"""`thirteen export` prints saved games as JSON Lines, or their transfers as CSV."""

import io
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from thirteen_tui.cli.options import Options
from thirteen_tui.cli.parser import BadOption
from thirteen_tui.cli.streams import complain
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.record.sheet import Sheet
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import DamagedGame, SavedGame


def export(options: Options, _: Translator) -> int:
    path = None if options.output == Path("-") else options.output
    separator = _separator(options, path)
    history = options.profile.history
    number = options.game or history.latest()
    numbers = history.numbers() if options.all else [number]
    if games := _undamaged(options.profile.database, numbers, _):
        with _opened(path) as out:
            if separator:
                sheet = Sheet(out, separator, numbered=options.all)
                for game in games:
                    sheet.add(game.number, game.steps())
            else:
                out.writelines(line + "\n" for game in games for line in game.lines())
    return int(len(games) < len(numbers))


def _separator(options: Options, path: Path | None) -> str | None:
    """What stands between the columns, if CSV is wanted."""
    if options.format == "jsonl":
        if options.separator:
            raise BadOption(N_("--separator is for --format csv"))
        return None
    if options.format or options.separator or (path and path.suffix.lower() == ".csv"):
        return "\t" if options.separator == "tab" else options.separator or ","
    return None


def _undamaged(database: Database, numbers: list[int], _: Translator) -> list[SavedGame]:
    """The games that read back whole. They are checked first, so that damage replaces no file."""
    games = []
    for number in numbers:
        try:
            game = SavedGame(database, number)
            for _step in game.steps():
                pass
        except DamagedGame as damage:
            complain(_.explain(damage))
        else:
            games.append(game)
    return games


def _opened(path: Path | None) -> AbstractContextManager[TextIO]:
    if path:
        return path.open("w", encoding="utf-8", newline="")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    return nullcontext(sys.stdout)
