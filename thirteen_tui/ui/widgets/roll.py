"""A list that draws only the lines in sight, so its length costs nothing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from textual.events import Click, MouseScrollDown, MouseScrollUp
from textual.geometry import Size
from textual.message import Message

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import CHOSEN, GOLD, LINE, Canvas, Cells, cell, cells, fit, left
from thirteen_tui.ui.display_settings import DisplaySettings
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.widgets.canvas import SMALLEST, CanvasWidget


class Lines(NamedTuple):
    length: int
    line: Callable[[int], Cells]
    heading: tuple[Cells, ...] = ()
    """Rows that stay at the top."""
    airy: bool = False
    """Leave a row between lines, if they all fit that way."""


Contents = Callable[[int, int], Lines]
"""The lines for a given width and height."""


class Roll(CanvasWidget[Contents]):
    """With a cursor, one line is chosen. Without one, the keys scroll."""

    class Moved(Message):
        def __init__(self, *, picked: bool = False) -> None:
            super().__init__()
            self.picked = picked

    def __init__(
        self,
        display_settings: DisplaySettings,
        *,
        width: int = 76,
        cursor: bool = False,
        centred: bool = False,
    ) -> None:
        super().__init__(display_settings)
        self.position = 0
        """The chosen line, or the first in sight."""
        self.highlight = cursor
        self._has_cursor, self._widest, self._centred = cursor, width, centred
        self._top = self._margin = 0
        self._rows = self._pitch = 1

    def show(self, shown: Contents) -> None:
        self.shown, self.stale = shown, True

    def shortcuts(self) -> Iterator[Shortcut]:
        label = N_("Choose") if self._has_cursor else N_("Scroll") if self._last() else ""
        yield Shortcut("up", lambda: self.move(-1), label, "↑↓")
        yield Shortcut("down", lambda: self.move(1))
        yield Shortcut("pageup", lambda: self.move(-self._rows))
        yield Shortcut("pagedown", lambda: self.move(self._rows))
        yield Shortcut("home", lambda: self.move(-self.position))
        yield Shortcut("end", lambda: self.move(self._last()))

    def move(self, by: int) -> None:
        last = self._last()
        self.position = max(0, min(min(self.position, last) + by, last))

    def draw(self, shown: Contents, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        width, lines = self._width(), self._lines()
        self._rows = rows = max(1, size.height - len(lines.heading))
        self.move(0)
        if self._has_cursor:
            self._top = max(min(self._top, self.position, lines.length - rows), 0)
            self._top = max(self._top, self.position - rows + 1)
        else:
            self._top = self.position
        x = (size.width - width) // 2
        self._pitch = pitch = 2 if lines.airy and 2 * lines.length <= rows else 1
        y = max(0, (rows - (lines.length - 1) * pitch - 1) // 2) if self._centred else 0
        canvas.stamp(x, y, (fit(row, width) for row in lines.heading))
        self._margin = y + len(lines.heading)
        for index in range(self._top, min(lines.length, self._top + rows)):
            line = left(lines.line(index), width)
            if self.highlight and index == self.position:
                line = tuple(cell(letter, CHOSEN) for letter, _ in line)
            canvas.put(x, self._margin + (index - self._top) * pitch, line)
        if lines.length > rows:
            thumb = self._top * (rows - 1) // (lines.length - rows)
            bar = [cells("█", GOLD) if n == thumb else cells("│", LINE) for n in range(rows)]
            canvas.stamp(x + width + 1, self._margin, bar)
        return canvas

    def on_resize(self) -> None:
        self.post_message(self.Moved())  # The keys for scrolling may have come or gone.

    def on_click(self, click: Click) -> None:
        index = self._top + (click.y - self._margin) // self._pitch
        if self._has_cursor and self._top <= index <= self._last():
            self.position = index
            self.post_message(self.Moved(picked=True))

    def on_mouse_scroll_up(self, _event: MouseScrollUp) -> None:
        self.move(-1)
        self.post_message(self.Moved())

    def on_mouse_scroll_down(self, _event: MouseScrollDown) -> None:
        self.move(1)
        self.post_message(self.Moved())

    def _width(self) -> int:
        return min(self._widest, max(SMALLEST.width, self.outer_size.width) - 4)

    def _lines(self) -> Lines:
        assert self.shown
        return self.shown(self._width(), self.outer_size.height)

    def _last(self) -> int:
        if not self.shown:
            return 0
        lines = self._lines()
        in_sight = 1 if self._has_cursor else self.outer_size.height - len(lines.heading)
        return max(0, lines.length - in_sight)
