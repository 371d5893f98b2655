"""The thirteen calls of a run, each over the card that answered it."""

from functools import lru_cache

from thirteen_tui.engine.cards import RANKS, Card, Rank, rank_of
from thirteen_tui.i18n import Translator
from thirteen_tui.play.narration import RANK_NAMES, heat_of
from thirteen_tui.ui.art.cards import SMALL, empty_place, face, label
from thirteen_tui.ui.common.canvas import FAINT, LINE, TEXT, TONES, Sprite, cells, left

_WIDEST_PITCH = 11


def card_rows(width: int, rows: int) -> int:
    """How high the track's cards can be in this room."""
    if rows >= SMALL.height and width // len(RANKS) > SMALL.width:
        return SMALL.height
    return min(2, rows)


@lru_cache(maxsize=256)
def track(
    cards: tuple[Card, ...], calling: bool, width: int, height: int, line_art: bool, _: Translator
) -> Sprite:
    """A row of calls over `height` rows of cards. `calling` lights the next call."""
    pitch = min(width // len(RANKS), _WIDEST_PITCH if height == SMALL.height else 7)
    slots = [
        _slot(
            call,
            cards[n] if n < len(cards) else None,
            calling and n == len(cards),
            pitch,
            height,
            line_art,
            _,
        )
        for n, call in enumerate(RANKS)
    ]
    return tuple(sum(row, ()) for row in zip(*slots, strict=True))


@lru_cache(maxsize=2048)
def _slot(
    call: Rank, card: Card | None, lit: bool, pitch: int, height: int, line_art: bool, _: Translator
) -> Sprite:
    sign = _(RANK_NAMES[call]) if height == SMALL.height else _.rank(call)
    if card and rank_of(card) == call:
        above = cells(f"›{sign}‹"[:pitch], "bold reverse heat on room")
    elif lit:
        above = cells(f"[{sign}]"[:pitch], "reverse " + TONES[heat_of(call)])
    else:
        above = cells(sign, FAINT if card else TEXT)

    below: Sprite
    if height == SMALL.height:
        below = face(card, SMALL, line_art, _, "room") if card else empty_place(SMALL, LINE)
    elif card:
        below = label(card, 5 if pitch > 5 and height > 1 else min(3, pitch - 1), height, _)
    else:
        below = (cells("·", LINE), *[()] * (height - 1))
    # What cannot be centred leans the same way in every row, so that a rank stays under its call.
    lean = pitch % 2 == 0 or pitch == 3
    return tuple(
        left(cells(" " * ((pitch - len(row) + lean) // 2)) + row, pitch) for row in (above, *below)
    )
