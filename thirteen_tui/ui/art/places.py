"""The seats as they are drawn: a name plate, and the chips that lie before it."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.chips import row_of_chips
from thirteen_tui.ui.art.seats import Seat, TablePlan
from thirteen_tui.ui.common.canvas import Canvas, Cells, Sprite, Stamp, cells, centre, fit
from thirteen_tui.ui.common.figures import figure, first_fitting

_CHALK, _FAINT_CHALK = "bold chalk on felt", "chalk on felt"
_MOST_MARKS = 4


class Place(NamedTuple):
    """What one seat shows, in the viewer's language."""

    name: str
    portrait: str
    character: str
    state: str
    """Why the player is not playing, if that is so."""
    marks: str
    """The games won in the series."""
    owned: int
    """All of the player's chips, with any that lie on the felt."""
    chips: int
    """The chips that lie on the felt before the seat: its stake, or its bank."""
    pile: tuple[str, ...]
    notes: tuple[str, ...]
    """Ways to tell of a stake that is not yet down, longest first: likely, held, or due."""
    banks: bool
    asked: bool
    idle: bool
    bare: bool
    """Whether the felt before the seat is kept free of notes, for a card or chips to cross."""


def score_marks(won: int, wins: int, line_art: bool) -> str:
    """A star for each game won and a blank for each still needed, or else a count."""
    star, blank = ("*", "-") if line_art else ("★", "☆")
    if max(won, wins) <= _MOST_MARKS:
        return star * won + blank * (wins - won)
    return f"{star}{won}"


def draw_place(canvas: Canvas, plan: TablePlan, seat: Seat, place: Place, _: Translator) -> None:
    room, spot = seat.plate, seat.spot
    rows, untold = _plate(place, room.size, plan.plate_width, _)
    # A plate with a row to spare stays against its chips, unless that would lift it off the rail.
    y = room.y if room.y == 0 else room.bottom - len(rows)
    canvas.stamp(room.x + (room.width - len(rows[0])) // 2, y, rows)
    if place.chips or (place.banks and not place.bare):
        for stamp in _chips(spot, plan.chip_height, place, _):
            canvas.stamp(*stamp)
    elif not place.bare:
        notes = (cells(note, _FAINT_CHALK) for note in place.notes or (untold,))
        note = fit(first_fitting(notes, room.width), room.width)
        centred = spot.x + (spot.width - len(note)) // 2
        canvas.put(max(room.x, min(centred, room.right - len(note))), spot.y, note)


@lru_cache(maxsize=1024)
def _plate(place: Place, room: Size, least_width: int, _: Translator) -> tuple[Sprite, str]:
    """A seat's plate, and the note that it had no room for."""
    ink = "bold reverse gold on plate" if place.asked else "text on plate"
    rows, untold = _plate_rows(place, room, _)
    width = min(room.width, max(least_width, *(len(row) + 2 for row in rows)))
    return tuple(centre(row, width, ink) for row in rows), untold


def _plate_rows(place: Place, room: Size, _: Translator) -> tuple[list[Cells], str]:
    """The rows of a plate, and what they had no room to tell."""

    def written(text: str, ink: str) -> Cells:
        return cells(text, "bold reverse gold on plate" if place.asked else ink + " on plate")

    plain = "faint" if place.idle else "text"
    name = written(place.name, "bold gold" if place.banks else "bold " + plain)
    if place.portrait:
        name = written(place.portrait + " ", "faint") + name
    marks = written(" " + place.marks, "gold") if place.marks else ()
    money = written(figure(place.owned, room.width - len(marks), _), plain) + marks

    note = place.state or place.character
    ink = "loss" if place.state else "faint"
    if not note:
        return [name, money], ""
    if room.height > 2:
        return [name, written(note, ink), money], ""
    if len(beside := name + written(" · " + note, ink)) < room.width:
        return [beside, money], ""
    # That a player has gone matters more than their chips, which the ledger shows too.
    return ([name, written(note, ink)], "") if place.state else ([name, money], note)


@lru_cache(maxsize=1024)
def _chips(spot: Region, height: int, place: Place, _: Translator) -> list[Stamp]:
    amount, banks = place.chips, place.banks
    captions = [figure(amount, spot.width, _)]
    if banks and amount:
        marked = "◆ " + figure(amount, spot.width - 2, _)
        captions = ["◆ " + _("bank {amount}", amount=amount), marked]
    elif banks:
        captions = ["◆ " + _("banker")]
    caption = first_fitting((cells(text, _CHALK) for text in captions), spot.width)
    if spot.height > height:
        chips = row_of_chips(place.pile, spot.width, height)
        return [
            (spot.x + (spot.width - len(chips[0])) // 2, spot.y, chips),
            (spot.x + (spot.width - len(caption)) // 2, spot.bottom - 1, (caption,)),
        ]
    chips = row_of_chips(place.pile, spot.width - len(caption) - 1, height)
    taken = len(chips[0]) + bool(chips[0])
    x = spot.x + (spot.width - taken - len(caption)) // 2
    return [(x, spot.y, chips), (x + taken, spot.y + height // 2, (caption,))]
