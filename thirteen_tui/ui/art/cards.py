"""Card faces and backs, at every size from three cells to a third of a large window."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from thirteen_tui.engine.cards import Card, Rank, rank_of, suit_of
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.letters import sign_pixels
from thirteen_tui.ui.art.pictures import (
    EMBLEMS,
    HALF_FIGURES,
    LARGE_PIPS,
    PIPS,
    PORTRAITS,
    SKETCHES,
)
from thirteen_tui.ui.art.pixels import Pixels, enlarged, halves, paste
from thirteen_tui.ui.common.canvas import Canvas, Ink, Sprite, cells, centre

SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


class CardSize(NamedTuple):
    """A card's size in cells, with the two rows that hold its upper and lower edges."""

    width: int
    height: int


SMALL, MEDIUM = CardSize(9, 5), CardSize(13, 9)
TALL, LARGE, HUGE = CardSize(17, 13), CardSize(27, 19), CardSize(43, 31)
SIZES = (HUGE, LARGE, TALL, MEDIUM, CardSize(9, 7), CardSize(9, 6), SMALL)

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


@lru_cache(maxsize=512)
def label(card: Card, width: int, height: int, _: Translator) -> Sprite:
    """A card in words, one or two rows high. Where only one fits, the rank goes before the suit."""
    rank, suit = _.rank(rank_of(card)), SUIT_SIGNS[suit_of(card)]
    ink = _ink(card)
    texts = (rank, suit) if height > 1 else ((rank + suit)[:width].rjust(min(3, width)),)
    return tuple(centre(cells(text, ink), width, ink) for text in texts)


@lru_cache(maxsize=256)
def face(card: Card, size: CardSize, line_art: bool, _: Translator, ground: str = "felt") -> Sprite:
    rank, ink = rank_of(card), _ink(card)
    index, suit = cells(_.rank(rank), ink), cells(SUIT_SIGNS[suit_of(card)], ink)
    numeral = sign_pixels(_.rank(rank))
    if line_art:
        canvas = _outline(size, " ")
        _write_picture(canvas, card, numeral)
    else:
        pixels = _blank(size, ground)
        if numeral and size.width < MEDIUM.width:
            return _numeral_face(pixels, numeral, card)
        pictured = _paint_picture(pixels, card, size, numeral)
        if numeral and size == HUGE:
            return _with_large_indices(pixels, numeral, card)
        canvas = Canvas(halves(pixels))
        if not pictured:
            _write_picture(canvas, card, numeral)
    canvas.put(1, 1, index)
    canvas.put(size.width - 1 - len(index), size.height - 2, index)
    if size.width > TALL.width or (size.width >= MEDIUM.width and rank in PORTRAITS):
        canvas.put(1, 2, suit)
        canvas.put(size.width - 2, size.height - 3, suit)
    return canvas.sprite()


