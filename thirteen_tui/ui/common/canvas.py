"""Rows of character cells, which is what every widget draws on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from rich.cells import split_graphemes

from thirteen_tui.engine.names import plain

Ink: TypeAlias = str
"""Attributes and colours, the colours by their names in a look: "bold gold on felt"."""
Cell: TypeAlias = tuple[str, Ink]
"""One place on the screen: a letter and its ink. After a wide letter comes a cell with no text."""
Cells: TypeAlias = tuple[Cell, ...]
Sprite: TypeAlias = tuple[Cells, ...]
Stamp: TypeAlias = tuple[int, int, Sprite]
"""A sprite, with the column and row where it goes."""

TEXT = "text on room"
BOLD = "bold text on room"
FAINT = "faint on room"
LINE = "line on room"
GOLD = "bold gold on room"
HEAT = "bold heat on room"
GAIN = "bold gain on room"
LOSS = "bold loss on room"
TONES = {"plain": TEXT, "quiet": FAINT, "grand": GOLD, "tense": HEAT, "gain": GAIN, "loss": LOSS}
"""The ink for each tone of the narration."""


@lru_cache(maxsize=4096)
def cell(letter: str, ink: Ink) -> Cell:
    """The cell for a letter in an ink.

    Equal cells are one object, so rows are small and quick to compare.
    """
    return letter, ink


@lru_cache(maxsize=4096)
def cells(text: str, ink: Ink = TEXT) -> Cells:
    """A text as cells in one ink. All text becomes cells here, so no control code gets further."""
    if text.isascii() and text.isprintable():
        return tuple([cell(letter, ink) for letter in text])
    text = plain(text)
    row: list[Cell] = []
    for start, end, width in split_graphemes(text)[0]:
        row += [cell(text[start:end], ink), *[cell("", ink)] * width][:width]
    return tuple(row)


def by_sign(amount: float, neutral: Ink = FAINT) -> Ink:
    return GAIN if amount > 0 else LOSS if amount < 0 else neutral


def fit(row: Cells, width: int) -> Cells:
    """Cut to the width, with an ellipsis if anything was lost."""
    if len(row) <= width:
        return row
    if width < 1:
        return ()
    kept = width - 1
    while not row[kept][0]:
        kept -= 1
    return row[:kept] + cells("…".ljust(width - kept), row[kept][1])


def left(row: Cells, width: int, ink: Ink = TEXT) -> Cells:
    return fit(row, width) + cells(" ", ink) * (width - len(row))


def right(row: Cells, width: int, ink: Ink = TEXT) -> Cells:
    return cells(" ", ink) * (width - len(row)) + fit(row, width)


def centre(row: Cells, width: int, ink: Ink = TEXT) -> Cells:
    return left(cells(" ", ink) * ((width - len(row)) // 2) + row, width, ink)


def spread(start: Cells, end: Cells, width: int) -> Cells:
    """One text at each end of a line. The first gives way."""
    return left(start, width - len(end) - 1) + cells(" ") + end if end else left(start, width)


def wrap(row: Cells, width: int) -> list[Cells]:
    """Break at spaces, and within a word only if it is wider than the line."""
    lines = []
    while len(row) > width > 1:
        at = next((x for x in range(width, 0, -1) if _may_break(row, x)), width)
        while not row[at][0] and at > 1:
            at -= 1
        lines.append(row[:at])
        row = row[at + (row[at][0] == " ") :]
    return [*lines, row]


def _may_break(row: Cells, x: int) -> bool:
    """Whether a line may be broken at this cell.

    It may at a space, unless that sets a number's thousands apart, as in Russian.
    """
    in_number = row[x - 1][0].isdigit() and x + 1 < len(row) and row[x + 1][0].isdigit()
    return row[x][0] == " " and not in_number


def clipped(lines: list[Cells], width: int, height: int) -> list[Cells]:
    """Wrapped lines cut to a height, with an ellipsis if any were lost."""
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], fit(lines[height - 1] + cells(" ") + lines[height], width)]


class Canvas:
    """A rectangle of cells. What is put past its edges is cut off."""

    def __init__(self, rows: Iterable[Sequence[Cell]]) -> None:
        self.rows = list(map(list, rows))
        self.height = len(self.rows)
        self.width = len(self.rows[0]) if self.rows else 0

    @classmethod
    def blank(cls, width: int, height: int) -> "Canvas":
        return cls([cells(" ") * width] * height)

    def put(self, x: int, y: int, row: Cells) -> None:
        if x < 0 or x + len(row) > self.width:
            x, row = max(0, x), fit(row[max(0, -x) :], self.width - max(0, x))
        if not row or not 0 <= y < self.height:
            return
        line, end = self.rows[y], x + len(row)
        # Half of a wide letter cannot be shown.
        if not row[0][0]:
            row = (cell(" ", row[0][1]), *row[1:])
        if not line[x][0]:
            line[x - 1] = cell(" ", line[x][1])
        if end < self.width and not line[end][0]:
            line[end] = cell(" ", line[end][1])
        line[x:end] = row

    def put_centred(self, y: int, row: Cells) -> None:
        self.put(max(0, (self.width - len(row)) // 2), y, row)

    def stamp(self, x: int, y: int, sprite: Iterable[Cells]) -> None:
        rows, width, height = self.rows, self.width, self.height
        for down, row in enumerate(sprite, y):
            # Nearly every row fits and splits no wide letter, and so needs none of `put`'s care.
            end = x + len(row)
            if (
                0 <= x < end < width
                and 0 <= down < height
                and rows[down][x][0]
                and rows[down][end][0]
            ):
                rows[down][x:end] = row
            else:
                self.put(x, down, row)

    def ground(self, x: int, y: int) -> str:
        """The colour behind a cell, or nothing if the cell is off the canvas."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.rows[y][x][1].rpartition(" ")[2]
        return ""

    def sprite(self) -> Sprite:
        return tuple(map(tuple, self.rows))
