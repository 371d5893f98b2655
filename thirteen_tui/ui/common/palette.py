"""A look, as one terminal can show it: its colours at that terminal's depth, and its glyphs."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.filter import LineFilter

from thirteen_tui.terminal.frame_diff import Pen
from thirteen_tui.ui.common.canvas import Cell, Cells, Ink, cell
from thirteen_tui.ui.common.themes import SHADES

Colours = tuple[tuple[str, str], ...]
"""Names of inks, each with its colour in hex."""

_ASCII = {
    **dict.fromkeys(range(0x2500, 0x2580), ord("+")),  # Box drawing.
    **dict.fromkeys(range(0x2580, 0x25A0), ord("#")),  # Blocks.
    **str.maketrans(
        "─━╸╺│┃═♣♦♥♠●◆·…→←↑↓▼▲◀▶“”«»—–√░▒▁▂▃▄▅▆▇▀‹›×÷’",
        '----||=cdhso*.~><^vv^<>""""--+.:__..oo#"<>x/\'',
    ),
}


class Palette(LineFilter):
    """Gives the table its inks and, as a filter, fits stock widgets to the same terminal."""

    def __init__(self, look: str, depth: str, restyled: Colours = ()) -> None:
        super().__init__(enabled=look == "ascii" or depth != "truecolor")
        self.ascii = look == "ascii"
        self.line_art = self.ascii or depth == "none"
        """Whether pictures are drawn in lines. Half blocks need both the glyphs and colour."""
        self._depth = depth
        shades = SHADES[look]
        self._exact = {name: shade.exact for name, shade in shades.items()} | dict(restyled)
        self._twins = {
            name: shade.of_16 if depth == "16" else shade.of_256 if depth == "256" else ""
            for name, shade in shades.items()
            if shade.exact == self._exact[name]
        }
        # Where two inks share a colour, stock widgets mean the first.
        self._names = {colour: name for name, colour in reversed(self._exact.items())}
        self.style = cache(self._style)
        self.pen = lru_cache(maxsize=4096)(self._pen)
        self._fitted = lru_cache(maxsize=1024)(self._fit)

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [
            Segment(text.translate(_ASCII) if self.ascii else text, style and self._fitted(style))
            for text, style, _ in segments
        ]

    def glyphs(self, row: list[Cell]) -> list[Cell]:
        """Cells in the glyphs that this look has."""
        return list(map(_in_ascii, row)) if self.ascii else row

    def text(self, *rows: Cells) -> Text:
        """Lines of cells as text for a stock widget, which supplies the background."""
        return Text("\n", no_wrap=True).join(Text.assemble(*self._runs(row)) for row in rows)

    def _runs(self, row: Cells) -> Iterator[tuple[str, str]]:
        for ink, run in groupby(row, key=lambda cell: cell[1]):
            *attributes, fore, _, _ = ink.split()
            yield "".join(letter for letter, _ in run), " ".join((*attributes, self._exact[fore]))

    def _style(self, ink: Ink) -> Style:
        *attributes, fore, _, back = ink.split()
        # Many terminals brighten a bold colour, which would turn black into grey.
        bold = "bold" in attributes and self._depth != "16"
        return Style(
            color=self._colour(fore),
            bgcolor=self._colour(back),
            bold=bold or None,
            reverse="reverse" in attributes or None,
        )

    def _pen(self, ink: Ink | Pen) -> Pen:
        return ink if isinstance(ink, Pen) else pen_for(self.style(ink))

    def _fit(self, style: Style) -> Style:
        fore, back = (colour and self._nearest(colour) for colour in (style.color, style.bgcolor))
        # With no colour, whatever is picked out on gold is reversed instead.
        picked = self._depth == "none" and self._name_of(style.bgcolor) == "gold"
        bold = False if self._depth == "16" else None
        return style + Style(color=fore, bgcolor=back, bold=bold, reverse=picked or None)

    def _colour(self, name: str) -> Color:
        return self._reduced(Color.parse(self._twins.get(name) or self._exact[name]))

    def _nearest(self, colour: Color) -> Color:
        return self._colour(name) if (name := self._name_of(colour)) else self._reduced(colour)

    def _name_of(self, colour: Color | None) -> str | None:
        return self._names.get(colour.triplet.hex) if colour and colour.triplet else None

    def _reduced(self, colour: Color) -> Color:
        if self._depth == "none":
            return Color.default()
        if self._depth == "16":
            return colour.downgrade(ColorSystem.STANDARD)
        # Where the 256 hold the very colour, its number takes half the bytes to send.
        if colour.triplet and (number := _numbers().get(colour.triplet)):
            return Color.from_ansi(number)
        return colour.downgrade(ColorSystem.EIGHT_BIT) if self._depth == "256" else colour


palette = cache(Palette)


@lru_cache(maxsize=1024)
def pen_for(style: Style) -> Pen:
    """The terminal's codes for a Rich style.

    `Style.render` is not used, since it keeps the codes of the first colour depth that it meets.
    """
    attributes = ((style.bold, ";1"), (style.underline, ";4"), (style.reverse, ";7"))
    return Pen(
        "0" + "".join(code for is_set, code in attributes if is_set),
        ";".join((style.color or Color.default()).get_ansi_codes()),
        ";".join((style.bgcolor or Color.default()).get_ansi_codes(foreground=False)),
    )


@cache
def _numbers() -> dict[tuple[int, int, int], int]:
    """The number of each of a terminal's 256 colours, by its red, green and blue.

    The first sixteen are left out, since each terminal has its own.
    """
    return {Color.from_ansi(number).get_truecolor(): number for number in range(16, 256)}


@lru_cache(maxsize=4096)
def _in_ascii(original: Cell) -> Cell:
    return cell(original[0].translate(_ASCII), original[1])
