"""Good play by rule of thumb. It is how people and masters go on within a play-out.

benchmarks/tune.py finds the figures. Shares are in sixteenths, so that all sums stay whole.
"""

from typing import NamedTuple

from thirteen_tui.bots.habits import Amount


class Chase(NamedTuple):
    """How a punter goes after the lead."""

    slack: int
    """A need below this share of the average purse is not worth more than the minimum."""
    share: int
    """How much of the need to stake."""
    margin: int
    """A share of the average purse, on top."""

    def stake(self, need: Amount, average: int) -> Amount:
        """`need` is the stake that would take the lead, which is 1 for the leader."""
        wish = (need * self.share + average * self.margin) >> 4
        return wish * (need > 1 + (average * self.slack >> 4))


class Stage(NamedTuple):
    """How to play with so many banks left."""

    with_bank: Chase
    """For a punter who will hold one of those banks."""
    without_bank: Chase
    bank_worth: int
    """What a bank in hand adds to a rival's chips, as a share of the average purse."""
    capital_ahead: int
    """The share of the purse that a banker who leads puts up."""
    capital_behind: int

    def chase(self, has_bank: bool) -> Chase:
        return self.with_bank if has_bank else self.without_bank

    def capital(self, purse: Amount, leads: Amount) -> Amount:
        return (
            purse * (self.capital_behind + leads * (self.capital_ahead - self.capital_behind)) >> 4
        )


Rule = tuple[Stage, ...]
"""For one bank left, for two, and so on. The last stage serves for all the rest of the game."""

RULE: Rule = (
    Stage(Chase(0, 16, 0), Chase(0, 16, 0), 0, 0, 16),
    Stage(Chase(0, 12, 4), Chase(1, 12, 4), 0, 16, 16),
    Stage(Chase(2, 12, 4), Chase(0, 8, 9), 0, 16, 16),
    Stage(Chase(0, 16, 1), Chase(0, 0, 0), 0, 16, 16),
    Stage(Chase(0, 0, 0), Chase(0, 0, 0), 0, 16, 16),
    Stage(Chase(0, 0, 0), Chase(0, 0, 0), 0, 16, 16),
    Stage(Chase(0, 0, 0), Chase(0, 0, 0), 0, 16, 16),
)
