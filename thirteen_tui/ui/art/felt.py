"""The bare table: a rail around felt."""

from functools import lru_cache
from math import hypot

from thirteen_tui.ui.art.pixels import halves
from thirteen_tui.ui.common.canvas import Sprite, cells


@lru_cache(maxsize=16)
def felt(width: int, height: int, line_art: bool, rail: str = "rail") -> Sprite:
    if line_art:
        edge, inner = f"{rail} on room", width - 2
        side = cells("│", edge) + cells(" " * inner, "chalk on felt") + cells("│", edge)
        top, bottom = cells(f"╭{'─' * inner}╮", edge), cells(f"╰{'─' * inner}╯", edge)
        return top, *[side] * (height - 2), bottom

    thickness = 1 if height < 14 else 2 if height < 34 else 3
    radius = min(height * 0.6, width / 4)

    def colour(x: int, y: int) -> str:
        depth = radius - hypot(max(0, radius - x + 0.5), max(0, radius - y + 0.5))
        if depth < 0:
            return "room"
        return rail if depth < thickness else "felt-edge" if depth < thickness + 1 else "felt"

    # Only a corner is worked out. The rest is that corner stretched and mirrored.
    reach = int(radius) + 2
    quarter = [[colour(x, y) for x in range(reach)] for y in range(min(reach, height))]
    upper = [row + row[-1:] * (width - 2 * reach) + row[::-1] for row in quarter]
    upper += upper[-1:] * (height - len(upper))
    return halves(upper + upper[::-1])


@lru_cache(maxsize=64)
def sparks(width: int, height: int, moment: int) -> list[tuple[int, int, str]]:
    """A shower of gold that falls a row with each moment: column, row and glyph."""
    shower = []
    for n in range(width * height // 16):
        # The fractions of two irrationals scatter points evenly, with no pattern to the eye.
        x, y = int(n * 0.7549 % 1 * width), int(n * 0.5698 % 1 * height)
        shower.append((x, (y + moment) % height, "*+·"[(n + moment // 2) % 3]))
    return shower
