"""`thirteen verify` checks a record against the rules, and names its first fault."""

from collections import Counter
from collections.abc import Iterator

from thirteen_tui.cli.games import record_in, saved_game
from thirteen_tui.cli.options import Options
from thirteen_tui.engine.events import Flip, Reveal, Table
from thirteen_tui.i18n import Translator
from thirteen_tui.record.files import Checked, check_lines


def verify(options: Options, _: Translator) -> None:
    saved = saved_game(options)
    lines = check_lines(saved.lines()) if saved else record_in(options.source)
    counts: Counter[type] = Counter()
    for last in _last_lines(lines, counts):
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
