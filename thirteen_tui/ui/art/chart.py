"""A player's chips over the game, as bars."""

from collections.abc import Sequence

from thirteen_tui.ui.canvas import Cells, cell

_BARS = " ▁▂▃▄▅▆▇█"


def chart(values: Sequence[int], start: int, scale: range, width: int, height: int) -> list[Cells]:
    """Bars on the given scale, coloured by whether they are above the starting purse."""
    columns = [values[round(x * (len(values) - 1) / max(1, width - 1))] for x in range(width)]
    eighths = [(value - scale.start) * 8 * height // len(scale) + bool(value) for value in columns]
    inks = [
        f"{'gain' if value > start else 'loss' if value < start else 'faint'} on room"
        for value in columns
    ]
    return [
        tuple(
            cell(_BARS[max(0, min(8, level - 8 * row))], ink)
            for level, ink in zip(eighths, inks, strict=True)
        )
        for row in reversed(range(height))
    ]
