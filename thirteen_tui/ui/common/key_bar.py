"""The keys that work now, as a footer or as buttons."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.events import Click
from textual.geometry import Region, Size

from thirteen_tui.ui.common.canvas import FAINT, GOLD, Canvas, Cells, Sprite, cells, centre
from thirteen_tui.ui.common.canvas_widget import CanvasWidget

BUTTON_HEIGHT = 3
_NARROWEST_BUTTON = 5
"""Columns, with the gap after it."""


class KeyHint(NamedTuple):
    """A key that works now: its name in Textual, its sign on the screen, and what it does."""

    key: str
    sign: str
    label: str
    commits: bool = False
    """Whether it puts chips at risk."""


class _Zones(NamedTuple):
    """The rows for each kind of button, so that none comes to lie where another kind has been."""

    commit: list[Region]
    play: list[Region]
    aids: list[Region]
    rest: list[Region]
    overflow: list[Region]
    """For the later pages of the rest."""
    keypad: list[Region]


Layout = list[tuple[Region, KeyHint]]

_MORE, _KEYPAD = KeyHint("more", "", "…"), KeyHint("keypad", "", "123")
_KEYPAD_KEYS = (
    *(KeyHint(digit, "", digit) for digit in "1234567890"),
    KeyHint("backspace", "", "←"),
    _KEYPAD._replace(label="+ -"),
)
_MAIN = ("space", "enter")
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_AIDS = ("tab", "keypad", "a")
_OFTEN = ("t", "l")
_TWO_WAYS = {"↑↓": ("up", "down"), "←→": ("left", "right")}


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    """The table's footer. Given three rows or more, it is buttons for a thumb.

    The stock Footer mounts a widget for each key whenever the keys change, which here is several
    times in every run, for every player on a server.
    """

    _page = 0
    """Buttons that do not fit are reached through the last one."""
    _typing = False

    def __init__(self, *, at_table: bool = False) -> None:
        super().__init__()
        self._at_table = at_table

    def draw(self, shown: tuple[KeyHint, ...], size: Size) -> Canvas:
        self._typing &= any(hint.commits for hint in shown)
        canvas = Canvas.blank(*size)
        for (x, y, width, height), hint in self._laid_out(shown, size):
            if height == 1:
                canvas.put(x, y, _in_a_row(hint))
            else:
                named = hint._replace(sign="") if self.app.touch else hint
                canvas.stamp(x, y, _button(named, width - 1, self.palette.line_art))
        return canvas

    def on_click(self, click: Click) -> None:
        for region, hint in self._laid_out(self.view or (), self.size):
            if not region.contains(click.x, click.y):
                continue
            self._page = self._page + 1 if hint is _MORE else 0
            if hint.key == _KEYPAD.key:
                self._typing = not self._typing
            elif region.height == 1 and hint.sign in _TWO_WAYS:
                self.app.simulate_key(_TWO_WAYS[hint.sign][click.x >= region.center[0]])
            elif hint is not _MORE:
                self.app.simulate_key(hint.key)
            self.redraw()

    def _laid_out(self, hints: tuple[KeyHint, ...], size: Size) -> Layout:
        if size.height < BUTTON_HEIGHT:
            return _as_footer(hints, size.width)
        if self._at_table and size.height > BUTTON_HEIGHT:
            return _at_the_table(hints, size, self._page, self._typing)
        pages = _pages(hints, _rows(size), _rows(size))
        return pages[self._page % len(pages)]


def _in_a_row(hint: KeyHint) -> Cells:
    """A pair of arrows stands on both sides of its label, so that a mouse can choose either."""
    first, last = tuple(hint.sign) if hint.sign in _TWO_WAYS else (hint.sign, "")
    return cells(first, GOLD) + cells(f" {hint.label}", FAINT) + cells(last and f" {last}", GOLD)


def _button(hint: KeyHint, width: int, line_art: bool) -> Sprite:
    """A key's sign stands under the label, for a narrow window that has a keyboard."""
    main = hint.key in _MAIN
    ink = "bold reverse gold on room" if main else "bold text on plate"
    label = centre(cells(hint.label, ink), width, ink)
    edge = FAINT if line_art else "gold on room" if main else "plate on room"
    above, below = (cells(half * width, edge) for half in ("──" if line_art else "▄▀"))
    if hint.sign:
        ink = "reverse gold on room" if main else "faint on plate"
        below = centre(cells(_ARROWS.get(hint.key, hint.sign), ink), width, ink)
    return above, label, below


