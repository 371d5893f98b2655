"""Reading a record that anyone may have written, and holding it to the rules."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from io import BufferedReader, TextIOWrapper
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, NoReturn

from thirteen_tui.engine.events import Event, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.record.lines import NOT_A_RECORD, read_event

LONGEST_LINE = 1_000_000
DEEPEST_NESTING = 32

# The closing quote is optional so that a broken line is scanned once, not once for each quote.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_LAID_OUT = re.compile(r"[{[]$|\[\s*{")
"""How a record starts once it has been indented, or made into one list."""
_UNDECODED = re.compile("[\udc80-\udcff]")
_ONE_A_LINE = N_("a record has one event a line, as `jq -c` writes it, and no list around them")
_NOT_TEXT = N_("not UTF-8 text: save the record as UTF-8")


class Checked(NamedTuple):
    """A line that keeps the rules, and the game as it stands after it."""

    number: int
    event: Table | Event
    game: Game


def check_record(path: Path) -> Iterator[Checked]:
    with path.open("rb") as file:
        yield from check_stream(file)


def check_stream(file: BufferedReader) -> Iterator[Checked]:
    """Each event of a record in a binary file, in whichever Unicode encoding it was saved."""
    text = TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="surrogateescape")
    try:
        yield from check_lines(iter(lambda: text.readline(LONGEST_LINE + 2), ""))
    except UnicodeError:
        raise Refusal(_NOT_TEXT) from None


def check_lines(lines: Iterable[str]) -> Iterator[Checked]:
    """Each event of a record in turn. The first fault is a `Refusal` that names its line."""
    game = None
    for number, line in enumerate(lines, 1):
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
        raise Refusal(_NOT_TEXT)
    if _too_deep(line):
        raise Refusal(N_("nested too deeply: the limit is {most} levels"), most=DEEPEST_NESTING)
    if _LAID_OUT.match(line):
        raise Refusal(_ONE_A_LINE)
    try:
        return read_event(_decode(line))
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except ValueError:  # The decoder raises this only for a number that is too long.
        most = sys.get_int_max_str_digits()
        raise Refusal(N_("a number is too long: the limit is {most} digits"), most=most) from None


def _not_json(error: json.JSONDecodeError) -> Refusal:
    line, rest = error.doc, error.doc[error.pos :]
    if not line.startswith("{"):
        return Refusal(NOT_A_RECORD)
    if error.msg == "Extra data":
        return Refusal(_ONE_A_LINE)
    if not line.endswith("}") or not rest:
        return Refusal(N_("the line is cut short, or goes on in the next"))
    return Refusal(N_("not valid JSON at character {at}"), at=error.pos + 1)


def _too_deep(line: str) -> bool:
    if line.count("[") + line.count("{") <= DEEPEST_NESTING:
        return False
    brackets = _BRACKET.findall(_STRING.sub("", line))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    return any(depth > DEEPEST_NESTING for depth in depths)


def _unambiguous(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object. A repeated key is refused, since programs disagree on which one counts."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(N_("the key {key} is given twice"), key=quote(key))
        found[key] = value
    return found


def _not_a_number(name: str) -> NoReturn:
    raise Refusal(N_("{name} is not allowed in JSON"), name=name)


_decode = json.JSONDecoder(object_pairs_hook=_unambiguous, parse_constant=_not_a_number).decode
