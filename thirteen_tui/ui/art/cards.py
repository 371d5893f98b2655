"""Card faces and backs, in three sizes."""

from functools import lru_cache
from typing import NamedTuple

from thirteen_tui.engine.cards import Card, Rank, rank_of, suit_of
from thirteen_tui.ui.art.figures import ACES, HALF_FIGURES, LARGE_ACES, PIPS, PORTRAITS, SKETCHES
from thirteen_tui.ui.art.pixels import Pixels, halves, paste
from thirteen_tui.ui.canvas import Canvas, Cells, Sprite, cells

SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


class CardSize(NamedTuple):
    width: int
    height: int
    """With the two rows that hold its upper and lower edges."""


SMALL, MEDIUM, LARGE = CardSize(9, 5), CardSize(13, 9), CardSize(23, 17)

# Where the pips lie, on a scale of 0 to 6 from the top: those in pairs, and those in the middle.
_PIP_ROWS = {
    "2": ((), (0, 6)),
    "3": ((), (0, 3, 6)),
    "4": ((0, 6), ()),
    "5": ((0, 6), (3,)),
    "6": ((0, 3, 6), ()),
    "7": ((0, 3, 6), (1.5,)),
    "8": ((0, 3, 6), (1.5, 4.5)),
    "9": ((0, 2, 4, 6), (3,)),
    "T": ((0, 2, 4, 6), (1, 5)),
}


def rank_sign(rank: Rank) -> str:
    return "10" if rank == "T" else rank


def label(card: Card) -> Cells:
    """A card in three cells."""
    text = rank_sign(rank_of(card)) + SUIT_SIGNS[suit_of(card)]
    return cells(text.rjust(3), f"bold {_colour(card)} on card")


@lru_cache(maxsize=256)
def face(card: Card, size: CardSize, line_art: bool) -> Sprite:
    rank, sign = rank_of(card), SUIT_SIGNS[suit_of(card)]
    ink = f"bold {_colour(card)} on card"
    if line_art:
        canvas, pictured = _outline(size, " "), False
    else:
        pixels = _blank(size)
        pictured = _paint_picture(pixels, card, size)
        canvas = Canvas(halves(pixels))
    middle = size.width // 2
    if size is SMALL:
        canvas.put(middle, 2, cells(sign, ink))
    elif not pictured and rank in SKETCHES:
        sketch = [cells(row.replace("@", sign), ink) for row in SKETCHES[rank]]
        canvas.stamp(middle - 3, size.height // 2 - 2, sketch)
    elif not pictured:
        margin = 1 if size is MEDIUM else 2
        for across, down in _pips(rank):
            y = margin + round(down * (size.height - 2 * margin - 1) / 6)
            canvas.put(middle + across * (size.width // 5), y, cells(sign, ink))

    index = cells(rank_sign(rank), ink)
    canvas.put(1, 1, index)
    canvas.put(size.width - 1 - len(index), size.height - 2, index)
    if size is LARGE or (size is MEDIUM and rank in PORTRAITS):
        canvas.put(1, 2, cells(sign, ink))
        canvas.put(size.width - 2, size.height - 3, cells(sign, ink))
    return canvas.sprite()


@lru_cache(maxsize=16)
def back(size: CardSize, line_art: bool) -> Sprite:
    if line_art:
        return _outline(size, "░", "back-line on back").sprite()
    pixels = _blank(size)
    for y in range(2, 2 * size.height - 2):
        for x in range(1, size.width - 1):
            across, down = x - size.width // 2, y - size.height
            lattice = (across + down) % 4 == 0 or (across - down) % 4 == 0
            pixels[y][x] = "back-line" if lattice else "back"
    return halves(pixels)


@lru_cache(maxsize=16)
def empty_place(size: CardSize) -> Sprite:
    return _outline(size, " ", "felt-edge on felt", edge="felt-edge on felt").sprite()


@lru_cache(maxsize=512)
def turning(card: Card | None, size: CardSize, line_art: bool, width: int) -> Sprite:
    """A card seen at an angle: its face, or its back if none is given."""
    whole = face(card, size, line_art) if card else back(size, line_art)
    columns = [round(x * (size.width - 1) / max(1, width - 1)) for x in range(width)]
    if width < 3:
        columns = [1 if not line_art else 0] * width
        whole = _outline(size, " ").sprite() if line_art else halves(_blank(size))
    return tuple(tuple(row[x] for x in columns) for row in whole)


def _colour(card: Card) -> str:
    return "red" if suit_of(card) in "dh" else "black"


def _pips(rank: Rank) -> list[tuple[int, float]]:
    pairs, singles = _PIP_ROWS[rank]
    return [(side, down) for down in pairs for side in (-1, 1)] + [(0, down) for down in singles]


def _blank(size: CardSize) -> Pixels:
    edge = ["felt", *["card"] * (size.width - 2), "felt"]
    body = [["card"] * size.width for _ in range(2 * size.height - 4)]
    return [["felt"] * size.width, edge, *body, edge, ["felt"] * size.width]


def _outline(
    size: CardSize, fill: str, ink: str = "black on card", edge: str = "black on card"
) -> Canvas:
    inner = size.width - 2
    body = cells("│", edge) + cells(fill * inner, ink) + cells("│", edge)
    top, bottom = cells(f"╭{'─' * inner}╮", edge), cells(f"╰{'─' * inner}╯", edge)
    return Canvas([top, *[body] * (size.height - 2), bottom])


def _paint_picture(pixels: Pixels, card: Card, size: CardSize) -> bool:
    """Paint the middle of a card in pixels, if at this size it has such a picture."""
    rank, suit, colour = rank_of(card), suit_of(card), _colour(card)
    robe, trim = ("red", "blue") if colour == "red" else ("blue", "red")
    key = {"#": colour, "r": robe, "c": trim, "p": "red", "k": "black"}
    key |= {"y": "crown", "s": "skin", "h": "hair", "g": "beard"}
    if size is SMALL or (size is MEDIUM and rank not in "JQKA"):
        return False
    if rank == "A":
        picture = (LARGE_ACES if size is LARGE else ACES)[suit]
    elif rank in PORTRAITS and size is MEDIUM:
        picture = PORTRAITS[rank]
    elif rank in HALF_FIGURES:
        picture = HALF_FIGURES[rank] + [row[::-1] for row in reversed(HALF_FIGURES[rank])]
    else:
        for across, down in _pips(rank):
            pip = PIPS[suit][:: -1 if down > 3 else 1]
            paste(pixels, 9 + 6 * across, 4 + round(3.5 * down), pip, key)
        return True
    x, y = (size.width - len(picture[0])) // 2, size.height - (len(picture) + 1) // 2
    paste(pixels, x, y, picture, key)
    return True
