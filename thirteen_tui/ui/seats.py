"""Who is shown where around the table."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from thirteen_tui.ui.art.cards import LARGE, MEDIUM, SMALL, CardSize

Point = tuple[int, int]
Parties = tuple[tuple[str, ...], ...]


class Seat(NamedTuple):
    plate: Point
    """The middle of the name plate's upper row."""
    spot: Point
    """The middle of the row on which the stake lies."""


class Plan(NamedTuple):
    """The measurements of a table of one size."""

    width: int
    height: int
    card: CardSize
    plate_width: int
    spot_height: int

    @property
    def deck(self) -> Point:
        gap = 1 if self.width < 70 else 2
        return self.width // 2 - gap - self.card.width, (self.height - self.card.height) // 2

    @property
    def pile(self) -> Point:
        x, y = self.deck
        return self.width - x - self.card.width, y

    @property
    def along(self) -> int:
        """How many seats fit along the top, and along the bottom: always an odd number."""
        return ((self.width - 8) // (self.plate_width + 1) - 1) | 1

    @property
    def down(self) -> int:
        """How many seats fit down each side."""
        seat = 2 + self.spot_height
        return max(1, (self.height - 2 * seat + 1) // (seat + 1))

    @property
    def capacity(self) -> int:
        return 2 * (self.along + self.down)


@lru_cache(maxsize=32)
def plan_for(width: int, height: int) -> Plan:
    if width >= 80 and height >= 27:
        card = LARGE
    else:
        card = MEDIUM if width >= 56 and height >= 15 else SMALL
    beside = width // 2 - card.width - (2 if width < 70 else 3)
    spot_height = 3 if height >= card.height + 10 else 1
    return Plan(width, height, card, max(4, min(22, beside, (width - 8) // 3 - 1)), spot_height)


@lru_cache(maxsize=64)
def seats_around(plan: Plan, count: int) -> list[Seat]:
    """From the bottom, going left: up the left side, along the top and down the right."""
    width, height, plate, spot = plan.width, plan.height, plan.plate_width, plan.spot_height
    side, top, bottom = 0, (count - 1) % 2, 1
    while 2 * side + top + bottom < count:
        if side < plan.down and (side <= top // 2 or top + 2 > plan.along):
            side += 1
        elif top + 2 <= plan.along:
            top += 2
        else:
            bottom += 2

    def across(seats: int) -> list[int]:
        pitch = max(plate + 1, (width - 8) // (seats + 1))
        return [width // 2 + (2 * n - seats + 1) * pitch // 2 for n in range(seats)]

    seat = 2 + spot
    pitch = max(seat + 1, (height - 2 * seat) // max(1, side))
    first = (height - pitch * (side - 1) - seat) // 2
    rows = [first + n * pitch for n in range(side)]
    inset = max(1, min(4, plan.deck[0] - plate))
    left, right = plate // 2, width - 1 - (plate - 1) // 2
    lower = [Seat((x, height - 2), (x, height - 3)) for x in reversed(across(bottom))]
    return [
        *lower[bottom // 2 :],
        *(Seat((left, y), (left + inset, y + 1 + spot)) for y in reversed(rows)),
        *(Seat((x, 0), (x, 1 + spot)) for x in across(top)),
        *(Seat((right, y), (right - inset, y + 1 + spot)) for y in rows),
        *lower[: bottom // 2],
    ]


@lru_cache(maxsize=128)
def parties(
    players: tuple[str, ...], anchor: str, notable: tuple[str, ...], capacity: int
) -> Parties:
    """Who shares each seat, going left from the anchor.

    At a crowded table the anchor, its neighbours and the notable keep seats of their own,
    and each stretch of players between them is summed up in one.
    """
    at = players.index(anchor) if anchor in players else 0
    ring = players[at:] + players[:at]
    if len(ring) <= capacity:
        return tuple((player,) for player in ring)
    named = {0, 1, len(ring) - 1} | {ring.index(player) for player in notable if player in ring}
    # Each notable may split a stretch in two. Seats that are left go to the nearest players.
    for n in range(capacity - 4 - 2 * len(notable)):
        named.add(2 + n // 2 if n % 2 == 0 else len(ring) - 2 - n // 2)
    starts = sorted(named | {index + 1 for index in named})
    return tuple(ring[start:end] for start, end in pairwise(starts))