@lru_cache(maxsize=16)
def back(size: CardSize, line_art: bool) -> Sprite:
    """A card's back: nested diamonds, with a plain one in the middle for the count."""
    if line_art:
        return _outline(size, "░", "back-line on back").sprite()
    pixels = _blank(size)
    clear, pitch = (7, 3) if size.width < LARGE.width else (8, 4)
    for y in range(2, 2 * size.height - 2):
        for x in range(1, size.width - 1):
            away = abs(x - size.width // 2) + int(abs(y - size.height + 0.5)) + 2
            pixels[y][x] = "back-line" if away >= clear and (away - clear) % pitch == 0 else "back"
    return halves(pixels)


@lru_cache(maxsize=16)
def empty_place(size: CardSize, ink: str = "felt-edge on felt") -> Sprite:
    return _outline(size, " ", ink, edge=ink).sprite()


@lru_cache(maxsize=512)
def turning(card: Card | None, size: CardSize, line_art: bool, _: Translator, width: int) -> Sprite:
    """A card seen at an angle: its face, or its back if none is given. It has a margin."""
    whole = face(card, size, line_art, _) if card else back(size, line_art)
    columns = [round(x * (size.width - 1) / max(1, width - 1)) for x in range(width)]
    rows = [tuple([row[x] for x in columns]) for row in whole]
    # A strip of felt on each side parts it from the card that it passes over.
    margin = cells(" ", "chalk on felt")
    return tuple(margin + row + margin for row in rows)


def _colour(card: Card) -> str:
    return "red" if suit_of(card) in "dh" else "black"


def _ink(card: Card) -> Ink:
    return f"bold {_colour(card)} on card"


def _pips(rank: Rank) -> Iterator[tuple[int, float]]:
    """Each pip's column, from -1 to 1, and its share of the way down."""
    pairs, singles = _PIP_ROWS[rank]
    yield from ((side, down / 6) for down in pairs for side in (-1, 1))
    yield from ((0, down / 6) for down in singles)


def _blank(size: CardSize, ground: str = "felt") -> Pixels:
    edge = [ground, *["card"] * (size.width - 2), ground]
    body = [["card"] * size.width for _ in range(2 * size.height - 4)]
    return [[ground] * size.width, edge, *body, edge, [ground] * size.width]


def _outline(
    size: CardSize, fill: str, ink: str = "black on card", edge: str = "black on card"
) -> Canvas:
    inner = size.width - 2
    body = cells("│", edge) + cells(fill * inner, ink) + cells("│", edge)
    top, bottom = cells(f"╭{'─' * inner}╮", edge), cells(f"╰{'─' * inner}╯", edge)
    return Canvas([top, *[body] * (size.height - 2), bottom])


def _numeral_face(pixels: Pixels, numeral: Sequence[str], card: Card) -> Sprite:
    """The face of a card too small for pips: a large rank, since only that decides a run."""
    width, height = len(pixels[0]), len(pixels) // 2
    beside = height == SMALL.height
    x = 1 if beside else (width - len(numeral[0])) // 2
    paste(pixels, x, 3 if height > 6 else 2, numeral, {"#": _colour(card)})
    canvas = Canvas(halves(pixels))
    suit = cells(SUIT_SIGNS[suit_of(card)], _ink(card))
    canvas.put(width - 2 if beside else width // 2, height - 2, suit)
    return canvas.sprite()


def _with_large_indices(pixels: Pixels, numeral: Sequence[str], card: Card) -> Sprite:
    width, height = len(pixels[0]), len(pixels) // 2
    for x, y in ((2, 3), (width - 2 - len(numeral[0]), 2 * height - 8)):
        paste(pixels, x, y, numeral, {"#": _colour(card)})
    canvas, suit = Canvas(halves(pixels)), cells(SUIT_SIGNS[suit_of(card)], _ink(card))
    canvas.put(3, 4, suit)
    canvas.put(width - 4, height - 5, suit)
    return canvas.sprite()


def _write_picture(canvas: Canvas, card: Card, numeral: Sequence[str] | None) -> None:
    """The middle of a card in letters, where there are no pixels for it."""
    rank, sign, ink = rank_of(card), SUIT_SIGNS[suit_of(card)], _ink(card)
    width, height = canvas.width, canvas.height
    if width < MEDIUM.width:
        canvas.put(width // 2, height // 2, cells(sign, ink))
    elif numeral and width >= LARGE.width:
        scale = 1 + (width >= HUGE.width)
        emblem = [row.replace("#", sign) for row in EMBLEMS[suit_of(card)]]
        rows = [*enlarged(numeral, 2 * scale, scale), "", *enlarged(emblem, scale, scale)[1::2]]
        for y, row in enumerate(rows, (height - len(rows) + 1) // 2):
            canvas.put_centred(y, cells(row.replace(".", " "), ink))
    elif rank in SKETCHES:
        sketch = [cells(row.replace("@", sign), ink) for row in SKETCHES[rank]]
        canvas.stamp(width // 2 - 3, height // 2 - 2, sketch)
    else:
        margin = (height - 1) % 6 // 2 or 3
        for across, down in _pips(rank):
            y = margin + round(down * (height - 2 * margin - 1))
            canvas.put(width // 2 + across * (width // 5), y, cells(sign, ink))


def _paint_picture(
    pixels: Pixels, card: Card, size: CardSize, numeral: Sequence[str] | None
) -> bool:
    """Paint the middle of a card in pixels, if at this size it has such a picture."""
    rank, suit, colour = rank_of(card), suit_of(card), _colour(card)
    robe, trim = ("red", "blue") if colour == "red" else ("blue", "red")
    key = {"#": colour, "r": robe, "c": trim, "p": "red", "k": "black"}
    key |= {"y": "crown", "s": "skin", "h": "hair", "g": "beard"}
    large = size.width >= LARGE.width
    if numeral and rank in _PIP_ROWS and size == TALL:
        paste(pixels, size.width // 2 - len(numeral[0]), 4, enlarged(numeral, 2, 2), key)
        paste(pixels, size.width // 2 - 3, 15, PIPS[suit], key)
        return True
    if size.width < MEDIUM.width or (rank in _PIP_ROWS and not large):
        return False
    if rank in _PIP_ROWS:
        pip, pitch, top = (LARGE_PIPS[suit], 12, 10) if size == HUGE else (PIPS[suit], 7, 3)
        for across, down in _pips(rank):
            x = (size.width - len(pip[0])) // 2 + pitch * across
            y = top + round(down * (2 * (size.height - top) - len(pip)))
            paste(pixels, x, y, pip[:: -1 if down > 0.5 else 1], key)
        return True
    if rank == "A":
        picture = (EMBLEMS if large else LARGE_PIPS)[suit]
    elif large:
        picture = HALF_FIGURES[rank] + [row[::-1] for row in reversed(HALF_FIGURES[rank])]
    else:
        picture = PORTRAITS[rank]
    if size == HUGE:
        picture = enlarged(picture, 2, 2)
    elif size == LARGE and rank != "A":
        picture = _framed(picture)
    x, y = (size.width - len(picture[0])) // 2, size.height - (len(picture) + 1) // 2
    paste(pixels, x, y, picture, key)
    return True


def _framed(picture: Sequence[str]) -> list[str]:
    clear = "." * len(picture[0])
    rule = "y" * (len(clear) + 4)
    return [rule, *(f"y.{row}.y" for row in (clear, *picture, clear)), rule]
