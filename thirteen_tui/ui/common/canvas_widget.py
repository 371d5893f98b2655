"""The base of the widgets that draw cells."""

from typing import Generic, TypeVar

from textual import getters
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.i18n import Translator
from thirteen_tui.settings import Settings
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.canvas import Canvas, Cell
from thirteen_tui.ui.common.palette import Palette
from thirteen_tui.ui.common.textual_compat import CellStrip

View = TypeVar("View")


class CanvasWidget(Widget, Generic[View]):
    """Draws one value, its view, on a canvas whenever that value changes."""

    ALLOW_SELECT = False

    app = getters.app(BaseApp)

    def __init__(self, view: View | None = None, *, in_frames: bool = False) -> None:
        """With `in_frames`, its screen calls `redraw`, so that several widgets paint as one."""
        super().__init__()
        self._view = view
        self.stale = True
        self._in_frames = in_frames
        self._drawn_for: tuple[object, ...] = ()
        self._rows: list[list[Cell]] = []
        self._rendered = self._rows
        """The rows that Textual has in its cache, if there is a border."""

    @property
    def translator(self) -> Translator:
        return self.app.translator

    @property
    def palette(self) -> Palette:
        return self.app.palette

    @property
    def settings(self) -> Settings:
        return self.app.settings

    def draw(self, shown: View, size: Size) -> Canvas:
        raise NotImplementedError

    @property
    def view(self) -> View | None:
        """A plain property, since a reactive one would cost a tenth of each frame."""
        return self._view

    @view.setter
    def view(self, view: View | None) -> None:
        if view != self._view:
            self._view, self.stale = view, True
            if not self._in_frames:
                self._drawn_for = ()
                self.refresh()

    def redraw(self) -> list[tuple[int, list[Cell]]]:
        """Draw afresh. Gives the rows that have changed, each with its number."""
        size, app, view, old = self.container_size, self.app, self.view, self._rows
        self.stale, self._drawn_for = False, (size, app.palette, app.settings)
        canvas = self.draw(view, size) if view is not None and size else Canvas.blank(*size)
        self._rows = rows = canvas.rows
        changed = [(y, row) for y, row in enumerate(rows) if y >= len(old) or row != old[y]]
        return [(y, app.palette.glyphs(row)) for y, row in changed]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (self.container_size, self.palette, self.settings):
            self.redraw()
        if self._is_framed():
            if self._rendered is not self._rows:
                self._rendered = self._rows
                self.refresh()
            return super().render_lines(crop)
        x, y, width, height = crop
        return [self._strip(row[x : x + width]) for row in self._rows[y : y + height]]

    def render_line(self, y: int) -> Strip:
        return self._strip(self._rows[y]) if y < len(self._rows) else Strip.blank(self.size.width)

    def _strip(self, row: list[Cell]) -> Strip:
        return CellStrip(self.palette.glyphs(row), self.palette)

    def _is_framed(self) -> bool:
        """A border or padding from the CSS is drawn by Textual, at the cost of making segments."""
        return self.container_size != self.outer_size
