"""The seats as they are drawn: a name plate with the purse, and the chips that lie before it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region

from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.chips import row_of_chips
from thirteen_tui.ui.canvas import Canvas, Cells, cells, centre, fit
from thirteen_tui.ui.figures import chance_figure, figure
from thirteen_tui.ui.seats import Plan, Seat

_CHALK, _FAINT_CHALK = "bold chalk on felt", "chalk on felt"


class Place(NamedTuple):
    """What one seat shows, in the viewer's language."""

    name: str
    portrait: str
    character: str
    state: str
    """Why the player is not playing, if that is so."""
    purse: int
    chance: float | None
    chips: int
    """The stake, or the bank."""
    banks: bool
    asked: bool
    idle: bool
    bare: bool
    """Whether the felt before the seat is kept free of notes, for a card or chips to cross."""


def draw_place(canvas: Canvas, plan: Plan, seat: Seat, place: Place, _: Translator) -> None:
    room = seat.plate
    ink = "bold reverse gold on plate" if place.asked else "text on plate"
    rows, untold = _plate_rows(place, room, _)
    width = min(room.width, max(plan.plate_width, *(len(row) + 2 for row in rows)))
    x = room.x + (room.width - width) // 2
    # A plate with a row to spare stays against its chips, unless that would lift it off the rail.
    y = room.y if room.y == 0 else room.bottom - len(rows)
    canvas.stamp(x, y, (centre(row, width, ink) for row in rows))
    if place.bare and not place.chips:
        return
    if place.chips or place.banks:
        _draw_chips(canvas, seat.spot, plan.chip_height, place, _)
    elif untold:
        note = fit(cells(untold, _FAINT_CHALK), seat.spot.width)
        canvas.put(seat.spot.x + (seat.spot.width - len(note)) // 2, seat.spot.y, note)


def _plate_rows(place: Place, room: Region, _: Translator) -> tuple[list[Cells], str]:
    """The rows of a plate, and what they had no room to tell."""

    def written(text: str, ink: str) -> Cells:
        return cells(text, "bold reverse gold on plate" if place.asked else ink + " on plate")

    plain = "faint" if place.idle else "text"
    name = written(place.name, "bold gold" if place.banks else "bold " + plain)
    if place.portrait:
        name = written(place.portrait + " ", "faint") + name
    figures = _figures(place, room.width, _)
    money = written(figures[0], plain) + written(figures[1], "faint" if place.idle else "gain")

    notes = [place.state] if place.state else []
    if place.character and not notes:
        notes = [_("{character} bot", character=place.character), place.character]
    ink = "loss" if place.state else "faint"
    if not notes:
        return [name, money], ""
    if room.height > 2:
        return [name, _first_fitting((written(n, ink) for n in notes), room.width), money], ""
    if len(beside := name + written(" · " + notes[-1], ink)) < room.width:
        return [beside, money], ""
    # That a player has gone matters more than their purse, which the ledger shows too.
    return ([name, written(place.state, ink)], "") if place.state else ([name, money], notes[-1])


def _figures(place: Place, width: int, _: Translator) -> tuple[str, str]:
    """The purse, and the chance of first place."""
    if place.chance is None:
        return figure(place.purse, width, _), ""
    chance = chance_figure(place.chance, _)
    purse = figure(place.purse, width - len(chance) - 1, _)
    worded = _("{chance} to win", chance=chance)
    # The words are judged by the widest figures, so that all plates of a size read alike.
    if max(len(purse), 5) + len(worded) - len(chance) + 7 <= width:
        return purse, "  " + worded
    return purse, chance.rjust(min(len(chance) + 2, width - len(purse)))


def _draw_chips(canvas: Canvas, spot: Region, height: int, place: Place, _: Translator) -> None:
    captions = [figure(place.chips, spot.width, _)]
    if place.banks and place.chips:
        marked = "◆ " + figure(place.chips, spot.width - 2, _)
        captions = ["◆ " + _("bank {amount}", amount=place.chips), marked]
    elif place.banks:
        captions = ["◆ " + _("banker")]
    caption = _first_fitting((cells(text, _CHALK) for text in captions), spot.width)
    if spot.height > height:
        chips = row_of_chips(place.chips, spot.width, height)
        canvas.stamp(spot.x + (spot.width - len(chips[0])) // 2, spot.y, chips)
        canvas.put(spot.x + (spot.width - len(caption)) // 2, spot.bottom - 1, caption)
        return
    chips = row_of_chips(place.chips, spot.width - len(caption) - 1, height)
    taken = len(chips[0]) + bool(chips[0])
    x = spot.x + (spot.width - taken - len(caption)) // 2
    canvas.stamp(x, spot.y, chips)
    canvas.put(x + taken, spot.y + height // 2, caption)


def _first_fitting(rows: Iterable[Cells], width: int) -> Cells:
    for row in rows:
        if len(row) <= width:
            break
    return row
