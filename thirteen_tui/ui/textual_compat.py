"""Every use of Textual's private parts. Each has a test in tests/ui/test_internals.py."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, ClassVar

import textual.app
from rich.console import RenderableType
from rich.segment import Segment
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from thirteen_tui.terminal.frame_diff import Patch
from thirteen_tui.ui.canvas import Cell
from thirteen_tui.ui.palette import Palette


class CellStrip(Strip):
    """Carries cells through the compositor. It makes Rich segments only if asked for them."""

    __slots__ = ("_palette", "cells")

    def __init__(self, cells: list[Cell], palette: Palette) -> None:
        self.cells = cells
        self._palette = palette

    def __getattr__(self, name: str) -> Any:
        runs = groupby(self.cells, key=lambda cell: cell[1])
        segments = [
            Segment("".join(letter for letter, _ in run), self._palette.style(ink))
            for ink, run in runs
        ]
        super().__init__(segments, len(self.cells))
        return object.__getattribute__(self, name)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        ends = list(cuts)
        if len(ends) == 1:
            return [self]
        return [CellStrip(self.cells[a:b], self._palette) for a, b in pairwise([0, *ends])]


class CellApp(App[None]):
    """An app whose frames leave the compositor as cells, and whose crashes show no variables."""

    _parsed_css: ClassVar[LRUCache[tuple[Any, ...], list[RuleSet]]] = LRUCache(64)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._disable_tooltips = self._disable_notifications = True
        self.stylesheet = Stylesheet(variables=self.theme_variables)
        self.stylesheet._parse_cache = self._parsed_css

    def paint(self, patches: Iterable[Patch], *, whole: bool) -> None:
        raise NotImplementedError

    @property
    def crash(self) -> Exception | None:
        return self._exception

    def guarded(self, action: Callable[[], object]) -> None:
        """Run a callback of the event loop, so that an error in it ends the app in good order."""
        try:
            action()
        except Exception as error:
            self._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self._batch_count or not self._running:
            return
        if isinstance(renderable, LayoutUpdate):
            self.paint(_whole(renderable), whole=True)
        elif isinstance(renderable, ChopsUpdate):
            self.paint(_partial(renderable), whole=False)

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # From Python 3.12 Textual has just made every task on the loop eager, asyncssh's too,
        # and then no login can finish.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*arguments, **options)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()


def _whole(update: LayoutUpdate) -> Iterator[Patch]:
    for y, line in enumerate(update.strips):
        yield 0, y, [cell for strip in line if isinstance(strip, CellStrip) for cell in strip.cells]


def _partial(update: ChopsUpdate) -> Iterator[Patch]:
    for y, start, end in update.spans:
        if y >= len(update.chops):
            continue  # After the window shrinks, rows that are gone may still be marked as dirty.
        for x, strip in update.chops[y].items():
            if start <= x < end and isinstance(strip, CellStrip):
                yield x, y, strip.cells


class PromptScreen(Screen[None]):
    """A screen that paints through the compositor at once, not on Textual's 60 Hz timer."""

    _repainting: list[Widget] | None = None

    def on_idle(self) -> None:
        if self._layout_required or self._repaint_required or self._dirty_widgets:
            self._on_timer_update()

    def composite(self, changes: Iterable[tuple[Widget, range]]) -> None:
        """Repaint these rows of these widgets."""
        compositor = self._compositor
        visible = compositor.visible_widgets
        if compositor._dirty_regions:
            self._compositor_refresh()
        changed = []
        for widget, rows in changes:
            if rows and widget in visible:
                x, y, width, _ = visible[widget][0]
                compositor._dirty_regions.add(Region(x, y + rows.start, width, len(rows)))
                changed.append(widget)
        if changed:
            self._repainting = changed
            self._compositor_refresh()
            self._repainting = None

    def wants_lines_of(self, widget: Widget) -> bool:
        """The compositor asks every widget for its lines, even those that it will not use."""
        return self._repainting is None or widget in self._repainting


def leave_output_alone() -> None:
    """Apps redirect the process's output while they run, which loses a server's log."""
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, contextlib.nullcontext)
