"""Arithmetic on arrays of chips, which are rows by samples by candidates."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thirteen_tui.analysis.position import Position
from thirteen_tui.bots.habits import Amount

Array: TypeAlias = NDArray[Any]

_SMALL_CHIPS = np.iinfo(np.int32).max // 1000
"""Up to so many chips, any percentage that an aim takes of them fits in 32 bits."""
_MANY_ROWS = 32


def chip_type(position: Position) -> type[np.integer[Any]]:
    """The type in which to count this position's chips: 32 bits if they will do, for speed."""
    least_bank = max(position.minimum * len(position.players), position.least_bank)
    largest = max(position.total + sum(position.idle), position.starting_purse, 10 * least_bank)
    return np.int32 if largest <= _SMALL_CHIPS else np.int64


def column(amounts: Iterable[int], dtype: Any) -> Array:
    """One amount for each row, the same in every sample."""
    return np.fromiter(amounts, dtype).reshape(-1, 1, 1)


def percent(amount: Amount, percentage: Amount) -> Amount:
    return amount * percentage // 100


def clamp(wish: Amount, least: Array, most: Array) -> Array:
    clamped: Array = np.minimum(np.maximum(wish, least), most)
    return clamped


def total(amounts: Array) -> Amount:
    """The sum of the rows. NumPy's own costs more than all else where there is one row, or none."""
    if len(amounts) < 2:
        return amounts[0] if len(amounts) else 0
    return amounts.sum(axis=0, dtype=amounts.dtype)


def running_total(amounts: Array) -> Array:
    """Sums down the rows, in place. NumPy's own is slow where the rows are few and long."""
    if len(amounts) > _MANY_ROWS:
        return np.cumsum(amounts, axis=0, out=amounts)
    for row in range(1, len(amounts)):
        amounts[row] += amounts[row - 1]
    return amounts


def lead_of(chips: Array, row: int) -> Array:
    """How far that row is ahead of the richest other one. It is negative if the row is behind."""
    lead: Array = chips[row] - np.delete(chips, row, axis=0).max(axis=0)
    return lead
