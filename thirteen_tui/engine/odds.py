"""The exact chance that a run ends with no match. docs/odds.md explains the method."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from math import perm

from thirteen_tui.engine.cards import PACK, RANKS, SUITS, Card, Rank
from thirteen_tui.engine.game import Game


def no_match(seen: Collection[Card] = (), call: Rank = RANKS[0]) -> Fraction:
    """The chance of a miss on every call from `call` to the Ace, with `seen` out of the deck."""
    calls = RANKS[RANKS.index(call) :]
    left = len(PACK) - len(seen)
    gone = sorted(map("".join(seen).count, calls[:left]))
    chance = _all_miss(left, tuple(gone))
    if left < len(calls):
        chance *= no_match((), calls[left])
    return chance


_remembered = lru_cache(maxsize=256)(no_match)
"""`no_match` with a cache, since every screen at a table asks for the same figure."""


def survival(game: Game) -> Fraction:
    """The punters' chance in the run on the table, or in the next if there is none."""
    if game.winner:
        return Fraction(game.winner == "punters")
    return _remembered(() if game.deck.retired else game.deck.turned, game.call)


@lru_cache(maxsize=1024)
def _all_miss(cards: int, gone: tuple[int, ...]) -> Fraction:
    """The chance that every call misses. `gone` counts the cards of each call that are out."""
    copies = [len(SUITS) - count for count in gone]
    ways = [1]  # For inclusion-exclusion: ways[k] counts the ways to match k of the calls.
    for count in copies:
        ways = [a + b * count for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    calls = len(copies)
    misses = sum((-1) ** k * n * perm(cards - k, calls - k) for k, n in enumerate(ways))
    return Fraction(misses, perm(cards, calls))
