"""Cards, written as in the record: "7h", "Td", "As"."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeAlias

from thirteen_tui.errors import N_, Refusal, quote

Card: TypeAlias = str
Rank: TypeAlias = str

RANKS: tuple[Rank, ...] = tuple("23456789TJQKA")
"""The ranks, lowest first, which is also the order of the calls."""
SUITS = "cdhs"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARDS = frozenset(PACK)
SEAL_DIGITS = 8
"""How much of a commitment is shown to players."""


def rank_of(card: Card) -> Rank:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def parse_rank(text: str) -> Rank:
    rank = "T" if text == "10" else text.upper()
    if rank not in RANKS:
        raise Refusal(N_("{text} is not a rank: use 2 to 10, T, J, Q, K or A"), text=quote(text))
    return rank


def parse_card(text: str) -> Card:
    card = text if text in CARDS else text.replace("10", "T").capitalize()
    if card not in CARDS:
        raise Refusal(
            N_("{text} is not a card: write a rank and a suit (c, d, h, s), as in Kd or 10h"),
            text=quote(text),
        )
    return card


def packs_for(players: int) -> int:
    """How many packs are opened so that each player can draw a card."""
    return -(-players // len(PACK))


def cut(deck: Sequence[Card], at: int) -> tuple[Card, ...]:
    """The deck after `at` cards have gone from the top to the bottom."""
    return (*deck[at:], *deck[:at])


def commit(salt: str, deck: Sequence[Card]) -> str:
    """The hash that fixes a deck's order without showing it. docs/record.md has the recipe."""
    return sha256(" ".join((salt, *deck)).encode()).hexdigest()
