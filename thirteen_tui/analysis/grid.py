"""Gathering the positions of a bank into squares, so that those close together count as one."""

from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.arrays import Array, lead_of
from thirteen_tui.analysis.bank import SampledBank

_BITS = 54
"""How many bits of a square's number the sides share. The layer has the rest."""
_MOST_HALVINGS = 2
"""How often a lower layer's squares are halved in width. More would leave the top ones too wide."""


def points(bank: SampledBank) -> Array:
    """Where each of the bank's positions lies in a grid: its layer, and its chips along each side.

    There is a side for each good punter, and one for the richest other punter. As the bank opens,
    there are two layers to each fourfold size of the banker's lead: one for behind, and one for
    ahead. After the first run there are two to each doubling of the opening capital.
    """
    rows = bank.position.good_rows(bank.number)
    if bank.runs_done:
        layer = np.frexp(bank.opened_with.astype(float) ** 2)[1]
    else:
        lead = lead_of(bank.chips, 0)
        layer = np.frexp(abs(lead) // bank.position.minimum)[1] // 2 * 2 + (lead > 0)
    others = np.delete(bank.chips, [0, *rows], axis=0)
    richest = [others.max(axis=0)] if len(others) else []
    return np.stack([layer, *bank.chips[rows], *richest])


class Grid(NamedTuple):
    """Layers of squares that hold `points`. Where those are few, each has a square to itself.

    A chip matters more in a small bank or a close race, so a lower layer has narrower squares.
    """

    unit: int
    """The fewest chips that the grid can tell apart. It is 1 unless the purses are vast."""
    width: int
    """The width of a square of the top layer, in units."""
    top: int
    squares: Array
    """The numbers of the squares that hold a point, in order."""

    @classmethod
    def over(cls, points: Array, most: float) -> "Grid":
        """About the finest grid in which these points fill no more than so many squares."""
        sides = len(points) - 1
        bits, top = _BITS // sides, int(points[0].max())
        unit, width = 1 + (int(points[1:].max()) >> bits), 1
        squares = np.unique(_numbers(points, unit))
        # Reading the numbers back is quicker than going through all of the points again.
        distinct = squares >> bits * np.arange(sides, -1, -1, dtype=np.int64)[:, None]
        distinct[1:] %= 2**bits
        while len(squares) > max(most, 1) and width < 2**bits:
            width = int(1.1 * width * (len(squares) / max(most, 1)) ** (1 / max(2, sides))) + 1
            squares = np.unique(_numbers(distinct, _widths(width, top, distinct[0])))
        return cls(unit, width, top, squares)

    def find(self, points: Array) -> Array:
        """The index of each point's square. For an empty one, that of the nearest below."""
        numbers = _numbers(points, self.unit * _widths(self.width, self.top, points[0]))
        return np.maximum(self.squares.searchsorted(numbers, "right") - 1, 0)


def _widths(width: int, top: int, layers: Array) -> Array:
    """The width of the squares in each of these layers."""
    halvings = np.minimum(np.arange(top, -1, -1, dtype=np.int64) // 2, _MOST_HALVINGS)
    widths: Array = np.maximum(width >> halvings, 1).take(layers, mode="clip")
    return widths


def _numbers(points: Array, widths: Array | int) -> Array:
    """The number of each point's square."""
    numbers: Array = points[0].astype(np.int64)
    for side in points[1:]:
        numbers = (numbers << _BITS // (len(points) - 1)) + side // widths
    return numbers