@lru_cache(maxsize=128)
def _as_footer(hints: tuple[KeyHint, ...], room: int) -> Layout:
    """The first matter most. But if they do not all fit, the last two still stay."""
    kept = [(len(_in_a_row(hint)), hint) for hint in hints]
    while len(kept) > 3 and sum(width + 2 for width, _ in kept) > room:
        del kept[-3]
    placed, x = [], 1
    for width, hint in kept:
        placed.append((Region(x, 0, width, 1), hint))
        x += width + 2
    return placed


@lru_cache(maxsize=128)
def _at_the_table(hints: tuple[KeyHint, ...], size: Size, page: int, typing: bool) -> Layout:
    """The button that commits chips has a place that no other ever takes."""
    zones = _zones(size)
    commits = [hint for hint in hints if hint.commits]
    others = [hint for hint in hints if not hint.commits] + [_KEYPAD] * bool(commits)
    placed = _fill(zones.commit, commits)
    if typing:
        return placed + _fill(zones.keypad, list(_KEYPAD_KEYS))
    play = [hint for hint in others if hint.key in _ARROWS] + _those(others, _MAIN)
    placed += _fill(zones.play, play)  # What does not fit is left in the list, to go with the aids.
    rest = [hint for hint in others if hint.key not in (*_MAIN, *_ARROWS, *_AIDS, *_OFTEN, "q")]
    pages = _pages([*_those(others, _OFTEN), *rest], zones.rest, zones.overflow)
    if page % len(pages) == 0 or zones.overflow == zones.rest:
        placed += _fill(zones.aids, play + _those(others, _AIDS))
    return placed + pages[page % len(pages)]


def _zones(size: Size) -> _Zones:
    """For two rows under the table, or for a column beside it."""
    rows = _rows(size)
    if len(rows) > 3:
        *rest, aids, play, commit = rows
        return _Zones([commit], [play], [aids], rest, rest, [rest[-1], aids, play])
    first, last = rows[0], rows[-1]
    play, commit = first.split_vertical(first.width * 5 // 8)
    aids, beside = last.split_vertical(last.width // 2)
    return _Zones([commit], [play], [aids], [beside], [last], [play, last])


def _rows(size: Size) -> list[Region]:
    """Each is a column too wide, for the gap after its last button."""
    tops = range(size.height % BUTTON_HEIGHT, size.height, BUTTON_HEIGHT)
    return [Region(0, top, size.width + 1, BUTTON_HEIGHT) for top in tops]


def _those(hints: list[KeyHint], keys: tuple[str, ...]) -> list[KeyHint]:
    return [hint for key in keys for hint in hints if hint.key == key]


def _pages(hints: Iterable[KeyHint], first: list[Region], later: list[Region]) -> list[Layout]:
    """If the buttons do not all fit, each page ends with one that turns to the next."""
    waiting = list(hints)
    pages: list[Layout] = []
    if len(whole := _fill(first, waiting.copy())) == len(waiting):
        return [whole]
    while waiting:
        *rows, last = later if pages else first
        last, more = last.split_vertical(last.width - _NARROWEST_BUTTON - 1)
        pages.append([*_fill([*rows, last], waiting), (more, _MORE)])
    return pages


def _fill(rows: list[Region], waiting: list[KeyHint]) -> Layout:
    """Take as many of the first buttons as fit in the rows, and spread them evenly."""
    placed = []
    for done, (x, y, room, height) in enumerate(rows):
        most = ceil(len(waiting) / (len(rows) - done))
        row: list[KeyHint] = []
        while waiting and len(row) < most:
            if row and sum(map(_width, [*row, waiting[0]])) > room:
                break
            row.append(waiting.pop(0))
        spare = room - sum(map(_width, row))
        for n, hint in enumerate(row):
            width = _width(hint) + (spare + n) // len(row)
            placed.append((Region(x, y, width, height), hint))
            x += width
    return placed


def _width(hint: KeyHint) -> int:
    """A button's least, with the gap after it."""
    return max(_NARROWEST_BUTTON, len(hint.label) + 2)
