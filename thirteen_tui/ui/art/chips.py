"""Chips, coloured by denomination, one to three rows high."""

from functools import lru_cache
from math import ceil, log

from thirteen_tui.ui.art.pixels import halves, paste
from thirteen_tui.ui.common.canvas import Canvas, Sprite, cell, cells

DENOMINATIONS = (1000, 500, 100, 50, 10, 5, 1)
MOST_CHIPS = 6
_CHIPS = {
    2: ".#o#. o###o o###o .#o#.".split(),
    3: ".##o##. ####### o#ooo#o o#ooo#o ####### .##o##.".split(),
}


@lru_cache(maxsize=512)
def pile_for(amount: int, minimum: int) -> tuple[str, ...]:
    """The colours of the chips that stand for an amount: one more each time it grows 2.5 times."""
    count = min(MOST_CHIPS, 1 + int(log(max(1, amount / minimum), 2.5))) if amount > 0 else 0
    shares = (max(1, amount // 2**halvings) for halvings in range(count))
    return tuple(f"chip-{next(d for d in DENOMINATIONS if d <= share)}" for share in shares)


@lru_cache(maxsize=512)
def row_of_chips(pile: tuple[str, ...], width: int, height: int) -> Sprite:
    """A pile spread on the felt. Where a full one would not fit, all are thinned alike."""
    if height == 1:
        shown = pile[: ceil(len(pile) * min(1, width / MOST_CHIPS)) * (width > 2)]
        return (tuple(cell("●", f"{colour} on felt") for colour in shown),)
    picture = _CHIPS[height]
    across, pitch = len(picture[0]), height
    room = max(0, (width - across) // pitch + 1)
    shown = pile[: ceil(len(pile) * min(1, room / MOST_CHIPS))]
    pixels = [["felt"] * (pitch * (len(shown) - 1) + across) * bool(shown) for _ in picture]
    for n, colour in enumerate(shown):
        paste(pixels, n * pitch, 0, picture, _key(colour))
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
