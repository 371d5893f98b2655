"""Who is shown where around the table."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Region

from thirteen_tui.ui.art.cards import LARGE, MEDIUM, SIZES, SMALL, CardSize

Point = tuple[int, int]
Parties = tuple[tuple[str, ...], ...]

_UPRIGHT = 52
"""A table narrower than this has no seats at its sides."""
_NARROWEST_PLATE, _WIDEST_PLATE = 12, 28


class Seat(NamedTuple):
    """The room that one player has. What is drawn there may take less."""

    plate: Region
    """The room for the seat's name plate, which shows the name and the purse."""
    spot: Region
    """The room on the felt for the seat's stake or bank."""


class TablePlan(NamedTuple):
    """The measurements of a table of one size."""

    width: int
    height: int
    card: CardSize
    plate_height: int
    """The height of the plates along the top and the bottom."""
    chip_height: int

    @property
    def deck(self) -> Region:
        gap = 1 if self.card.width <= LARGE.width and self.width < 100 else 2
        x = self.width // 2 - gap - self.card.width
        return Region(x, (self.height - self.card.height) // 2, *self.card)

    @property
    def pile(self) -> Region:
        x, y, width, height = self.deck
        return Region(self.width - x - width, y, width, height)

    @property
    def plate_width(self) -> int:
        """The width of the plates down the sides. The others are about as wide."""
        if self.width < _UPRIGHT:
            return (self.width - 1) // 3
        return min(self.deck.x - 1, max(_NARROWEST_PLATE + 3, min(24, self.width // 6)))

    @property
    def along(self) -> int:
        """How many seats fit along the top, and along the bottom: always an odd number."""
        return max(3, ((self.width - 8) // (self.plate_width + 1) - 1) | 1)

    @property
    def gap(self) -> int:
        """The rows between a plate and its chips, along the top and the bottom."""
        return int(self.deck.y > self.plate_height + self.chip_height)

    @property
    def side(self) -> range:
        """The rows that the seats down a side share."""
        end = self.plate_height + self.gap + self.chip_height
        return range(end, self.height - end)

    @property
    def side_spot_height(self) -> int:
        """The height of a side seat's chips. Large ones have their figure under them."""
        return self.chip_height + (self.chip_height > 1)

    @property
    def down(self) -> int:
        """How many seats fit down each side."""
        if self.width < _UPRIGHT:
            return 0
        return max(1, (len(self.side) + 1) // (self.side_spot_height + 3))

    @property
    def capacity(self) -> int:
        return 2 * (self.along + self.down)


@lru_cache(maxsize=32)
def plan_for(width: int, height: int, line_art: bool) -> TablePlan:
    """The plan with the largest cards that fit, and then the largest chips and plates."""
    upright = width < _UPRIGHT
    for card in SIZES:
        large = card.width >= LARGE.width
        beside = 2 if upright else max(_NARROWEST_PLATE + 2, card.width // 2 + 3)
        if card.width + beside <= width // 2 and card.height + 6 + 2 * large <= height:
            break
    else:
        card = SMALL
    spare = (height - card.height) // 2 - 3
    chip_height = 1
    if card.width > MEDIUM.width and not (upright or line_art):
        chip_height += min(spare, 2 if card.width >= LARGE.width and spare > 2 else 1)
    return TablePlan(width, height, card, 2 + (spare >= chip_height), chip_height)


@lru_cache(maxsize=64)
def seats_around(plan: TablePlan, count: int) -> list[Seat]:
    """The seats, from the bottom up the left side, along the top and down the right."""
    side, top, bottom = 0, (count - 1) % 2, 1
    while 2 * side + top + bottom < count:
        if side < plan.down and (side <= top // 2 or top + 2 > plan.along):
            side += 1
        elif top + 2 <= plan.along:
            top += 2
        else:
            bottom += 2
    lower = _along(plan, bottom, at_top=False)[::-1]
    return [
        *lower[bottom // 2 :],
        *_down(plan, side, at_left=True)[::-1],
        *_along(plan, top, at_top=True),
        *_down(plan, side, at_left=False),
        *lower[: bottom // 2],
    ]


def _along(plan: TablePlan, count: int, *, at_top: bool) -> list[Seat]:
    span = plan.width + 1 if plan.width < _UPRIGHT else plan.width - 8
    pitch = min(span // max(1, count), max(_WIDEST_PLATE + 1, span // (count + 1)))
    width, plate, spot = min(pitch - 1, _WIDEST_PLATE), plan.plate_height, plan.chip_height
    gap = plan.gap
    plate_y = 0 if at_top else plan.height - plate
    spot_y = plate + gap if at_top else plate_y - spot - gap
    first = (plan.width - pitch * (count - 1) - width) // 2
    return [
        Seat(Region(x, plate_y, width, plate), Region(x, spot_y, width, spot))
        for x in range(first, first + count * pitch, pitch)
    ]


def _down(plan: TablePlan, count: int, *, at_left: bool) -> list[Seat]:
    rows, width, spot = plan.side, plan.plate_width, plan.side_spot_height
    pitch = (len(rows) + 1) // max(1, count)
    plate = 3 if pitch > 3 + spot else 2
    first = rows.start + (len(rows) - pitch * (count - 1) - plate - spot) // 2
    # The chips keep off the rail, as far as the cards allow.
    inset = max(1 if plan.chip_height == 1 else 3, min(5, plan.deck.x - 1 - width))
    spot_width = min(width, plan.deck.x - 1 - inset)
    x, spot_x = (0, inset) if at_left else (plan.width - width, plan.width - inset - spot_width)
    return [
        Seat(Region(x, y, width, plate), Region(spot_x, y + plate, spot_width, spot))
        for y in range(first, first + count * pitch, pitch)
    ]


@lru_cache(maxsize=128)
def parties(
    players: tuple[str, ...], anchor: str, notable: tuple[str, ...], capacity: int
) -> Parties:
    """Who shares each seat, going left from the anchor.

    At a crowded table the anchor, the notable and then the anchor's nearest neighbours keep
    seats of their own, and each stretch of players between them is summed up in one.
    """
    at = players.index(anchor) if anchor in players else 0
    ring = players[at:] + players[:at]
    if len(ring) <= capacity:
        return tuple((player,) for player in ring)
    nearest = (index for n in range(1, capacity) for index in (n, len(ring) - n))
    starts = {0, 1, len(ring)}
    for index in (*(ring.index(player) for player in notable if player in ring), *nearest):
        if len(starts | {index, index + 1}) - 1 > capacity:
            break
        starts |= {index, index + 1}
    return tuple(ring[start:end] for start, end in pairwise(sorted(starts)))
