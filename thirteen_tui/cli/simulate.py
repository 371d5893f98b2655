"""`thirteen simulate` plays many games among bots and programs, and prints how they went."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from time import monotonic

from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.cli.options import PLAYERS, Options
from thirteen_tui.cli.progress import status_line
from thirteen_tui.cli.signals import deferred_signals
from thirteen_tui.cli.streams import complain
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import FEWEST_SEATS
from thirteen_tui.engine.odds import no_match
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.simulation import Simulation, Tally, WinsAndLosses, margin
from thirteen_tui.programs.process import running
from thirteen_tui.programs.protocol import Program

_MOST_PLACES = 8
"""At a larger table, the summary leaves the results by banking order to `--json`."""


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
    report = _print_json if options.json else partial(_print_summary, _=_)

    def warn(why: Refusal) -> None:
        complain(_.explain(why))

    with deferred_signals() as exit_if_signalled, ExitStack() as stack:
        # The programs start first, so that one that cannot be run leaves an old record alone.
        programs = {}
        for name, command in commands.items():
            process = stack.enter_context(running(command, options.think, exit_if_signalled))
            programs[name] = Program(name, command, process, warn)
        path = options.record
        record = path and stack.enter_context(path.open("w", encoding="utf-8", newline="\n"))
        simulation = Simulation(table, options.terms.wins, programs, record)
        try:
            _play(simulation, options, exit_if_signalled, _)
        finally:  # A run that fails or is interrupted still sums up its finished games.
            if simulation.tally.games:
                report(simulation.tally, table)


def _play(
    simulation: Simulation, options: Options, between_steps: Callable[[], None], _: Translator
) -> None:
    tally, live = simulation.tally, sys.stderr.isatty()
    played = N_("Games played: {done} of {games}")
    if options.terms.wins:
        played = N_("Series played: {done} of {games}")
    with status_line() as show:
        tell = show if live else partial(print, file=sys.stderr)
        due = monotonic() + 1
        for _step in simulation.play(options.games, options.seed):
            between_steps()
            if monotonic() > due:
                due = monotonic() + (0.2 if live else 5)
                runs = _.plural("{n} run", "{n} runs", tally.runs)
                tell(f"{_(played, done=tally.done, games=options.games)}, {runs}")


def _print_summary(tally: Tally, table: Table, _: Translator) -> None:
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
    heading = _("Seat"), _("Games"), _("Won"), _("Tied"), _("Lost"), _("Mean result")
    _print_columns([heading, *_outcome_rows(tally, table, _)])
    if series := tally.series_won.total():
        print()
        won = [(name, _share(tally.series_won[name], series, _)) for name in table.players]
        _print_columns([(_("Seat"), _("Series won")), *won])
    print()
    print(_("A win is first place alone, and a tie is first place shared."))
    print(_("+/- is the 95% margin: how far luck may have moved a share. More games narrow it."))


def _outcome_rows(tally: Tally, table: Table, _: Translator) -> Iterator[tuple[str, ...]]:
    def row(label: str, outcomes: WinsAndLosses) -> tuple[str, ...]:
        games = outcomes.games
        shares = (_share(n, games, _) for n in (outcomes.wins, outcomes.ties, outcomes.losses))
        return label, _.number(games), *shares, _.signed(round(outcomes.net / games))

    for player in table.players:
        character = f" ({_(CHARACTERS[table.bots[player]].title)})" if player in table.bots else ""
        yield row(player + character, tally.outcomes[player])
        if tally.games > 1 and len(table.players) <= _MOST_PLACES:
            for place, outcomes in sorted(tally.by_order[player].items()):
                yield row("  " + _("as banker no. {place}", place=place), outcomes)


def _share(count: int, total: int, _: Translator) -> str:
    return f"{_.percent(count / total)} +/-{_.decimal(100 * margin(count, total), 1):>4}"


def _print_columns(rows: list[tuple[str, ...]]) -> None:
    """Print a table with its first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        print(label.ljust(first), *map(str.rjust, cells, widths), sep="  ")


def _print_json(tally: Tally, table: Table) -> None:
    def facts(outcomes: WinsAndLosses) -> dict[str, object]:
        counts, games = asdict(outcomes), outcomes.games
        margins = {key: round(margin(counts[key], games), 4) for key in ("wins", "ties", "losses")}
        return {"games": games, **counts, "margins": margins}

    seats = [
        {
            "name": player,
            "character": table.bots.get(player),
            **facts(tally.outcomes[player]),
            "series_won": tally.series_won[player],
            "by_banking_order": [
                {"place": place, **facts(outcomes)}
                for place, outcomes in sorted(tally.by_order[player].items())
            ],
        }
        for player in table.players
    ]
    counts = {key: getattr(tally, key) for key in ("games", "runs", "fresh_runs", "fresh_survived")}
    print(json.dumps({**counts, "series": tally.series_won.total(), "seats": seats}))
