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
    """Seen from the side: two rows, with a stack of up to six for each denomination."""
    upper: Cells = ()
    lower: Cells = ()
    for colour, count in change(amount)[:most]:
        gap = cells(" ", "chalk on felt") if upper else ()
        upper += gap + _layers(colour, count - 3)
        lower += gap + _layers(colour, count)
    return upper, lower


def _layers(colour: str, count: int) -> Cells:
    """One row is three chips high."""
    if count >= 3:
        return cells("═" * 4, f"{'chip-1' if colour == 'chip-100' else 'felt'} on {colour}")
    return cells(" ▃▅"[max(0, count)] * 4, f"{colour} on felt")
