"""The base of every widget: one value, drawn on a canvas when it has changed."""

from typing import Generic, TypeVar

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.i18n import Translator
from thirteen_tui.settings import Settings
from thirteen_tui.ui.canvas import Canvas
from thirteen_tui.ui.display_settings import DisplaySettings
from thirteen_tui.ui.palette import Palette, in_ascii
from thirteen_tui.ui.textual_compat import CellStrip, PromptScreen

SMALLEST = Size(60, 20)
"""The smallest window that the game is played in."""

Shown = TypeVar("Shown")


class CanvasWidget(Widget, Generic[Shown]):
    ALLOW_SELECT = False

    def __init__(self, display_settings: DisplaySettings) -> None:
        super().__init__()
        self.display_settings = display_settings
        self.shown: Shown | None = None
        self.stale = True
        self._drawn_for: tuple[object, ...] = ()
        self._strips: list[CellStrip] = []

    @property
    def translator(self) -> Translator:
        return self.display_settings.translator

    @property
    def palette(self) -> Palette:
        return self.display_settings.palette

    @property
    def settings(self) -> Settings:
        return self.display_settings.settings

    def show(self, shown: Shown) -> None:
        if shown != self.shown:
            self.shown, self.stale = shown, True

    def draw(self, shown: Shown, size: Size) -> Canvas:
        raise NotImplementedError

    def redraw(self) -> range:
        """Draw afresh, and say which rows have changed."""
        size, old = self.outer_size, self._strips
        self.stale, self._drawn_for = False, (size, self.display_settings.settings)
        shown = self.shown
        canvas = self.draw(shown, size) if shown is not None and size else Canvas.blank(*size)
        self._strips = new = strips_of(canvas, self.display_settings)
        if len(old) != len(new):
            return range(len(new))
        changed = [y for y, strip in enumerate(new) if strip.cells != old[y].cells]
        return range(changed[0], changed[-1] + 1) if changed else range(0)

    def render_lines(self, crop: Region) -> list[Strip]:
        if isinstance(screen := self.parent, PromptScreen) and not screen.wants_lines_of(self):
            return []
        # A stale widget is left for the page to redraw, which then knows what rows to send.
        if self._drawn_for != (self.outer_size, self.display_settings.settings):
            self.redraw()
        return cropped(self._strips, crop)


def strips_of(canvas: Canvas, display_settings: DisplaySettings) -> list[CellStrip]:
    palette, rows = display_settings.palette, canvas.rows
    if palette.ascii:
        rows = [list(map(in_ascii, row)) for row in rows]
    return [CellStrip(row, palette) for row in rows]


def cropped(strips: list[CellStrip], crop: Region) -> list[Strip]:
    x, y, width, height = crop
    if not strips or width == len(strips[0].cells):
        return [*strips[y : y + height]]
    return [strip.divide([x, x + width])[1] for strip in strips[y : y + height]]
