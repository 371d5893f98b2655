"""The seats as they are drawn: a name plate with the purse, and the chips that lie before it."""

from collections import Counter
from typing import NamedTuple

from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.chips import large_chips, row_of_chips
from thirteen_tui.ui.art.flights import Flights, Pocket, gone_and_landed
from thirteen_tui.ui.canvas import Canvas, cells, centre, fit
from thirteen_tui.ui.seats import Parties, Plan, Seat


class Place(NamedTuple):
    name: str
    purse: str
    chips: int
    """The stake, or the bank."""
    captions: tuple[str, ...]
    """Ways to label the chips, longest first."""
    banks: bool
    asked: bool
    idle: bool


def places_at(
    scene: Scene, groups: Parties, flights: Flights, asked: tuple[str, ...], _: Translator
) -> list[Place]:
    game = scene.game
    moved: Counter[Pocket] = Counter()
    for (source, target), amount in flights.items():
        gone, landed = gone_and_landed(amount, scene.progress)
        moved[source] -= gone
        moved[target] += landed

    places = []
    for seat, group in enumerate(groups):
        player, alone = group[0], len(group) == 1
        banks = game.banker in group and scene.motion is not Motion.PASS
        staked = sum(game.stakes.get(member, 0) for member in group)
        held = sum(game.purses[member] for member in group) - staked + moved[Pocket(seat, True)]
        chips = staked + game.capital * banks + moved[Pocket(seat, False)]
        out, away = alone and not game.chips(player), alone and player in game.away
        figure = _.number(chips)
        places.append(
            Place(
                name=player if alone else _("{n} more", n=len(group)),
                purse=_("out") if out else _("away") if away else _.number(held),
                chips=chips,
                captions=(_("bank {amount}", amount=figure), figure) if banks else (figure,),
                banks=banks,
                asked=alone and player in asked,
                idle=out or away or not alone,
            )
        )
    return places


def draw_places(
    canvas: Canvas, plan: Plan, seats: list[Seat], places: list[Place], line_art: bool
) -> None:
    width = plan.plate_width
    for seat, place in zip(seats, places, strict=True):
        ink = "faint on plate" if place.idle else "text on plate"
        name_ink = "bold gold on plate" if place.banks else "bold " + ink
        if place.asked:
            ink = name_ink = "bold reverse gold on plate"
        name = cells(f"◆ {place.name}" if place.banks else place.name, name_ink)
        x, y = seat.plate
        rows = centre(name, width, name_ink), centre(cells(place.purse, ink), width, ink)
        canvas.stamp(x - width // 2, y, rows)
        if place.chips:
            _draw_chips(canvas, plan, seat, place, line_art)


def _draw_chips(canvas: Canvas, plan: Plan, seat: Seat, place: Place, line_art: bool) -> None:
    (x, y), room = seat.spot, plan.plate_width - 2
    caption = next((text for text in place.captions if len(text) + 2 <= room), place.captions[-1])
    line = fit(cells(caption, "bold chalk on felt"), room)
    if plan.spot_height > 1 and not line_art:
        heap = large_chips(place.chips, room - 2)
        canvas.stamp(x - len(heap[0]) // 2, y - 2, heap)
    elif (most := min(6, room - len(line) - 1)) > 0:
        line = row_of_chips(place.chips, most) + cells(" ", "chalk on felt") + line
    canvas.put(x - len(line) // 2, y, line)
