"""`thirteen simulate`."""

import sys
from argparse import Namespace
from contextlib import nullcontext
from functools import partial
from time import monotonic

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.cli.progress import status_line
from thirteen_tui.engine.odds import no_match
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play import simulation
from thirteen_tui.play.host import lay_table
from thirteen_tui.play.simulation import Tally


def simulate(options: Namespace, _: Translator) -> None:
    # The bots have their English names, so that a seed gives one record in any locale.
    terms = options.purse, options.minimum, options.circuits
    table = lay_table((), options.players, translator("en"), *terms, cast=options.cast)
    path = options.record
    opened = path.open("w", encoding="utf-8", newline="\n") if path else nullcontext()
    with opened as record, status_line() as show:
        live = sys.stderr.isatty()
        tell = show if live else partial(print, file=sys.stderr)
        due = monotonic() + 1
        for tally in simulation.simulate(table, options.games, options.seed, record):
            if monotonic() > due:
                due = monotonic() + (0.2 if live else 5)
                done = _("Games played: {done} of {games}", done=tally.games, games=options.games)
                runs = _.plural("{n} run", "{n} runs", tally.runs)
                tell(f"{done}, {runs}")
    _report(tally, _)


def _report(tally: Tally, _: Translator) -> None:
    games = _.plural("{n} game", "{n} games", tally.games)
    print(games, _.plural("{n} run", "{n} runs", tally.runs), sep=", ")
    print(
        _(
            "No match from a fresh deck: {seen} ({survived} of {runs}); exact: {exact}",
            seen=_.percent(tally.fresh_survived / tally.fresh_runs, 2),
            survived=tally.fresh_survived,
            runs=tally.fresh_runs,
            exact=_.percent(float(no_match()), 4),
        )
    )
    row = "{:<14}{:>10}{:>16}{:>16}".format
    print("\n" + row(_("Character"), _("Seats"), _("First places"), _("Mean result")))
    for key, character in CHARACTERS.items():
        if seats := tally.seats[key]:
            mean = _.signed(round(tally.net[key] / seats))
            print(row(_(character.title), _.number(seats), _.number(tally.wins[key]), mean))
