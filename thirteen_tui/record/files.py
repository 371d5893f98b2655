"""Reading a record that anyone may have written, and holding it to the rules."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from thirteen_tui.engine.events import Event, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.record.lines import read_event

LONGEST_LINE = 1_000_000
DEEPEST_NESTING = 32

# The closing quote is optional so that a broken line is scanned once, not once for each quote.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_UNDECODED = re.compile("[\udc80-\udcff]")


class Checked(NamedTuple):
    """A line that keeps the rules, and the game as it stands after it."""

    number: int
    event: Table | Event
    game: Game


def check_record(path: Path) -> Iterator[Checked]:
    """Each event of the file in turn. The first fault is a `Refusal` that names its line."""
    game = None
    with path.open(encoding="utf-8", errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 2), ""), 1):
            try:
                event = _parse(line)
                if event is None:
                    continue
                if isinstance(event, Table):
                    game = open_table(event)
                elif game is None:
                    raise Refusal(N_('a record starts with a "table" event'))
                else:
                    game = apply(game, event)
            except Refusal as fault:
                raise Refusal(N_("line {number}: {why}"), number=str(number), why=fault) from None
            yield Checked(number, event, game)
    if game is None:
        raise Refusal(N_("the file is empty: it holds no game"))


def _parse(line: str) -> Table | Event | None:
    if len(line.removesuffix("\n")) > LONGEST_LINE:
        raise Refusal(N_("the line is too long: the limit is {most} characters"), most=LONGEST_LINE)
    # Files that were joined end to end have a BOM at each seam, not only at the start.
    line = line.removeprefix("\ufeff").strip()
    if not line:
        return None
    if _UNDECODED.search(line):
        raise Refusal(N_("not UTF-8 text: save the record as UTF-8"))
    if _too_deep(line):
        raise Refusal(N_("nested too deeply: the limit is {most} levels"), most=DEEPEST_NESTING)
    try:
        return read_event(_decode(line))
    except ValueError:
        raise Refusal(N_("not a whole line of JSON: cut short, or not a record")) from None


def _too_deep(line: str) -> bool:
    if line.count("[") + line.count("{") <= DEEPEST_NESTING:
        return False
    brackets = _BRACKET.findall(_STRING.sub("", line))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    return any(depth > DEEPEST_NESTING for depth in depths)


def _unambiguous(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Programs disagree on which of two equal keys counts, so neither does."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(N_("the key {key} is given twice"), key=quote(key))
        found[key] = value
    return found


_decode = json.JSONDecoder(object_pairs_hook=_unambiguous).decode
