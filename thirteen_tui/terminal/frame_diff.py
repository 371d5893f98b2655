"""Remembers what a terminal shows, and says in few bytes what must change."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count, groupby
from operator import is_not
from typing import Any, NamedTuple, TypeAlias

Ink: TypeAlias = Any
"""A cell's style, in whatever hashable form the app uses."""
Cell: TypeAlias = tuple[str, Ink]
"""One place on the screen: a letter and its ink. After a wide letter comes a cell with no text."""
Patch: TypeAlias = tuple[int, int, list[Cell]]
"""The column and row where some cells start, and those cells."""
Cursor: TypeAlias = tuple[int, int] | None
"""The column and row of the terminal's own cursor, or None if it is hidden."""
_Strokes: TypeAlias = defaultdict[Ink, list[str]]
"""For each ink, the moves and the text to write in it."""


class Pen(NamedTuple):
    """An ink as the parameters of the terminal's SGR sequence."""

    attributes: str
    fore: str
    back: str


Pens: TypeAlias = Callable[[Ink], Pen]

_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_SHORT_GAP = 6
"""The most unchanged cells that are cheaper to write again than to jump over."""
_NO_INK = object()
_NARROW = frozenset(
    chr(code)
    for first, last in (
        " ~",  # ASCII
        "¡¬",  # Latin, on both sides of the soft hyphen
        "®ɏ",
        "Ѐҁ",  # Cyrillic
        "‐‧",  # punctuation
        "‰›",
        "←⋿",  # arrows and mathematics
        "─◼",  # lines, blocks and shapes
        "♠♧",
        "\u2800⣿",  # braille
    )
    for code in range(ord(first), ord(last) + 1)
)
"""Letters that terminals agree take one column. Any other may be drawn wider or narrower."""


class _Word(NamedTuple):
    """Adjoining cells in one ink, whose width terminals may disagree on."""

    start: int
    end: int
    reach: int
    """Where it ends on a terminal that draws every one of its code points wide."""
    text: str


class FrameDiff:
    """Compares the frame that a terminal shows with the latest one, and writes the difference.

    Frames that are replaced before they are sent cost nothing.
    """

    def __init__(self) -> None:
        self._shown: dict[int, list[Cell]] = {}
        self._wanted: dict[int, list[Cell]] = {}
        self._words: dict[int, list[_Word]] = {}
        self._shown_cursor: Cursor = None
        self._wanted_cursor: Cursor = None

    @property
    def behind(self) -> bool:
        return bool(self._wanted) or self._wanted_cursor != self._shown_cursor

    def forget(self) -> None:
        """Forget what the terminal shows, so that the next whole frame is sent in full."""
        self._shown.clear()
        self._wanted.clear()
        self._words.clear()

    def want(self, patches: Iterable[Patch], cursor: Cursor = None) -> None:
        """Lay these cells over the frame that is to be shown next."""
        for x, y, cells in patches:
            row = self._wanted.get(y) or self._shown.get(y, [])
            end = x + len(cells)
            if row[x:end] != cells and x <= len(row):
                self._wanted[y] = row = row.copy()
                row[x:end] = cells
        self._wanted_cursor = cursor

    def catch_up(self, pens: Pens) -> str:
        """What to send so that the terminal shows the wanted frame."""
        # Changing colour costs more than moving, so all that is in one ink is written together.
        strokes: _Strokes = defaultdict(list)
        overlay: list[tuple[Ink, list[str]]] = []
        for y, row in self._wanted.items():
            changed = _changes(self._shown.get(y, []), row)
            if self._words.get(y) or not _NARROW.issuperset([row[x][0] for x in changed]):
                overlay += self._draw_around_words(row, y, changed, strokes)
            else:
                _draw(row, y, changed, strokes)
        self._shown |= self._wanted
        self._wanted.clear()

        output = [_HIDE_CURSOR] if self._shown_cursor else []
        last = None
        for ink, texts in (*strokes.items(), *overlay):
            pen = pens(ink)
            output += (_switch(last, pen), *texts)
            last = pen
        if cursor := self._wanted_cursor:
            output += (_move(*cursor), _SHOW_CURSOR)
        self._shown_cursor = cursor
        return "".join(output)

    def _draw_around_words(
        self, row: list[Cell], y: int, changed: list[int], strokes: _Strokes
    ) -> list[tuple[Ink, list[str]]]:
        """Draw a row that has, or had, words of doubtful width. Gives what must be written last.

        All that a word might cover is drawn without it, then the word, and then again whatever
        it might have run over. So it may spill into blanks, but cannot move or hide anything.
        """
        words = list(_words_in(row))
        old_and_new = [*self._words.get(y, []), *words]
        self._words[y] = words
        first, last = min(changed, default=len(row)), max(changed, default=-1)
        if not any(word.start <= last and first < word.reach for word in old_and_new):
            _draw(row, y, changed, strokes)
            return []
        covered = {x for word in old_and_new for x in range(word.start, min(word.reach, len(row)))}
        bare = [(letter if letter in _NARROW else " ", ink) for letter, ink in row]
        _draw(bare, y, sorted(covered.union(changed)), strokes)
        overlay = []
        for word in words:
            overlay.append((row[word.start][1], [_move(word.start, y), word.text]))
            overrun: _Strokes = defaultdict(list)
            _draw(bare, y, [x for x in range(word.end, word.reach) if bare[x][0] != " "], overrun)
            overlay += overrun.items()
        return overlay


def _changes(old: list[Cell], new: list[Cell]) -> list[int]:
    if len(old) != len(new):
        return list(range(len(new)))
    # Most equal cells are one object, and telling that takes no step of Python.
    return [x for x in compress(count(), map(is_not, old, new)) if old[x] != new[x]]


def _words_in(row: list[Cell]) -> Iterator[_Word]:
    start = 0
    for ink, run in groupby(row, lambda cell: _NO_INK if cell[0] in _NARROW else cell[1]):
        letters = [letter for letter, _ in run]
        end = start + len(letters)
        if ink is not _NO_INK:
            # A joiner at the end would take in whatever is written next.
            text = "".join(letters).rstrip("\u200d")
            yield _Word(start, end, min(max(end, start + 2 * len(text)), len(row)), text)
        start = end


def _draw(row: list[Cell], y: int, columns: list[int], strokes: _Strokes) -> None:
    ink, end = _NO_INK, -1
    stroke: list[str] = []
    for x in columns:
        letter, its_ink = row[x]
        if its_ink != ink:
            ink = its_ink
            stroke = strokes[ink]
            stroke.append(_move(x, y))
        elif x != end:
            gap = row[end:x]
            if len(gap) <= _SHORT_GAP and all(other == ink for _, other in gap):
                stroke += [text for text, _ in gap]
            else:
                stroke.append(f"\x1b[{x + 1}G")
        stroke.append(letter)
        end = x + 1


def _move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _switch(old: Pen | None, new: Pen) -> str:
    if old is None or old.attributes != new.attributes:
        codes = list(new)
    else:
        codes = [code for code, was in zip(new, old, strict=True) if code != was]
    return f"\x1b[{';'.join(filter(None, codes))}m" if codes else ""
