"""Good play by rule of thumb. It is how people and masters go on within a play-out.

Every figure is in sixteenths, so that all sums stay whole. benchmarks/tune.py finds them.
"""

from typing import NamedTuple

from thirteen_tui.bots.habits import Amount


class Chase(NamedTuple):
    """How a punter goes after the lead."""

    rivals: Amount
    """How much a gap to another punter counts, beside the gap to the banker."""
    slack: Amount
    """A need below this share of the average purse is not worth more than the minimum."""
    share: Amount
    """How much of the need to stake."""
    margin: Amount
    """A share of the average purse, on top."""
    cover: Amount
    """How far past the leader, in the same measure, a good player who stakes later will aim."""


class Guard(NamedTuple):
    """How a banker protects a lead. Without one, the whole purse goes into the bank."""

    lead: Amount
    """The share of the average purse by which the banker must lead."""
    share: Amount
    """How much of that lead to put up."""


class Stage(NamedTuple):
    """How to play with so many banks left."""

    with_bank: Chase
    """For a punter who will hold one of those banks."""
    without_bank: Chase
    guard: Guard


Rule = tuple[Stage, ...]
"""For one bank left, for two, and so on. The last stage serves up to `FAR_OFF`."""

AMONG_BOTS: Rule = (
    Stage(Chase(16, 0, 16, 0, 0), Chase(16, 0, 16, 0, 0), Guard(0, 0)),
    Stage(Chase(17, 0, 15, 2, 0), Chase(0, 1, 16, 0, 0), Guard(0, 4)),
    Stage(Chase(0, 1, 16, 1, 0), Chase(0, 2, 24, 2, 0), Guard(0, 3)),
    Stage(Chase(0, 1, 16, 1, 0), Chase(8, 3, 16, 2, 0), Guard(0, 12)),
    Stage(Chase(0, 13, 16, 2, 0), Chase(8, 4, 16, 2, 0), Guard(8, 4)),
    Stage(Chase(0, 13, 16, 2, 0), Chase(8, 5, 16, 2, 0), Guard(10, 4)),
    Stage(Chase(0, 12, 16, 2, 0), Chase(8, 6, 16, 2, 0), Guard(4, 4)),
)
"""For the only good player at a table, and for a game of two, where no punter has a rival."""

AMONG_EQUALS: Rule = (
    Stage(Chase(16, 0, 16, 0, 0), Chase(16, 0, 16, 0, 0), Guard(0, 0)),
    Stage(Chase(24, 0, 20, 1, 1), Chase(30, 3, 23, 1, 0), Guard(0, 1)),
    Stage(Chase(15, 0, 16, 1, 1), Chase(32, 0, 24, 9, 1), Guard(9, 1)),
    Stage(Chase(4, 4, 27, 9, 6), Chase(16, 0, 16, 1, 1), Guard(8, 4)),
    Stage(Chase(11, 12, 16, 2, 0), Chase(8, 12, 16, 2, 0), Guard(16, 4)),
    Stage(Chase(8, 12, 16, 2, 0), Chase(8, 12, 16, 2, 0), Guard(16, 4)),
    Stage(Chase(11, 12, 16, 2, 3), Chase(8, 12, 16, 2, 0), Guard(16, 4)),
)
"""For several good players, who overtake one another."""

FAR_OFF = 12
"""With more banks left than this, good play is to stake the least and to bank everything."""
