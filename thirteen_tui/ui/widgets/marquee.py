"""The picture over the menu: the game's name, and a hand of cards on the felt."""

from textual.geometry import Size

from thirteen_tui.ui.art.cards import LARGE, MEDIUM, SMALL, face
from thirteen_tui.ui.art.felt import felt
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.canvas import GOLD, Canvas
from thirteen_tui.ui.widgets.canvas import CanvasWidget

_HAND = ("Td", "Jc", "Qh", "Ks", "Ah")


class Marquee(CanvasWidget[str]):
    def draw(self, shown: str, size: Size) -> Canvas:
        canvas, palette = Canvas.blank(*size), self.palette
        title = large(shown, GOLD, size.width, 6 if size.height >= 27 else 3, palette.ascii)
        room = size.height - len(title) - 1
        card = LARGE if room >= 21 and size.width >= 112 else MEDIUM if room >= 11 else SMALL
        hand = _HAND[-min(len(_HAND), (size.width - 8) // (card.width + 1)) :]
        spread = len(hand) * (card.width + 1) - 1
        width, height = min(size.width, spread + 14), min(room, card.height + 4)
        top = (room - height + 1) // 2
        canvas.stamp((size.width - len(title[0])) // 2, top, title)
        top += len(title) + (room - height > 1)
        canvas.stamp((size.width - width) // 2, top, felt(width, height, palette.line_art))
        for n, name in enumerate(hand):
            x = (size.width - spread) // 2 + n * (card.width + 1)
            canvas.stamp(x, top + (height - card.height) // 2, face(name, card, palette.line_art))
        return canvas
