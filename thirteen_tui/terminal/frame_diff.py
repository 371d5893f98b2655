"""Remembers what a terminal shows, and says in few bytes what must change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import is_not
from typing import Any, NamedTuple, TypeAlias

Ink: TypeAlias = Any
"""Whatever the app names a style by. It must be hashable."""
Cell: TypeAlias = tuple[str, Ink]
"""A wide letter is followed by a cell with no text."""
Patch: TypeAlias = tuple[int, int, list[Cell]]
"""Cells, and the column and row where they start."""


class Pen(NamedTuple):
    """An ink as the parameters of the terminal's SGR sequence."""

    attributes: str
    fore: str
    back: str


Pens: TypeAlias = Callable[[Ink], Pen]

_SHORT_GAP = 6
"""Up to this many unchanged cells are cheaper to write again than to jump."""


class FrameDiff:
    """A frame that is never sent costs nothing: the next is compared with the last one sent."""

    def __init__(self) -> None:
        self._shown: dict[int, list[Cell]] = {}
        self._wanted: dict[int, list[Cell]] = {}

    @property
    def behind(self) -> bool:
        return bool(self._wanted)

    def forget(self) -> None:
        """What the terminal shows is no longer known."""
        self._shown.clear()
        self._wanted.clear()

    def want(self, patches: Iterable[Patch]) -> None:
        for x, y, cells in patches:
            row = self._wanted.get(y) or self._shown.get(y, [])
            end = x + len(cells)
            if row[x:end] != cells and x <= len(row):
                self._wanted[y] = row = row.copy()
                row[x:end] = cells

    def catch_up(self, pens: Pens) -> str:
        # Changing colour costs more than moving, so all that is in one ink is written together.
        strokes: defaultdict[Ink, list[str]] = defaultdict(list)
        for y, row in self._wanted.items():
            _compare(self._shown.get(y, []), row, y, strokes)
        self._shown |= self._wanted
        self._wanted.clear()
        output: list[str] = []
        last = None
        for ink, texts in strokes.items():
            pen = pens(ink)
            output += (_switch(last, pen), *texts)
            last = pen
        return "".join(output)


def _compare(old: list[Cell], new: list[Cell], y: int, strokes: dict[Ink, list[str]]) -> None:
    # Equal cells are nearly always one object. If not, a cell is merely sent again.
    known = len(old) == len(new)
    changed = compress(count(), map(is_not, old, new)) if known else range(len(new))
    ink, end = "", -1
    stroke: list[str] = []
    for x in changed:
        letter, its_ink = new[x]
        if x != end or its_ink != ink:
            gap = new[end:x]
            if its_ink == ink and len(gap) <= _SHORT_GAP and all(i == ink for _, i in gap):
                stroke += [text for text, _ in gap]
            elif letter:
                ink = its_ink
                stroke = strokes[ink]
                stroke.append(f"\x1b[{y + 1};{x + 1}H")
            else:
                continue
        stroke.append(letter)
        end = x + 1
        if not letter:
            ink = ""  # Terminals disagree on wide letters, so the place is stated again after one.


def _switch(old: Pen | None, new: Pen) -> str:
    if old is None or old.attributes != new.attributes:
        codes = list(new)
    else:
        codes = [code for code, was in zip(new, old, strict=True) if code != was]
    return f"\x1b[{';'.join(filter(None, codes))}m" if codes else ""
