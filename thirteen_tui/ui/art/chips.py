"""Chips, coloured by denomination."""

from functools import lru_cache

from thirteen_tui.ui.art.pixels import halves, paste
from thirteen_tui.ui.canvas import Cells, Sprite, cells

DENOMINATIONS = (1000, 500, 100, 50, 10, 5, 1)
_CHIP = (".#o.", "o###", "###o", ".o#.")


def change(amount: int) -> list[tuple[str, int]]:
    """The colour and count of each kind of chip in an amount, largest first."""
    stacks = []
    for denomination in DENOMINATIONS:
        count, amount = divmod(amount, denomination)
        if count:
            stacks.append((f"chip-{denomination}", count))
    return stacks


def colours(amount: int, most: int) -> list[str]:
    return [colour for colour, count in change(amount) for _ in range(min(count, most))][:most]


@lru_cache(maxsize=1024)
def row_of_chips(amount: int, most: int) -> Cells:
    return sum((cells("●", f"{colour} on felt") for colour in colours(amount, most)), ())


@lru_cache(maxsize=512)
def large_chips(amount: int, width: int) -> Sprite:
    """Two rows high. What does not fit is left out."""
    pixels = [["felt"] * width for _ in _CHIP]
    end = -1
    for colour, count in change(amount):
        for x in range(end + 1, width - len(_CHIP) + 1, 5)[:count]:
            paste(
                pixels,
                x,
                0,
                _CHIP,
                {"#": colour, "o": "chip-1" if colour != "chip-1" else "chip-10"},
            )
            end = x + len(_CHIP)
    return halves([row[:end] for row in pixels])
