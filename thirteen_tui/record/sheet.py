"""The ledger's transfers as CSV, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from thirteen_tui.engine.steps import Step
from thirteen_tui.engine.transfers import transfers

_COLUMNS = ("run", "reason", "from", "from_pot", "to", "to_pot", "amount", "game")

# Beside what starts with a sign or a digit, spreadsheets convert truth values and "May 2".
_VALUE = re.compile(
    r"[\W\d].*|true|false|истина|ложь"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\w*\W*\d.*",
    re.IGNORECASE,
)


class Sheet:
    """A CSV file with one row for each transfer. If `numbered`, a last column gives the game."""

    def __init__(self, out: TextIO, separator: str = ",", *, numbered: bool = False) -> None:
        out.write("\ufeff")  # Without a BOM, Excel reads Cyrillic in the system's code page.
        self._writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        self._width = len(_COLUMNS) if numbered else len(_COLUMNS) - 1
        self._writer.writerow(_COLUMNS[: self._width])

    def add(self, game: int, steps: Iterable[Step]) -> None:
        for step in steps:
            run = step.before.runs_done + (not step.before.decided)
            for reason, payer, source, payee, target, amount in transfers(step):
                row = run, reason, _as_text(payer), source, _as_text(payee), target, amount, game
                self._writer.writerow(row[: self._width])


def _as_text(name: str) -> str:
    """The name, after an apostrophe if it could be taken for a formula, a number or a date."""
    return "'" + name if _VALUE.fullmatch(name) else name
