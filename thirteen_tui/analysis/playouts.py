"""The rest of a game, played out many times at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.bank import MATCH, Array, Bank, column
from thirteen_tui.analysis.position import Position

LATTICES = {31: 12, 127: 24, 509: 35, 1021: 76, 2039: 1487, 4093: 1516}
"""The numbers of samples to choose from, each a prime with the multiplier that reorders them."""
_FURTHEST = 24
"""The most banks that are played out."""
_MOST_SEAT_BANKS = 4000
"""Seats times banks. It brings the horizon closer at a crowded table."""
_SMALL_CHIPS = np.iinfo(np.int32).max // 1000
"""Up to so many chips, any percentage that the rule takes of them fits in 32 bits."""


class Outcomes(NamedTuple):
    """Shares of first place by seat and candidate, for each way that the next run can end."""

    if_paid: Array
    if_matched: Array

    def chances(self, survival: float) -> Array:
        return survival * self.if_paid + (1 - survival) * self.if_matched


def play_out(
    position: Position,
    samples: int,
    draw: int,
    seat: int | None = None,
    amounts: Sequence[int] = (0,),
) -> Outcomes:
    """The outcomes after each amount from that seat. Each `draw` has its own fixed luck.

    Those who are sitting out come after the seats.
    """
    dice = np.random.RandomState(draw)  # NumPy promises that this generator will never change.
    chips = np.tile(_chips(position), (1, samples, len(amounts)))
    matched = np.arange(samples) < round(samples * MATCH)
    for number in range(horizon(position)):
        seats = position.seats_at(number)
        rows = chips[seats]
        bank = Bank(position, number, rows, dice)
        if number == 0:
            bank.take_up(seat, amounts)
        bank.play()
        # A lattice spreads the lengths of the banks more evenly than a shuffle would.
        order = (
            np.arange(samples) * LATTICES[samples] + dice.randint(samples, dtype=np.int64)
        ) % samples
        chips[seats], matched = rows.take(order, axis=1), matched[order]
    idle = np.tile(column(position.idle, chips.dtype), (1, samples, len(amounts)))
    shares = _shares(position, np.concatenate([chips, idle]))
    return Outcomes(
        if_paid=shares[:, ~matched].mean(axis=1, dtype=float),
        if_matched=shares[:, matched].mean(axis=1, dtype=float),
    )


def by_rule(position: Position) -> list[int]:
    """By seat: the banker's capital, and each punter's stake."""
    seats = position.seats_at(0)
    bank = Bank(position, 0, _chips(position)[seats], np.random.RandomState(0))
    bank.take_up()
    amounts = [bank.capital.item(), *bank.stakes().ravel().tolist()]
    return [amount for _seat, amount in sorted(zip(seats, amounts, strict=True))]


def horizon(position: Position) -> int:
    """How many banks are played out."""
    return min(position.banks_left, _FURTHEST, _MOST_SEAT_BANKS // len(position.players))


def _chips(position: Position) -> Array:
    least_bank = position.minimum * len(position.players)
    largest = max(position.total + sum(position.idle), position.starting_purse, 10 * least_bank)
    dtype = np.int32 if largest <= _SMALL_CHIPS else np.int64
    return column((player.chips for player in position.players), dtype)


def _shares(position: Position, chips: Array) -> Array:
    """Each row's share of first place. If banks remain, it is judged from the chips."""
    best = chips.max(axis=0)
    if banks := position.banks_left - horizon(position):
        # A lead counts for more the fewer circuits there are to lose it in.
        power = 1 + 2.5 * (len(position.players) / banks) ** 0.5
        weights = (chips / best).astype(np.float32) ** np.float32(power)
    else:
        weights = (chips == best).astype(np.float32)
    shares: Array = weights / weights.sum(axis=0)
    return shares
