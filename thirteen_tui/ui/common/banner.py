"""A word in large letters over a line of text."""

from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.ui.art.felt import sparks
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.common.canvas import BOLD, GOLD, Canvas, cells
from thirteen_tui.ui.common.canvas_widget import CanvasWidget


class BannerView(NamedTuple):
    """What a banner says."""

    word: str
    line: str
    festive: bool = False


class Banner(CanvasWidget[BannerView]):
    """A large word over a line of text, as at the head of the menu and the final standings."""

    def draw(self, shown: BannerView, size: Size) -> Canvas:
        canvas, rows = Canvas.blank(*size), size.height - 1
        word = large(shown.word, GOLD, size.width, rows, self.palette.ascii)
        margin = (size.width - len(word[0])) // 2
        if shown.festive:
            for x, y, glyph in sparks(size.width, rows, 0):
                if not margin - 2 <= x < size.width - margin + 2:
                    canvas.put(x, y, cells(glyph, GOLD))
        canvas.stamp(margin, (rows - len(word)) // 2, word)
        canvas.put_centred(rows, cells(shown.line, BOLD))
        return canvas
