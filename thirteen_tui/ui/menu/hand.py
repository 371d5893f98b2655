"""The picture beside the menu."""

from textual.geometry import Size

from thirteen_tui.engine.cards import Card
from thirteen_tui.ui.art.cards import SIZES, face
from thirteen_tui.ui.art.felt import felt
from thirteen_tui.ui.common.canvas import Canvas
from thirteen_tui.ui.common.canvas_widget import CanvasWidget


class Hand(CanvasWidget[tuple[Card, ...]]):
    """Cards on the felt: as many of the last as fit, as large as they fit."""

    def draw(self, shown: tuple[Card, ...], size: Size) -> Canvas:
        canvas, line_art = Canvas.blank(*size), self.palette.line_art
        _ = self.translator
        # Three cards at least, or two where the felt is narrow.
        least = 3 if size.width > 40 else 2
        fitting = (
            card
            for card in SIZES
            if size.height >= card.height + 4 and size.width >= least * (card.width + 1) + 3
        )
        card = next(fitting, SIZES[-1])
        hand = shown[-max(1, (size.width - 3) // (card.width + 1)) :]
        spread = len(hand) * (card.width + 1) - 1
        width, height = min(size.width, spread + 18), min(size.height, card.height + 8)
        top = (size.height - height) // 2
        canvas.stamp((size.width - width) // 2, top, felt(width, height, line_art))
        for n, name in enumerate(hand):
            x = (size.width - spread) // 2 + n * (card.width + 1)
            canvas.stamp(x, top + (height - card.height) // 2, face(name, card, line_art, _))
        return canvas
