"""A player's chips over the game, as bars that rise and hang from the starting purse."""

from collections.abc import Sequence
from math import ceil

from thirteen_tui.ui.art.pixels import BARS
from thirteen_tui.ui.common.canvas import LINE, Cell, Cells, cell

_UP, _DOWN = "gain on room", "loss on room"


def chart(values: Sequence[int], start: int, scale: range, width: int, height: int) -> list[Cells]:
    """The rows of one player's chart. Charts on one scale have their baselines on one row."""
    gains = [values[round(x * (len(values) - 1) / max(1, width - 1))] - start for x in range(width)]
    rise, fall = max(1, scale.stop - 1 - start), max(1, start - scale.start)
    if height == 1:
        return [tuple(_side(gain, max(rise, fall)) for gain in gains)]
    above = max(1, min(height - 1, round(height * rise / (rise + fall))))
    eighth = max(rise / above, fall / (height - above)) / 8
    lengths = [ceil(abs(gain) / eighth) * (1 if gain > 0 else -1) for gain in gains]
    return [
        *(tuple(_rising(length, row) for length in lengths) for row in reversed(range(above))),
        *(tuple(_hanging(-length, row) for length in lengths) for row in range(height - above)),
    ]


def _side(gain: int, most: int) -> Cell:
    """A cell of a one-row chart, which says only whether the player was up or down."""
    if abs(gain) * 16 < most:
        return cell("─", LINE)
    return cell("▀", _UP) if gain > 0 else cell("▄", _DOWN)


def _rising(eighths: int, row: int) -> Cell:
    if eighths <= 0 and row == 0:
        return cell("▁", LINE)
    return cell(BARS[max(0, min(8, eighths - 8 * row))], _UP)


def _hanging(eighths: int, row: int) -> Cell:
    """A cell of a hanging bar. Unicode has no upper blocks, so a lower one is reversed."""
    filled = max(0, min(8, eighths - 8 * row))
    return (
        cell(BARS[8 - filled], "reverse " + _DOWN) if 0 < filled < 8 else cell(BARS[filled], _DOWN)
    )
