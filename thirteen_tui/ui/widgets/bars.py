"""The rows above and below the table. They change with most steps, so they draw cells too."""

from functools import lru_cache
from typing import NamedTuple

from textual.events import Click
from textual.geometry import Region, Size

from thirteen_tui.ui.canvas import FAINT, GOLD, Canvas, Cells, Sprite, cells, centre, fit
from thirteen_tui.ui.widgets.canvas import CanvasWidget

BUTTON_HEIGHT = 3
_NARROWEST_BUTTON = 5


class Heading(NamedTuple):
    """What the top row says. When there is no room, the aside goes first, then the last detail."""

    title: str
    details: tuple[str, ...] = ()
    aside: str = ""


class TitleBar(CanvasWidget[Heading]):
    """The table's name, and where the game stands."""

    def draw(self, shown: Heading, size: Size) -> Canvas:
        canvas, room = Canvas.blank(*size), size.width - 2 * (size.width >= 60)
        line = fit(cells(shown.title, GOLD), room)
        for detail in shown.details:
            more = cells(" · ", FAINT) + cells(detail)
            if len(line) + len(more) > room:
                break
            line += more
        canvas.put(int(len(line) < size.width), 0, line)
        if len(line) + len(aside := cells(shown.aside, FAINT)) + 2 <= room:
            canvas.put(size.width - len(aside) - 1, 0, aside)
        return canvas


class KeyHint(NamedTuple):
    """A key that works now: its name in Textual, its sign on the screen, and what it does."""

    key: str
    sign: str
    label: str


Layout = list[tuple[Region, KeyHint]]

_MORE = KeyHint("", "", "…")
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
        pages = _as_buttons(hints, size)
        return pages[self._page % len(pages)]


def _in_a_row(hint: KeyHint) -> Cells:
    return cells(hint.sign, GOLD) + cells(" " + hint.label, FAINT)


def _button(hint: KeyHint, width: int, line_art: bool) -> Sprite:
    """Its key is named under its label, for a narrow window that has a keyboard."""
    main = hint.key in ("enter", "space")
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
def _as_buttons(hints: tuple[KeyHint, ...], size: Size) -> list[Layout]:
    """Page by page. Each row of buttons is stretched to the full width."""
    pages: list[Layout] = []
    waiting, rows = list(hints), size.height // BUTTON_HEIGHT
    while waiting or not pages:
        page: Layout = []
        for number in range(rows):
            room = size.width + 1
            paged = number == rows - 1 and bool(pages or sum(map(_width, waiting)) > room)
            row: list[KeyHint] = []
            room -= paged * _width(_MORE)
            while waiting and (_width(waiting[0]) <= room or not row):
                room -= _width(waiting[0])
                row.append(waiting.pop(0))
            # Enter commits chips, so it never lies where a thumb has just been tapping Space.
            row.sort(key=lambda hint: hint.key == "enter")
            widths = [_width(hint) + (room + n) // len(row) for n, hint in enumerate(row)]
            x = 0 if row else room
            for width, hint in zip((*widths, _width(_MORE)), row + [_MORE] * paged, strict=False):
                page.append((Region(x, number * BUTTON_HEIGHT, width, BUTTON_HEIGHT), hint))
                x += width
        pages.append(page)
    return pages


def _width(hint: KeyHint) -> int:
    """A button's least, with the gap after it."""
    return max(_NARROWEST_BUTTON, len(hint.label) + 3, len(hint.sign) + 1)
