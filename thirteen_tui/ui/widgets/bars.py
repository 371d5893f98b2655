"""The thin widgets that frame a screen."""

from typing import NamedTuple

from textual.events import Click
from textual.geometry import Size
from textual.message import Message

from thirteen_tui.ui.art.felt import sparks
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.canvas import (
    BOLD,
    CHOSEN,
    FAINT,
    GOLD,
    TEXT,
    Canvas,
    Cells,
    Ink,
    cells,
    clipped,
    fit,
    wrap,
)
from thirteen_tui.ui.keys import Field
from thirteen_tui.ui.widgets.canvas import CanvasWidget


class Heading(NamedTuple):
    title: str
    details: tuple[str, ...] = ()
    """The last of these are left out when there is no room."""
    aside: str = ""


class Header(CanvasWidget[Heading]):
    def draw(self, shown: Heading, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        aside = cells(shown.aside, FAINT)
        room = size.width - len(aside) - 3
        line = fit(cells(shown.title, GOLD), room)
        for detail in shown.details:
            more = cells(" · ", FAINT) + cells(detail)
            if len(line) + len(more) > room:
                break
            line += more
        canvas.put(1, 0, line)
        canvas.put(size.width - len(aside) - 1, 0, aside)
        return canvas


class Hint(NamedTuple):
    key: str
    sign: str
    label: str


class Footer(CanvasWidget[tuple[Hint, ...]]):
    """The keys that work now. If they do not all fit, the last two always stay."""

    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def draw(self, shown: tuple[Hint, ...], size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        for x, _hint, text in self._placed(shown, size.width):
            canvas.put(x, 0, text)
        return canvas

    def on_click(self, click: Click) -> None:
        for x, hint, text in self._placed(self.shown or (), self.size.width):
            if x <= click.x < x + len(text):
                self.post_message(self.Pressed(hint.key))

    def _placed(self, hints: tuple[Hint, ...], width: int) -> list[tuple[int, Hint, Cells]]:
        _ = self.translator
        texts = {hint: cells(hint.sign, GOLD) + cells(" " + _(hint.label), FAINT) for hint in hints}
        while len(texts) > 3 and sum(len(text) + 2 for text in texts.values()) > width:
            del texts[list(texts)[-3]]
        placed, x = [], 1
        for hint, text in texts.items():
            placed.append((x, hint, text))
            x += len(text) + 2
        return placed


class Note(CanvasWidget[Cells]):
    """A sentence or two under a list."""

    def draw(self, shown: Cells, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        width = size.width - 4
        for y, line in enumerate(clipped(wrap(shown, width), width, size.height)):
            canvas.put_centred(y, line)
        return canvas


class Proclamation(NamedTuple):
    word: str
    line: str
    ink: Ink = GOLD
    festive: bool = False


class Banner(CanvasWidget[Proclamation]):
    """A word in large letters over a line of text."""

    def draw(self, shown: Proclamation, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        word = large(shown.word, shown.ink, size.width, size.height - 3, self.palette.ascii)
        margin = (size.width - len(word[0])) // 2
        if shown.festive:
            for x, y, glyph in sparks(size.width, size.height - 2, 0):
                if not margin - 2 <= x < size.width - margin + 2:
                    canvas.put(x, y, cells(glyph, GOLD))
        canvas.stamp(margin, (size.height - 2 - len(word)) // 2, word)
        canvas.put_centred(size.height - 2, cells(shown.line, BOLD))
        return canvas


def typed(field: Field, width: int) -> Cells:
    """A field being edited. A long line shows its end, where the typing is."""
    if field.offered:
        return fit(cells(field.text, CHOSEN), width)
    text = field.text
    while len(cells(text)) >= width:
        text = "…" + text[2:]
    return cells(text, TEXT) + cells(" ", CHOSEN)
