"""A look, as one terminal can show it: the colours in styles/looks, and the glyphs."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from rich.color import Color, ColorSystem
from rich.style import Style

from thirteen_tui.terminal.frame_diff import Pen
from thirteen_tui.ui.canvas import Cell, Ink, cell

STYLES = Path(str(files("thirteen_tui.styles")))

_VARIABLE = re.compile(r"\$([\w-]+):\s*(?:ansi_)?([^;]+);")
_ASCII = str.maketrans(
    "╭╮╰╯─│═♣♦♥♠●◆·…→←↑↓“”«»—–√░▒█▁▂▃▄▅▆▇‹›×",
    '++++-|=cdhso*.~><^v""""--+.:#__..oo#<>x',
)


class Palette:
    def __init__(self, look: str, colours: str) -> None:
        self.ascii = look == "ascii"
        self.line_art = self.ascii or colours == "none"
        """Pictures made of half blocks need both the glyphs and colour."""
        self._depth = colours
        sheet = STYLES / "looks" / f"{'felt' if self.ascii else look}.tcss"
        self._colours = dict(_VARIABLE.findall(sheet.read_text(encoding="utf-8")))
        self.pen = cache(self._pen)

    def style(self, ink: Ink) -> Style:
        *attributes, fore, _, back = ink.split()
        # Many terminals brighten a bold colour, which would turn black into grey.
        bold = "bold" in attributes and self._depth != "16"
        return Style(
            color=self._colour(fore),
            bgcolor=self._colour(back),
            bold=bold or None,
            reverse="reverse" in attributes or None,
        )

    def _pen(self, ink: Ink) -> Pen:
        style = self.style(ink)
        return Pen(
            "0" + ";1" * bool(style.bold) + ";7" * bool(style.reverse),
            ";".join(style.color.get_ansi_codes()) if style.color else "",
            ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "",
        )

    def _colour(self, name: str) -> Color | None:
        if self._depth == "none":
            return None
        colour = Color.parse(self._colours.get(f"{name}-{self._depth}") or self._colours[name])
        if self._depth == "16":
            return colour
        # Where the 256 hold the very colour, its number takes half the bytes to send.
        if number := _numbers().get(colour.get_truecolor()):
            return Color.from_ansi(number)
        return colour.downgrade(ColorSystem.EIGHT_BIT) if self._depth == "256" else colour


@cache
def _numbers() -> dict[tuple[int, int, int], int]:
    """The first sixteen are left out: each terminal has its own."""
    return {Color.from_ansi(number).get_truecolor(): number for number in range(16, 256)}


@cache
def palette(look: str, colours: str) -> Palette:
    return Palette(look, colours)


@lru_cache(maxsize=4096)
def in_ascii(original: Cell) -> Cell:
    return cell(original[0].translate(_ASCII), original[1])
