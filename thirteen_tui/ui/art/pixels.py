"""Pictures with two pixels to a cell, made of half blocks."""

from collections.abc import Sequence

from thirteen_tui.ui.common.canvas import Cell, Sprite, cell

BARS = " ▁▂▃▄▅▆▇█"
"""A cell that is filled from below, by eighths."""

Pixels = list[list[str]]
"""Rows of colour names."""


def sheet(names: str, drawing: str) -> dict[str, list[str]]:
    """Pictures drawn side by side from the same top row, the tallest first, each under a letter."""
    rows = [line.split() for line in drawing.splitlines()]
    return {name: [row[n] for row in rows if n < len(row)] for n, name in enumerate(names)}


def halves(pixels: Sequence[Sequence[str]]) -> Sprite:
    return tuple(_row(*pair) for pair in zip(pixels[::2], pixels[1::2], strict=True))


def paste(pixels: Pixels, x: int, y: int, picture: Sequence[str], key: dict[str, str]) -> None:
    """Copy a picture whose letters stand for colours. Letters not in the key are clear."""
    for down, row in enumerate(picture):
        for across, letter in enumerate(row):
            if letter in key:
                pixels[y + down][x + across] = key[letter]


def enlarged(picture: Sequence[str], across: int, down: int) -> list[str]:
    return ["".join(across * pixel for pixel in row) for row in picture for _ in range(down)]


def _row(tops: Sequence[str], bottoms: Sequence[str]) -> tuple[Cell, ...]:
    row = []
    fore = back = ""
    for top, bottom in zip(tops, bottoms, strict=True):
        # The last cell's ink is kept where it will do, to save a change of colour on the wire.
        # Otherwise the lower block is used: in many fonts the upper one leaves a seam.
        if top == bottom == back:
            glyph = " "
        elif (top, bottom) == (fore, back):
            glyph = "▀"
        else:
            fore, back, glyph = bottom, top, " " if top == bottom else "▄"
        row.append(cell(glyph, f"{fore} on {back}"))
    return tuple(row)
