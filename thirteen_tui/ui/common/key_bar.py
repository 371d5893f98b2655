"""The keys under the table, as a footer or as buttons."""

from functools import lru_cache
from typing import NamedTuple

from textual.events import Click
from textual.geometry import Region, Size

from thirteen_tui.ui.common.canvas import FAINT, GOLD, Canvas, Cells, Sprite, cells, centre
from thirteen_tui.ui.common.canvas_widget import CanvasWidget

BUTTON_HEIGHT = 3
_NARROWEST_BUTTON = 5


class KeyHint(NamedTuple):
    """A key that works now: its name in Textual, its sign on the screen, and what it does."""

    key: str
    sign: str
    label: str


Layout = list[tuple[Region, KeyHint]]

_MORE = KeyHint("", "", "…")
_MAIN = {"enter", "space"}
_PASSING = {*_MAIN, "up", "down", "left", "right", "i", "a", "j"}
"""The table's keys that work only at some moments."""
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    """The table's footer. Given three rows or more, it is buttons for a thumb.

    The stock Footer mounts a widget for each key whenever the keys change, which here is several
    times in every run, for every player on a server.
    """

    _page = 0
    """Buttons that do not fit are reached through the last one."""

    def draw(self, shown: tuple[KeyHint, ...], size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        for (x, y, width, height), hint in self._laid_out(shown, size):
            if height == 1:
                canvas.put(x, y, _in_a_row(hint))
            else:
                canvas.stamp(x, y, _button(hint, width - 1, self.palette.line_art))
        return canvas

    def on_click(self, click: Click) -> None:
        for region, hint in self._laid_out(self.view or (), self.size):
            if region.contains(click.x, click.y):
                self._page = self._page + 1 if hint is _MORE else 0
                self._drawn_for = ()
                self.refresh()
                if hint is not _MORE:
                    self.app.simulate_key(hint.key)

    def _laid_out(self, hints: tuple[KeyHint, ...], size: Size) -> Layout:
        if size.height < BUTTON_HEIGHT:
            return _as_footer(hints, size.width)
        pages = _as_buttons(hints, size, self._in_frames)
        return pages[self._page % len(pages)]


def _in_a_row(hint: KeyHint) -> Cells:
    return cells(hint.sign, GOLD) + cells(" " + hint.label, FAINT)


def _button(hint: KeyHint, width: int, line_art: bool) -> Sprite:
    """Its key is named under its label, for a narrow window that has a keyboard."""
    main = hint.key in _MAIN
    ink = "bold reverse gold on room" if main else "bold text on plate"
    label = centre(cells(hint.label, ink), width, ink)
    ink = "reverse gold on room" if main else "faint on plate"
    sign = centre(cells(_ARROWS.get(hint.key, hint.sign), ink), width, ink)
    if line_art:
        return cells("─" * width, FAINT), label, sign
    return cells("▄" * width, "gold on room" if main else "plate on room"), label, sign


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
def _as_buttons(hints: tuple[KeyHint, ...], size: Size, steady: bool) -> list[Layout]:
    """Page by page. If `steady`, the keys that come and go have the first of two rows alone."""
    rows, room = size.height // BUTTON_HEIGHT, size.width + 1
    waiting = sorted(hints, key=lambda hint: steady and hint.key in ("escape", "q"))
    pages: list[list[list[KeyHint]]] = [[]]
    if steady and rows > 1:
        passing = [hint for hint in waiting if hint.key in _PASSING]
        pages[0].append(_take(passing, room))
        waiting = [hint for hint in waiting if hint.key not in _PASSING] + passing
    while waiting:
        if len(pages[-1]) == rows:
            pages.append([])
        last = len(pages[-1]) == rows - 1
        paged = last and (len(pages) > 1 or sum(map(_width, waiting)) > room)
        pages[-1].append(_take(waiting, room - paged * _width(_MORE)) + [_MORE] * paged)
    if len(pages) > 1 and _MORE not in pages[-1][-1]:
        pages[-1].append([_MORE])
    return [
        [placed for n, row in enumerate(page) for placed in _spread(row, n * BUTTON_HEIGHT, room)]
        for page in pages
    ]


def _take(waiting: list[KeyHint], room: int) -> list[KeyHint]:
    """Remove and give as many of the first as fit in a row."""
    row: list[KeyHint] = []
    while waiting and (not row or sum(map(_width, [*row, waiting[0]])) <= room):
        row.append(waiting.pop(0))
    return row


def _spread(row: list[KeyHint], y: int, room: int) -> Layout:
    """A main button takes the room that is left, and otherwise all share some of it."""
    # Enter commits chips, so it lies at the right, and Space, which gets tapped and tapped, not.
    row = sorted(row, key=lambda hint: (hint is _MORE, hint.key == "enter"))
    spare, main = room - sum(map(_width, row)), any(hint.key in _MAIN for hint in row)
    placed, x = [], 0
    for n, hint in enumerate(row):
        extra = spare * (hint.key in _MAIN) if main else (spare + n) // len(row)
        width = min(_width(hint) + extra, max(_width(hint), room // 2))
        if hint is row[-1] and (hint is _MORE or hint.key == "enter"):
            x = room - width
        placed.append((Region(x, y, width, BUTTON_HEIGHT), hint))
        x += width
    return placed


def _width(hint: KeyHint) -> int:
    """A button's least, with the gap after it."""
    return max(_NARROWEST_BUTTON, len(hint.label) + 3, len(hint.sign) + 1)
