"""Widgets that draw cells, and the screen that paints several of them as one frame."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from textual import getters
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.canvas import Canvas, Cell
from thirteen_tui.ui.common.palette import Palette
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.common.textual_compat import CellStrip

View = TypeVar("View")


class CellWidget(Widget):
    """A widget that draws a picture of cells, and keeps it until a watcher calls `redraw`."""

    ALLOW_SELECT = False
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self._drawn_for: tuple[object, ...] = ()
        self._rows: list[list[Cell]] = []
        self._painted = self._rendered = self._rows
        """The rows that a frame last had, and those that Textual has cached inside a border."""

    @property
    def translator(self) -> Translator:
        return self.app.translator

    @property
    def palette(self) -> Palette:
        return self.app.palette

    def picture(self, size: Size) -> Canvas:
        raise NotImplementedError

    def redraw(self) -> None:
        self._drawn_for = ()
        if isinstance(screen := self.parent, FrameScreen):
            screen.add_to_frame(self)
        else:
            self.refresh()

    def changed_rows(self) -> list[tuple[int, list[Cell]]]:
        """The rows that differ from the last frame's, each with its number."""
        old, rows, glyphs = self._painted, self._current_rows(), self.palette.glyphs
        self._painted = rows
        return [(y, glyphs(row)) for y, row in enumerate(rows) if y >= len(old) or row != old[y]]

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = self._current_rows()
        # A border or padding from the CSS is drawn by Textual, at the cost of making segments.
        if self.container_size != self.outer_size:
            if self._rendered is not rows:
                self._rendered = rows
                self.refresh()
            return super().render_lines(crop)
        x, y, width, height = crop
        return [self._strip(row[x : x + width]) for row in rows[y : y + height]]

    def render_line(self, y: int) -> Strip:
        return self._strip(self._rows[y]) if y < len(self._rows) else Strip.blank(self.size.width)

    def _current_rows(self) -> list[list[Cell]]:
        size, app = self.container_size, self.app
        if self._drawn_for != (looks := (size, app.palette, app.settings)):
            if self._drawn_for:  # Textual is repainting all of it, so no frame can be compared.
                self._painted = []
            self._drawn_for = looks
            self._rows = (self.picture(size) if size else Canvas.blank(*size)).rows
        return self._rows

    def _strip(self, row: list[Cell]) -> Strip:
        return CellStrip(self.palette.glyphs(row), self.palette)


class CanvasWidget(CellWidget, Generic[View]):
    """A widget that draws one value, its reactive `view`."""

    view: var[View | None] = var(None, init=False)

    def __init__(self, view: View | None = None) -> None:
        super().__init__()
        self.set_reactive(type(self).view, view)

    def watch_view(self) -> None:
        self.redraw()

    def picture(self, size: Size) -> Canvas:
        return Canvas.blank(*size) if self.view is None else self.draw(self.view, size)

    def draw(self, shown: View, size: Size) -> Canvas:
        raise NotImplementedError


class FrameScreen(BaseScreen, inherit_bindings=False):
    """A screen that paints its widgets together, once the work that changed them is done.

    Textual would repaint each by itself, after several rounds of messages.
    """

    def __init__(self) -> None:
        super().__init__()
        self._changed: dict[CellWidget, None] = {}
        self._frame_is_due = False

    def add_to_frame(self, widget: CellWidget) -> None:
        self._changed[widget] = None
        if not self._frame_is_due:
            self._frame_is_due = True
            asyncio.get_running_loop().call_soon(self.app.guarded, self._paint)

    @contextmanager
    def one_frame(self) -> Iterator[None]:
        """Paint whatever changes in the block as soon as it ends, within the caller's own turn."""
        self._frame_is_due = True
        yield
        self._paint()

    def _paint(self) -> None:
        self._frame_is_due = False
        if self._changed and self.is_attached and self.in_view:
            changed, self._changed = self._changed, {}
            self.composite((each, each.changed_rows()) for each in changed if each.is_attached)
