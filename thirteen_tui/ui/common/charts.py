"""Bar charts of chances: over a game, over the amounts of one decision, and over a career."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.pixels import BARS
from thirteen_tui.ui.common.canvas import (
    FAINT,
    GOLD,
    LINE,
    Canvas,
    Cells,
    Ink,
    cell,
    cells,
    fit,
    right,
)
from thirteen_tui.ui.common.canvas_widget import CanvasWidget

_CHOSEN_BAR = "gold on room"
_GAP = 3 / 8
"""The part of a row that is left clear above a band, so that it cannot touch the next."""


class Band(NamedTuple):
    """One band of a chart. Its values run from 0 to 1."""

    values: Sequence[float]
    ink: Ink
    before: Sequence[Cells] = ()
    """Lines for the margin on the left, from the top down."""
    after: Cells = ()
    top: Cells = ()
    """What the full height stands for."""

    @classmethod
    def scaled(cls, shares: Sequence[float], top: float, _: Translator) -> "Band":
        """A band with a scale in its margin, from 0% up to `top`."""
        high = _.percent(top, 0)
        low = cells(_.percent(0, 0).rjust(len(high)), FAINT)
        heights = [min(1, share / top) if top else 0 for share in shares]
        return cls(heights, FAINT, [low], top=cells(high, FAINT))


class ChartView(NamedTuple):
    """Bands of equal length, one above another, over one axis."""

    bands: Sequence[Band]
    start: str
    end: str
    marks: Mapping[int, Cells] = {}
    """Signs on the axis, by the index of the value that each stands under."""
    chosen: int | None = None
    apart: bool = False
    """Whether the bars stand apart, where there is room."""


class Chart(CanvasWidget[ChartView]):
    """Draws a ChartView. Its bands share the height, and any with no row are left off."""

    def draw(self, shown: ChartView, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        bands = shown.bands[: size.height - 1]
        if not bands:
            return canvas
        margins = [len(line) + 1 for each in bands for line in each.before]
        x = min(size.width // 4, max(margins, default=0))
        tail = max(len(each.after) + bool(each.after) for each in bands)
        width, count = size.width - x - tail, len(bands[0].values)
        height, top = divmod(size.height - 1, len(bands))
        indices = [column * count // width for column in range(width)]
        if shown.chosen is not None:  # Where values outnumber columns, it might be passed over.
            indices[_column(shown.chosen, count, width)] = shown.chosen
        gaps = range(width - 1) if shown.apart and width >= 2 * count else ()
        blank = {column for column in gaps if indices[column] != indices[column + 1]}
        full = 1 - _GAP / height if len(bands) > 1 else 1
        for number, each in enumerate(bands):
            y = top + number * height
            inks = [_CHOSEN_BAR if at == shown.chosen else each.ink for at in indices]
            values = [full * each.values[at] * (col not in blank) for col, at in enumerate(indices)]
            canvas.stamp(x, y, _bars(values, inks, height))
            lines = each.before[:height]
            canvas.stamp(0, y + height - len(lines), (fit(line, x - 1) for line in lines))
            canvas.put(0, y, each.top)
            canvas.put(x + width, y + height - 1, right(each.after, tail))
        _axis(canvas, shown, x, size.height - 1, width)
        return canvas


def _bars(values: Sequence[float], inks: Sequence[Ink], height: int) -> list[Cells]:
    """The rows of one band. A zero is a thin line, so that the band's floor can be seen."""
    eighths = [ceil(value * height * 8) for value in values]
    return [
        tuple(
            cell(BARS[max(0, min(8, level - 8 * row))], ink) if level or row else cell("_", LINE)
            for level, ink in zip(eighths, inks, strict=True)
        )
        for row in reversed(range(height))
    ]


def _column(index: int, count: int, width: int) -> int:
    return (2 * index + 1) * width // (2 * count)


def _axis(canvas: Canvas, shown: ChartView, x: int, y: int, width: int) -> None:
    """Draw the axis with its marks. A label at either end gives way to a mark."""
    count = len(shown.bands[0].values)
    marks = dict(shown.marks)
    if shown.chosen is not None:
        marks[shown.chosen] = cells("▲", GOLD)
    columns = {_column(at, count, width): mark for at, mark in marks.items()}
    canvas.put(x, y, cells("─" * width, LINE))
    start, end = cells(shown.start + " ", FAINT), cells(" " + shown.end, FAINT)
    if shown.start and min(columns, default=width) >= len(start):
        canvas.put(x, y, start)
    if shown.end and max(columns, default=0) < width - len(end):
        canvas.put(x + width - len(end), y, end)
    for column, mark in columns.items():
        canvas.put(x + column - len(mark) // 2, y, mark)
