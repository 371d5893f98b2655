"""`thirteen review`."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from thirteen_tui.analysis import review as analysis
from thirteen_tui.analysis.report import report_lines
from thirteen_tui.cli import games
from thirteen_tui.cli.progress import status_line
from thirteen_tui.engine.events import Event, Table
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database, data_folder


class _Recorded(NamedTuple):
    """One game, and the line of the record that each of its events is on."""

    table: Table
    events: list[Event]
    lines: list[int]


def review(options: Namespace, _: Translator) -> None:
    recorded = _read(options.source)
    for game in recorded:
        analysis.check_reviewable(game.table)
    asyncio.run((_print_json if options.json else _print_text)(recorded, _))


def _read(source: str | None) -> list[_Recorded]:
    if not source or games.number_in(source) is not None:
        with closing(Database(data_folder())) as database:
            ((table, events),) = games.recordings(database, source)
        return [_Recorded(table, events, list(range(2, len(events) + 2)))]
    recorded: list[_Recorded] = []
    for number, event, _game in games.record_in(source):
        if isinstance(event, Table):
            recorded.append(_Recorded(event, [], []))
        else:
            recorded[-1].events.append(event)
            recorded[-1].lines.append(number)
    return recorded


async def _print_text(recorded: Sequence[_Recorded], _: Translator) -> None:
    for number, (table, events, _lines) in enumerate(recorded, 1):
        with _progress(_) as progress:
            found = await analysis.review(table, events, progress)
        if len(recorded) > 1:
            heading = _("Game {number} of {games}", number=number, games=len(recorded))
            print("\n" * (number > 1) + heading)
        print(*report_lines(found, _), sep="\n", flush=True)


async def _print_json(recorded: Sequence[_Recorded], _: Translator) -> None:
    entries = []
    for table, events, lines in recorded:
        with _progress(_) as progress:
            decisions = await analysis.decisions_in(table, events, progress)
        entries += [
            {
                "line": lines[game.length],
                "player": question.player,
                "kind": "capital" if question.phase is Phase.CAPITAL else "stake",
                "amount": advice.offered,
                "chance": round(advice.chance, 4),
                "best": advice.best,
                "best_chance": round(advice.best_chance, 4),
            }
            for game, question, advice in decisions
        ]
    print(json.dumps({"decisions": entries}, indent=2))


@contextmanager
def _progress(_: Translator) -> Iterator[analysis.Progress]:
    with status_line() as show:
        yield lambda done, total: show(_("Reviewing: {share}", share=_.percent(done / total, 0)))
