"""A remark, in a speech bubble beside the seat of whoever makes it."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Region

from thirteen_tui.ui.art.seats import Point, TablePlan, seats_around
from thirteen_tui.ui.common.canvas import Canvas, Sprite, cells, centre, wrap

_INK = "reverse skin on black"
"""The ink of a speech bubble. It is reversed, so that the bubble shows even with no colour."""


def draw_bubble(canvas: Canvas, plan: TablePlan, seats: int, speaker: int, text: str) -> None:
    sprite, box, (x, y), tail = _placed(plan, seats, speaker, text)
    canvas.stamp(box.x, box.y, sprite)
    if ground := canvas.ground(x, y):
        canvas.put(x, y, cells(tail, f"skin on {ground}"))


@lru_cache(maxsize=32)
def _placed(
    plan: TablePlan, count: int, speaker: int, text: str
) -> tuple[Sprite, Region, Point, str]:
    """The bubble, its place and its tail: of all shapes and sides, the one that hides least."""
    seats = seats_around(plan, count)
    table = Region(0, 0, plan.width, plan.height)
    worth = [(plan.deck, 1), (plan.pile, 4), *((area, 8) for seat in seats for area in seat)]

    def cost(box: Region) -> int:
        hidden = sum(box.intersection(area).area * weight for area, weight in worth)
        return hidden + 100 * (box.area - box.intersection(table).area) + 4 * box.height

    choices = []
    for width in (38, 24, 18, 14, 11):
        lines = wrap(cells(text, _INK), width)
        widest = max(map(len, lines)) + 2
        sprite = tuple(centre(line, widest, _INK) for line in lines)
        for box, point, tail in _sides(seats[speaker], table, widest, len(lines)):
            choices.append((sprite, box, point, tail))
    return min(choices, key=lambda choice: cost(choice[1]))


def _sides(
    seat: tuple[Region, Region], table: Region, width: int, height: int
) -> Iterator[tuple[Region, Point, str]]:
    """Where a bubble could lie, with the place and glyph of the tail that points at the seat."""
    plate, whole = seat[0], seat[0].union(seat[1])
    middle = plate.x + plate.width // 2
    for x in (middle - width // 2, plate.x, plate.right - width):
        left = max(0, min(x, table.width - width))
        yield Region(left, whole.y - 1 - height, width, height), (middle, whole.y - 1), "▼"
        yield Region(left, whole.bottom + 1, width, height), (middle, whole.bottom), "▲"
    y = min(plate.y, table.height - height)
    yield Region(plate.right + 1, y, width, height), (plate.right, plate.y), "◀"
    yield Region(plate.x - 1 - width, y, width, height), (plate.x - 1, plate.y), "▶"
