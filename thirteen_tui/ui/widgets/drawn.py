"""The base of every widget: one value, drawn on a canvas when it has changed."""

from typing import Generic, TypeVar

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.ui.canvas import Canvas
from thirteen_tui.ui.internals import CellStrip
from thirteen_tui.ui.outlook import Outlook
from thirteen_tui.ui.palette import in_ascii

SMALLEST = Size(60, 20)
"""The smallest window that the game is played in."""

Shown = TypeVar("Shown")


class Drawn(Widget, Generic[Shown]):
    ALLOW_SELECT = False

    def __init__(self, outlook: Outlook) -> None:
        super().__init__()
        self.outlook = outlook
        self.shown: Shown | None = None
        self.stale = True
        self._drawn_for: tuple[object, ...] = ()
        self._strips: list[Strip] = []

    def show(self, shown: Shown) -> None:
        if shown != self.shown:
            self.shown, self.stale = shown, True

    def draw(self, shown: Shown, size: Size) -> Canvas:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        size, outlook = self.outer_size, self.outlook
        if self.stale or self._drawn_for != (size, outlook.settings):
            self.stale, self._drawn_for = False, (size, outlook.settings)
            if self.shown is None or not size:
                canvas = Canvas.blank(*size)
            else:
                canvas = self.draw(self.shown, size)
            self._strips = strips_of(canvas, outlook)
        return cropped(self._strips, crop, size)


def strips_of(canvas: Canvas, outlook: Outlook) -> list[Strip]:
    palette, rows = outlook.palette, canvas.rows
    if palette.ascii:
        rows = [list(map(in_ascii, row)) for row in rows]
    return [CellStrip(row, palette) for row in rows]


def cropped(strips: list[Strip], crop: Region, size: Size) -> list[Strip]:
    strips = strips[crop.y : crop.bottom]
    if crop.width == size.width:
        return strips
    return [strip.divide([crop.x, crop.right])[1] for strip in strips]
