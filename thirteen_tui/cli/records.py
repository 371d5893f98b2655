"""The commands that list, export and check games."""

import io
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from thirteen_tui.engine.events import Flip, Reveal, Table
from thirteen_tui.i18n import Translator
from thirteen_tui.record.files import Checked, check_record
from thirteen_tui.record.lines import write_line
from thirteen_tui.record.sheet import write_sheet
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame


def history(_options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        games = History(database).summaries()
    if not games:
        print(_("No games yet. Yours will be kept here."))
    for game in games:
        number = str(game.number).rjust(len(str(games[0].number)))
        print(f"{number}  {game.date}  {game.players}  ({game.outcome(_)})")


def export(options: Namespace, _: Translator) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    with closing(Database(data_folder())) as database:
        game = SavedGame(database, options.game or History(database).latest())
        if options.format == "csv":
            write_sheet(game.steps(), sys.stdout)
        else:
            print(write_line(game.table))
            for step in game.steps():  # Through the rules, so that damage is not passed on.
                sys.stdout.writelines(write_line(event) + "\n" for event in step.events)


def verify(options: Namespace, _: Translator) -> None:
    counts: Counter[type] = Counter()
    for last in _last_lines(check_record(options.file), counts):
        if not last.game.ended:
            print(_("The game that stops at line {number} is unfinished.", number=str(last.number)))
            if not last.game.deck.revealed:
                print(_("Its deck is still sealed, so the last commitment cannot be checked yet."))
    print(
        _(
            "OK: no rule is broken. Checked: {games}, {cards}, {decks}.",
            games=_.plural("{n} game", "{n} games", counts[Table]),
            cards=_.plural("{n} card", "{n} cards", counts[Flip]),
            decks=_.plural("{n} commitment", "{n} commitments", counts[Reveal]),
        )
    )


def _last_lines(lines: Iterator[Checked], counts: Counter[type]) -> Iterator[Checked]:
    """The last line of each game, counting every kind of event on the way."""
    last = None
    for line in lines:
        if last and isinstance(line.event, Table):
            yield last
        counts[type(line.event)] += 1
        last = line
    if last:
        yield last
