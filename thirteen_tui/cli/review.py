"""`thirteen review` compares each amount in a game with the best one."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from thirteen_tui.analysis import review as analysis
from thirteen_tui.analysis.report import report_lines
from thirteen_tui.cli import games
from thirteen_tui.cli.options import Options
from thirteen_tui.cli.progress import status_line
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import Translator


def review(options: Options, _: Translator) -> None:
    recorded = games.recorded(options)
    for game in recorded:
        analysis.check_reviewable(game.table)
    asyncio.run((_print_json if options.json else _print_text)(recorded, _))


async def _print_text(recorded: Sequence[games.Recorded], _: Translator) -> None:
    for number, (table, events, _lines) in enumerate(recorded, 1):
        with _progress(_) as progress:
            found = await analysis.review(table, events, progress)
        if len(recorded) > 1:
            heading = _("Game {number} of {games}", number=number, games=len(recorded))
            print("\n" * (number > 1) + heading)
        print(*report_lines(found, _), sep="\n", flush=True)


async def _print_json(recorded: Sequence[games.Recorded], _: Translator) -> None:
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
