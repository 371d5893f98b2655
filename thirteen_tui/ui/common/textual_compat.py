"""The private parts of Textual that the app uses, for which its version is pinned.

- `App._display`, `Screen._compositor` and their flags give frames to our driver at once, as cells.
- `Stylesheet._parse_rules` lets all of a server's apps share one parsing of the CSS.
- `Screen._modal_binding_chain` lets us check one key's bindings, and not all of them.
- `App._handle_exception` is replaced, since its report would print variables, and so the deck.
- `App._process_messages` makes the loop's tasks eager, which would stop asyncssh's logins.
- `redirect_stdout` and `redirect_stderr` are turned off, since they would swallow a server's log.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, ClassVar

import textual.app
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.terminal.frame_diff import Patch
from thirteen_tui.ui.common.canvas import Cell, cells
from thirteen_tui.ui.common.palette import Palette, pen_for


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
        if ends == [len(self.cells)]:
            return [self]
        return [CellStrip(self.cells[a:b], self._palette) for a, b in pairwise([0, *ends])]


class SharedStylesheet(Stylesheet):
    """Parses each source once for each theme, however many apps a server runs."""

    _parsed: ClassVar[dict[object, list[RuleSet]]] = {}

    def _parse_rules(self, css: str, *arguments: Any, **options: Any) -> list[RuleSet]:
        key = self._variables["look"], css, *arguments, *options.items()
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(css, *arguments, **options)
        return self._parsed[key]

    def reparse(self) -> None:
        self.parse()


class CellApp(App[None]):
    """An app that sends each frame to a `Terminal` as cells. Its crashes show no variables."""

    terminal: Terminal | None = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._disable_tooltips = True

    def paint(self, terminal: Terminal, patches: Iterable[Patch]) -> None:
        raise NotImplementedError

    @property
    def crash(self) -> BaseException | None:
        error = self._exception
        return error.error if isinstance(error, WorkerFailed) else error

    def guarded(self, action: Callable[[], object]) -> None:
        """Run a callback of the event loop, so that an error in it ends the app in good order."""
        try:
            action()
        except Exception as error:
            self._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if not self.terminal:
            super()._display(screen, renderable)
        elif self._running and not self._batch_count:
            if isinstance(renderable, LayoutUpdate):
                self.paint(self.terminal, _whole(renderable))
            elif isinstance(renderable, ChopsUpdate):
                self.paint(self.terminal, _partial(renderable))

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # From Python 3.12 Textual has just made every task on the loop eager, asyncssh's too,
        # and then no login can finish.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*arguments, **options)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every local variable, and so the order of the deck.
        self._return_code, self._exception = 1, self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()


def _whole(update: LayoutUpdate) -> Iterator[Patch]:
    for y, line in enumerate(update.strips):
        yield 0, y, [cell for strip in line if strip is not None for cell in _cells_of(strip)]


def _partial(update: ChopsUpdate) -> Iterator[Patch]:
    for y, start, end in update.spans:
        if y >= len(update.chops):
            continue  # After the window shrinks, rows that are gone may still be marked as dirty.
        for (x, strip), stop in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
            if x < end and stop > start and strip is not None:
                yield x, y, _cells_of(strip)


def _cells_of(strip: Strip) -> list[Cell]:
    if isinstance(strip, CellStrip):
        return strip.cells
    runs = (cells(text, pen_for(style or Style.null())) for text, style, _ in strip)
    return [cell for run in runs for cell in run]


class PromptScreen(Screen[None]):
    """A screen that paints through the compositor at once, not on Textual's 60 Hz timer."""

    _mapped: object = None
    _uncovered: dict[Widget, Region]

    def on_idle(self) -> None:
        due = self._layout_required or self._scroll_required or self._repaint_required
        if due or self._dirty_widgets:
            self._on_timer_update()

    def composite(self, changes: Iterable[tuple[Widget, list[tuple[int, list[Cell]]]]]) -> None:
        """Paint these rows of these widgets, as one frame.

        A widget that nothing covers has no use for the compositor, which takes a third of a frame.
        """
        app, compositor = self.app, self._compositor
        direct = self.is_active and not app._batch_count
        terminal = app.terminal if isinstance(app, CellApp) and direct else None
        if self._mapped is not (visible := compositor.visible_widgets):
            self._mapped, self._uncovered = visible, dict(_uncovered(visible))
        patches: list[Patch] = []
        for widget, rows in changes:
            if terminal and (region := self._uncovered.get(widget)):
                patches += [(region.x, region.y + y, row) for y, row in rows]
            elif rows and widget in visible:
                compositor._dirty_regions.add(visible[widget][0])
        if compositor._dirty_regions:
            self._compositor_refresh()
        if terminal and isinstance(app, CellApp):
            app.paint(terminal, patches)


def _uncovered(visible: dict[Widget, tuple[Region, Region]]) -> Iterator[tuple[Widget, Region]]:
    """The widgets that nothing covers, each with the region inside its border.

    The compositor lists the visible ones from front to back.
    """
    nearer: list[Region] = []
    for widget, (region, clip) in visible.items():
        if clip.contains_region(region) and not any(map(region.overlaps, nearer)):
            yield widget, region.shrink(widget.styles.gutter)
        nearer.append(region)


def action_of(app: App[Any], key: str) -> str | None:
    """What a key would do now, if anything. `active_bindings` would check every key."""
    bound = [
        (binding, node)
        for node, bindings in app.screen._modal_binding_chain
        for binding in bindings.key_to_bindings.get(key, ())
    ]
    bound.sort(key=lambda each: not each[0].priority)
    return next((b.action for b, node in bound if app._check_action_state(b.action, node)), None)


def leave_output_alone() -> None:
    """Stop Textual's apps from redirecting the process's output, which would lose a
    server's log."""
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, contextlib.nullcontext)
