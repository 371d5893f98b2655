"""A link as a QR code, for a friend's phone to read off the screen."""

import segno
from textual.geometry import Size

from thirteen_tui.ui.common.canvas import FAINT, Canvas, Cells, cell, cells, wrap
from thirteen_tui.ui.common.canvas_widget import CanvasWidget

_QUIET_ZONE = 2
"""Modules of white around the code. The standard's four would not fit 24 rows."""
_HALF_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""The glyph for each upper and lower module of a QR code, 1 being dark.

The glyph's ink is the white, as it is on a terminal with no colour.
"""


class QrCode(CanvasWidget[str]):
    """Draws a QR code: two modules to a cell, or in plain ASCII two cells to a module."""

    def draw(self, shown: str, size: Size) -> Canvas:
        canvas, code = Canvas.blank(*size), segno.make_qr(shown, error="L", boost_error=False)
        modules = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
        rows = _in_spaces(modules) if self.palette.ascii else _in_half_blocks(modules)
        if len(rows) > size.height or len(rows[0]) > size.width:
            _ = self.translator
            note = _("The QR code needs a larger window.")
            for y, line in enumerate(wrap(cells(note, FAINT), size.width), size.height // 2):
                canvas.put_centred(y, line)
        else:
            canvas.stamp((size.width - len(rows[0])) // 2, (size.height - len(rows)) // 2, rows)
        return canvas


def _in_half_blocks(modules: list[list[int]]) -> tuple[Cells, ...]:
    lower_rows = [*modules[1::2], [0] * len(modules)]
    # In many fonts the full block leaves seams, so its own colour is put behind it.
    return tuple(
        tuple(
            cell(_HALF_BLOCKS[pair], "card on black" if any(pair) else "card on card")
            for pair in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(modules[::2], lower_rows, strict=False)
    )


def _in_spaces(modules: list[list[int]]) -> tuple[Cells, ...]:
    shades = cells("  ", "reverse card on black"), cells("  ", "card on black")
    return tuple(tuple(each for dark in row for each in shades[dark]) for row in modules)
