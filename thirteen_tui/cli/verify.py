"""`thirteen verify`."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from thirteen_tui.cli.games import number_in, record_in
from thirteen_tui.engine.events import Flip, Reveal, Table
from thirteen_tui.i18n import Translator
from thirteen_tui.record.files import Checked, check_lines
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.store.journal import SavedGame


def verify(options: Namespace, _: Translator) -> None:
    counts: Counter[type] = Counter()
    for last in _last_lines(_checked(options.source), counts):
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


def _checked(source: str) -> Iterator[Checked]:
    if (number := number_in(source)) is None or Path(source).is_file():
        yield from record_in(source)
    else:
        with closing(Database(data_folder())) as database:
            yield from check_lines(SavedGame(database, number).lines())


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
