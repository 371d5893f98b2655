"""The exact chance that a run survives. docs/odds.md explains the method."""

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
"""Everyone at a table asks the same, several times for each card."""


def survival(game: Game) -> Fraction:
    """The punters' chance in the run on the table, or in the next if there is none."""
    if game.winner:
        return Fraction(game.winner == "punters")
    return _remembered(() if game.deck.retired else game.deck.turned, game.call)


@lru_cache(maxsize=1024)
def _all_miss(cards: int, gone: tuple[int, ...]) -> Fraction:
    """Inclusion-exclusion: `gone` says how many cards of each called rank are out of the deck."""
    copies = [len(SUITS) - count for count in gone]
    ways = [1]  # ways[k]: how many ways there are to pick k calls, and a match for each
    for count in copies:
        ways = [a + b * count for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    calls = len(copies)
    misses = sum((-1) ** k * n * perm(cards - k, calls - k) for k, n in enumerate(ways))
    return Fraction(misses, perm(cards, calls))
