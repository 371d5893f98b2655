"""The base of the widgets that draw cells."""

from typing import Generic, TypeVar

from textual import getters
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.i18n import Translator
from thirteen_tui.settings import Settings
from thirteen_tui.ui.app import ThirteenApp
from thirteen_tui.ui.canvas import Canvas
from thirteen_tui.ui.palette import Palette, in_ascii
from thirteen_tui.ui.textual_compat import CellStrip, PromptScreen

View = TypeVar("View")


class CanvasWidget(Widget, Generic[View]):
    """Draws one reactive value on a canvas, whenever that value changes."""

    ALLOW_SELECT = False

    app = getters.app(ThirteenApp)
    view: var[View | None] = var(None, init=False)

    def __init__(self, view: View | None = None, *, in_frames: bool = False) -> None:
        """With `in_frames`, its screen calls `redraw`, so that several widgets paint as one."""
        super().__init__()
        self.set_reactive(type(self).view, view)
        self.stale = True
        self._in_frames = in_frames
        self._drawn_for: tuple[object, ...] = ()
        self._strips: list[CellStrip] = []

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

    def watch_view(self) -> None:
        if self._in_frames and not self._is_framed():
            self.stale = True
        else:
            self._drawn_for = ()
            self.refresh()

    def redraw(self) -> range:
        """Draw afresh, and say which rows have changed."""
        size, palette, view, old = self._inner_size(), self.palette, self.view, self._strips
        self.stale, self._drawn_for = False, (size, palette, self.settings)
        canvas = self.draw(view, size) if view is not None and size else Canvas.blank(*size)
        rows = [list(map(in_ascii, row)) for row in canvas.rows] if palette.ascii else canvas.rows
        self._strips = new = [CellStrip(row, palette) for row in rows]
        if len(old) != len(new):
            return range(len(new))
        changed = [y for y, strip in enumerate(new) if strip.cells != old[y].cells]
        return range(changed[0], changed[-1] + 1) if changed else range(0)

    def render_lines(self, crop: Region) -> list[Strip]:
        if isinstance(screen := self.parent, PromptScreen) and not screen.wants_lines_of(self):
            return []
        if self._drawn_for != (self._inner_size(), self.palette, self.settings):
            self.redraw()
            if self._is_framed():
                self.refresh()
        if self._is_framed():
            return super().render_lines(crop)
        x, y, width, height = crop
        strips = self._strips[y : y + height]
        if width == self.outer_size.width:
            return [*strips]
        return [strip.divide([x, x + width])[1] for strip in strips]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _is_framed(self) -> bool:
        """A border or padding from the CSS is drawn by Textual, at the cost of making segments."""
        return self._inner_size() != self.outer_size

    def _inner_size(self) -> Size:
        return self.container_size
