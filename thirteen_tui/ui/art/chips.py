"""Chips, coloured by denomination, one to three rows high."""

from functools import lru_cache

from thirteen_tui.ui.art.pixels import halves, paste
from thirteen_tui.ui.common.canvas import Canvas, Sprite, cell, cells

DENOMINATIONS = (1000, 500, 100, 50, 10, 5, 1)
_CHIPS = {
    2: ".#o#. o###o o###o .#o#.".split(),
    3: ".##o##. ####### o#ooo#o o#ooo#o ####### .##o##.".split(),
}


def colours(amount: int, most: int) -> list[str]:
    """The colours of the chips that make up an amount, largest first."""
    chips: list[str] = []
    for denomination in DENOMINATIONS:
        count, amount = divmod(amount, denomination)
        chips += [f"chip-{denomination}"] * min(count, most)
    return chips[:most]


@lru_cache(maxsize=512)
def row_of_chips(amount: int, width: int, height: int) -> Sprite:
    """Side by side on the felt. What does not fit is left out."""
    if height == 1:
        chips = colours(amount, max(0, min(6, width)))
        return (tuple(cell("●", f"{colour} on felt") for colour in chips),)
    pitch = len(_CHIPS[height][0]) + 1
    chips = colours(amount, max(0, min(6, (width + 1) // pitch)))
    pixels = [["felt"] * (pitch * len(chips) - 1) for _ in _CHIPS[height]]
    for n, colour in enumerate(chips):
        paste(pixels, n * pitch, 0, _CHIPS[height], _key(colour))
    return halves(pixels)


def draw_chip(canvas: Canvas, x: int, y: int, colour: str, height: int) -> None:
    """One chip with its middle at a point, over whatever lies there."""
    if height == 1:
        if ground := canvas.ground(x, y):
            canvas.put(x, y, cells("●", f"{colour} on {ground}"))
        return
    picture = _CHIPS[height]
    x = max(0, min(x - height, canvas.width - len(picture[0])))
    y = max(0, min(y - height // 2, canvas.height - height))
    pixels = [
        [canvas.ground(x + across, y + down // 2) for across in range(len(picture[0]))]
        for down in range(len(picture))
    ]
    paste(pixels, 0, 0, picture, _key(colour))
    canvas.stamp(x, y, halves(pixels))


def _key(colour: str) -> dict[str, str]:
    return {"#": colour, "o": "chip-1" if colour != "chip-1" else "chip-10"}
