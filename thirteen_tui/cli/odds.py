"""`thirteen odds` prints the exact chance that a run has no match, given the cards seen."""

import json
import re
from argparse import Namespace

from thirteen_tui.engine.cards import RANKS, SUITS, Card, Rank
from thirteen_tui.engine.odds import no_match
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import Translator, translators
from thirteen_tui.play.narration import RANK_NAMES

_EMOJI_STYLE = "\ufe0f"
"""Phones put this after the sign of a suit."""


def odds(options: Namespace, _: Translator) -> None:
    seen: list[Card] = []
    for text in re.findall(r"[^\s,;]+", " ".join(options.seen).replace(_EMOJI_STYLE, "")):
        if (card := _read_card(text)) in seen:
            raise Refusal(N_("{card} is given twice, but the deck has only one"), card=card)
        seen.append(card)
    call = _read_call(options.call)
    chance = no_match(seen, call)
    fraction = f"{chance.numerator}/{chance.denominator}"
    if options.json:
        percent = float(chance * 100)
        print(json.dumps({"no_match": fraction, "percent": percent, "call": call, "seen": seen}))
    else:
        heading = _("No match from {call} to A:", call=_.rank(call))
        print(heading, fraction, "=", _.percent(float(chance), 4))


def _read_call(text: str) -> Rank:
    if rank := _rank(text.strip()):
        return rank
    raise Refusal(N_("{text} is not a rank: use 2 to 10, J, Q, K or A"), text=quote(text))


def _read_card(text: str) -> Card:
    signs = ("♣♦♥♠", "♧♢♡♤", *(_.suits for _ in translators()))
    suits = {sign: suit for four in signs for sign, suit in zip(four, SUITS, strict=True)}
    if (rank := _rank(text[:-1])) and (suit := suits.get(text[-1].lower())):
        return rank + suit
    raise Refusal(
        N_("{text} is not a card: write a rank and a suit, as in Kd, 10h or A♠"), text=quote(text)
    )


def _rank(text: str) -> Rank | None:
    """The rank that was typed: as its letter in a record, or as its sign or name in any
    language."""
    for _ in translators():
        for rank in RANKS:
            if text.upper() in (rank, _.rank(rank), _(RANK_NAMES[rank]).upper()):
                return rank
    return None
