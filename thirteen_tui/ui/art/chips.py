"""Chips, coloured by denomination."""

from functools import lru_cache

from thirteen_tui.ui.canvas import Cells, Sprite, cells

DENOMINATIONS = (1000, 500, 100, 50, 10, 5, 1)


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
    """Seen from above."""
    return sum((cells("●", f"{colour} on felt") for colour in colours(amount, most)), ())


@lru_cache(maxsize=512)
def stacks(amount: int, most: int) -> Sprite:
    """Seen from the side: two rows, with a stack of up to four for each denomination."""
    upper: Cells = ()
    lower: Cells = ()
    for colour, count in change(amount)[:most]:
        gap = cells(" ", "chalk on felt") if upper else ()
        upper += gap + _pair(colour, count - 2)
        lower += gap + _pair(colour, count)
    return upper, lower


def _pair(colour: str, count: int) -> Cells:
    """A cell holds two chips, each with a pale spot on its edge."""
    spot = "chip-10" if colour == "chip-1" else "chip-1"
    if count < 1:
        return cells("    ", "chalk on felt")
    if count == 1:
        edge = cells("▄", f"{colour} on felt")
        return edge + cells("▄", f"{spot} on felt") + edge + edge
    return cells(" ▄▀ ", f"{spot} on {colour}")
