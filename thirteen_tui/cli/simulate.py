"""`thirteen simulate`."""

import sys
from contextlib import ExitStack
from functools import partial
from math import sqrt
from time import monotonic

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.cli.options import PLAYERS, Options
from thirteen_tui.cli.progress import status_line
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.engine.odds import no_match
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.simulation import Simulation, Tally
from thirteen_tui.programs.protocol import seated

_Z = 1.96
"""The half-width of a 95% interval, in standard errors."""


def simulate(options: Options, _: Translator) -> None:
    commands = {f"Program {n}": command for n, command in enumerate(options.program, 1)}
    named = len(commands) + len(options.cast)
    players = (
        max(named, FEWEST_SEATS if options.cast else PLAYERS)
        if options.players is None
        else options.players
    )
    if players < len(commands):
        raise Refusal(N_("there are more programs than seats: raise --players"))
    options.bots = players - len(commands)
    # The bots have their English names, so that a seed gives one record in any locale.
    table = options.terms.table(list(commands), translator("en"))
    with ExitStack() as stack:
        # The programs start first, so that one that cannot be run leaves an old record alone.
        programs = {name: stack.enter_context(seated(name, commands[name])) for name in commands}
        path = options.record
        record = path and stack.enter_context(path.open("w", encoding="utf-8", newline="\n"))
        simulation = Simulation(table, options.terms.wins, programs, record)
        try:
            _play(simulation, options, _)
        except Refusal:
            if simulation.tally.games:
                _report(simulation.tally, table, _)
            raise
    _report(simulation.tally, table, _)


def _play(simulation: Simulation, options: Options, _: Translator) -> None:
    tally, live = simulation.tally, sys.stderr.isatty()
    played = N_("Games played: {done} of {games}")
    if options.terms.wins:
        played = N_("Matches played: {done} of {games}")
    with status_line() as show:
        tell = show if live else partial(print, file=sys.stderr)
        due = monotonic() + 1
        for _step in simulation.play(options.games, options.seed):
            if monotonic() > due:
                due = monotonic() + (0.2 if live else 5)
                runs = _.plural("{n} run", "{n} runs", tally.runs)
                tell(f"{_(played, done=tally.done, games=options.games)}, {runs}")


def _report(tally: Tally, table: Table, _: Translator) -> None:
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
    print()
    if tally.score.wins or len(table.bots) < len(table.players):
        _report_seats(tally, table, _)
        print(
            _("+/- is the 95% margin: how far luck may have moved a share. More games narrow it.")
        )
    else:
        _report_characters(tally, table, _)
    if tally.first_places.total() > tally.games:
        print(_("A shared first place counts for each who shares it."))


def _report_characters(tally: Tally, table: Table, _: Translator) -> None:
    row = "{:<14}{:>10}{:>16}{:>16}".format
    print(row(_("Character"), _("Seats"), _("First places"), _("Mean result")))
    for key, character in CHARACTERS.items():
        if bots := [bot for bot in table.bots if table.bots[bot] == key]:
            seats = len(bots) * tally.games
            firsts = sum(tally.first_places[bot] for bot in bots)
            mean = round(sum(tally.net[bot] for bot in bots) / seats)
            print(row(_(character.title), _.number(seats), _.number(firsts), _.signed(mean)))


def _report_seats(tally: Tally, table: Table, _: Translator) -> None:
    matches = tally.series_won.total()
    row = ("{:<26}{:>20}{:>14}" + ("{:>20}" if matches else "")).format
    print(row(_("Seat"), _("First places"), _("Mean result"), _("Matches won")))
    for player in table.players:
        name = player
        if player in table.bots:
            name += f" ({_(CHARACTERS[table.bots[player]].title)})"
        firsts = _share(tally.first_places[player], tally.games, _)
        mean = _.signed(round(tally.net[player] / tally.games))
        print(row(name, firsts, mean, matches and _share(tally.series_won[player], matches, _)))


def _share(count: int, total: int, _: Translator) -> str:
    """A share, with a margin that covers Wilson's interval, which holds even for few games."""
    share, widened = count / total, total + _Z**2
    middle = (count + _Z**2 / 2) / widened
    half_width = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / widened
    margin = abs(share - middle) + half_width
    return f"{_.percent(share)} +/- {_.decimal(100 * margin, 1)}"
