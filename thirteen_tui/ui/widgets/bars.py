"""The rows above and below the table. They change with most steps, so they draw cells too."""

from typing import NamedTuple

from textual.events import Click
from textual.geometry import Region, Size

from thirteen_tui.ui.canvas import FAINT, GOLD, Canvas, Cells, cells, centre, fit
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
        canvas, room = Canvas.blank(*size), size.width - 2
        line = fit(cells(shown.title, GOLD), room)
        for detail in shown.details:
            more = cells(" · ", FAINT) + cells(detail)
            if len(line) + len(more) > room:
                break
            line += more
        canvas.put(1, 0, line)
        if len(line) + len(aside := cells(shown.aside, FAINT)) + 2 <= room:
            canvas.put(size.width - len(aside) - 1, 0, aside)
        return canvas


class KeyHint(NamedTuple):
    """A key that works now: its name in Textual, its sign on the screen, and what it does."""

    key: str
    sign: str
    label: str


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    """The table's footer. Given three rows or more, it is buttons for a thumb.

    The stock Footer mounts a widget for each key whenever the keys change, which here is several
    times in every run, for every player on a server.
    """

    def draw(self, shown: tuple[KeyHint, ...], size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        for (x, y, width, height), hint in _laid_out(shown, size):
            if height == 1:
                canvas.put(x, y, _in_a_row(hint))
                continue
            ink = "bold reverse gold on room" if (x, y) == (0, 0) else "text on plate"
            label, edge = centre(cells(hint.label, ink), width - 1, ink), "plate on room"
            if self.palette.line_art:
                rule = cells("─" * (width - 1), FAINT)
                canvas.stamp(x, y, (rule, label, rule))
            else:
                edge = "gold on room" if (x, y) == (0, 0) else edge
                above, below = (cells(half * (width - 1), edge) for half in "▄▀")
                canvas.stamp(x, y, (above, label, below))
        return canvas

    def on_click(self, click: Click) -> None:
        for region, hint in _laid_out(self.view or (), self.size):
            if region.contains(click.x, click.y):
                self.app.simulate_key(hint.key)


def _in_a_row(hint: KeyHint) -> Cells:
    return cells(hint.sign, GOLD) + cells(" " + hint.label, FAINT)


def _laid_out(hints: tuple[KeyHint, ...], size: Size) -> list[tuple[Region, KeyHint]]:
    """The first matter most. But if they do not all fit, the last two still stay."""
    if size.height >= BUTTON_HEIGHT:
        return _as_buttons(hints, size)
    kept = [(len(_in_a_row(hint)), hint) for hint in hints]
    while len(kept) > 3 and sum(width + 2 for width, _ in kept) > size.width:
        del kept[-3]
    placed, x = [], 1
    for width, hint in kept:
        placed.append((Region(x, 0, width, 1), hint))
        x += width + 2
    return placed


def _as_buttons(hints: tuple[KeyHint, ...], size: Size) -> list[tuple[Region, KeyHint]]:
    placed, waiting = [], list(hints)
    for y in range(0, size.height - BUTTON_HEIGHT + 1, BUTTON_HEIGHT):
        row: list[tuple[int, KeyHint]] = []
        spare = size.width + 1
        while waiting and (width := max(_NARROWEST_BUTTON, len(waiting[0].label) + 3)) <= spare:
            row.append((width, waiting.pop(0)))
            spare -= width
        x = 0
        for n, (width, hint) in enumerate(row):
            width += (spare + n) // len(row)
            placed.append((Region(x, y, width, BUTTON_HEIGHT), hint))
            x += width
    return placed
