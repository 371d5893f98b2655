"""What travels between seats: chips, the bank's marker, and the cards of the lot."""

from collections import Counter
from typing import NamedTuple

from textual.geometry import Region

from thirteen_tui.engine.cards import RANKS, rank_of
from thirteen_tui.engine.events import Lot
from thirteen_tui.engine.transfers import transfers
from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.cards import label
from thirteen_tui.ui.art.chips import draw_chip, pile_for
from thirteen_tui.ui.art.seats import Parties, Point, Seat, TablePlan
from thirteen_tui.ui.common.canvas import Canvas, cells

_STAGGER = 0.4
"""The share of the beat between the first chip's leaving and the last one's."""


class Pocket(NamedTuple):
    """Where chips lie: in a seat's purse, or on the felt before it as a stake or the bank."""

    seat: int
    purse: bool


Flights = dict[tuple[Pocket, Pocket], int]


def flights_in(scene: Scene, groups: Parties) -> Flights:
    """The chips in the air, summed by route, so that a crowded table is as quick as a small one."""
    if scene.motion is not Motion.CHIPS or not scene.step:
        return {}
    seat_of = {player: seat for seat, group in enumerate(groups) for player in group}
    routes: Counter[tuple[str, str, int, int]] = Counter()
    for _, payer, source, payee, target, amount in transfers(scene.step):
        routes[source, target, seat_of[payer], seat_of[payee]] += amount
    return {
        (Pocket(start, source == "purse"), Pocket(end, target == "purse")): amount
        for (source, target, start, end), amount in routes.items()
    }


def gone_and_landed(amount: int, progress: float) -> tuple[int, int]:
    """How much of an amount has left, and how much has arrived."""
    gone = min(1.0, progress / _STAGGER)
    landed = max(0.0, (progress - 1 + _STAGGER) / _STAGGER)
    return round(amount * gone), round(amount * landed)


def draw_flights(
    canvas: Canvas, plan: TablePlan, seats: list[Seat], flights: Flights, scene: Scene
) -> None:
    progress, minimum = scene.progress, scene.game.table.minimum
    for (source, target), amount in flights.items():
        start, end = _where(seats, source), _where(seats, target)
        chips = pile_for(amount, minimum)[: 5 if plan.chip_height == 1 else 3]
        for n, colour in enumerate(chips):
            travelled = (progress - _STAGGER * (n + 0.5) / len(chips)) / (1 - _STAGGER)
            if 0 < travelled < 1:
                x, y = _between(start, end, travelled)
                if source.seat == target.seat:  # A hop of a row or two needs a swerve to be seen.
                    x += round((len(chips) / 2 - n + 7) * 4 * travelled * (1 - travelled))
                draw_chip(canvas, x, y, colour, plan.chip_height)


def draw_marker(canvas: Canvas, seats: list[Seat], groups: Parties, scene: Scene) -> None:
    assert scene.step
    start, end = (
        next(
            _middle(seat.spot) for seat, group in zip(seats, groups, strict=True) if banker in group
        )
        for banker in (scene.step.before.banker, scene.step.after.banker)
    )
    x, y = _between(start, end, scene.progress)
    canvas.put(x - 1, y, cells(" ◆ ", "bold reverse gold on plate"))


def draw_lot(
    canvas: Canvas, plan: TablePlan, seats: list[Seat], groups: Parties, scene: Scene, _: Translator
) -> None:
    assert isinstance(scene.event, Lot)
    cards = scene.event.cards
    drawn = [
        (_middle(seat.spot), min(held, key=lambda card: RANKS.index(rank_of(card))))
        for seat, group in zip(seats, groups, strict=True)
        if (held := [cards[player] for player in group if player in cards])
    ]
    lowest = min((rank_of(card) for _spot, card in drawn), key=RANKS.index)
    deck, height = _middle(plan.deck), min(2, plan.chip_height)
    for n, (spot, card) in enumerate(drawn):
        dealt = scene.motion is Motion.LOWEST
        travelled = 1.0 if dealt else (scene.progress - 0.5 * n / len(drawn)) / 0.4
        x, y = _between(deck, spot, min(1.0, travelled))
        y -= height // 2
        if travelled >= 1:
            canvas.stamp(x - 2, y, label(card, 4, height, _))
        elif travelled > 0:
            canvas.stamp(x - 2, y, [cells("▒▒▒▒", "card on back")] * height)
        if dealt and rank_of(card) == lowest:
            canvas.stamp(x - 3, y, [cells("›", "bold reverse shine on felt")] * height)
            canvas.stamp(x + 2, y, [cells("‹", "bold reverse shine on felt")] * height)


def _where(seats: list[Seat], pocket: Pocket) -> Point:
    seat = seats[pocket.seat]
    return _middle(seat.plate if pocket.purse else seat.spot)


def _middle(area: Region) -> Point:
    return area.x + area.width // 2, area.y + area.height // 2


def _between(start: Point, end: Point, share: float) -> Point:
    eased = share * share * (3 - 2 * share)
    return (
        round(start[0] + (end[0] - start[0]) * eased),
        round(start[1] + (end[1] - start[1]) * eased),
    )
