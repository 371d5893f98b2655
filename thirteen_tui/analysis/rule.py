"""The figures of the rule of thumb by which people and masters play within a play-out.

`bank` applies them, and benchmarks/tune.py finds them.
"""

from typing import NamedTuple

from thirteen_tui.bots.habits import Amount


class Chase(NamedTuple):
    """How a punter goes after the lead."""

    margin: Amount
    """The lead to aim for, in minimums."""
    rivals: Amount
    """The percentage of a gap to another punter that counts. One to the banker counts in full."""
    dread: Amount
    """The percentage of their chips that good players who stake later are expected to stake."""
    slack: Amount
    """A need below this percentage of the average purse is not worth more than the minimum."""
    extra: Amount
    """A percentage of the average purse to stake on top."""


class Stage(NamedTuple):
    """How to play with so many banks left."""

    last_banker: Chase
    """For the punter who will hold the last of those banks."""
    next_bankers: Chase
    """For those who will hold the others."""
    no_bank: Chase
    guard: int
    """A banker who leads by this percentage of the average purse opens the least bank, and any
    other puts up everything. Below 0, the least bank also keeps a small gap from growing."""


class Rule(NamedTuple):
    """The rule for one kind of table, and what a search adds to it there."""

    stages: tuple[Stage, ...]
    """For one bank left, for two, and so on. The last serves up to `FAR_OFF`."""
    searched: int
    """With more banks left than this, a search gains too little to be told from noise."""
    gain: float
    """What searching adds to the odds of first place, for each searched bank before the last."""


FAR_OFF = 12
"""With more banks left than this, good play is to stake the least and to bank everything."""
CAUTION = 0.95
"""How far up the range of a bot's stakes a good player prepares for, from 0 to 1."""

EXACT = Chase(margin=0, rivals=100, dread=100, slack=0, extra=0)
LAST_BANK = Stage(EXACT, EXACT, EXACT, guard=0)
_PATIENT = Chase(margin=0, rivals=0, dread=0, slack=80, extra=12)
_EARLY = Stage(_PATIENT, _PATIENT, _PATIENT._replace(slack=40), guard=40)

# Each table holds the stages for two, three and four banks left.
_IN_A_DUEL = (
    Stage(Chase(2, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), -15),
    Stage(Chase(2, 100, 0, 0, 0), Chase(1, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), -20),
    Stage(Chase(3, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), -15),
)
_AMONG_BOTS = (
    Stage(Chase(7, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), Chase(0, 0, 0, 0, 3), -50),
    Stage(Chase(2, 0, 0, 4, 3), Chase(0, 0, 0, 0, 3), Chase(0, 0, 0, 0, 0), -20),
    Stage(Chase(2, 30, 0, 0, 0), Chase(0, 0, 0, 0, 0), Chase(0, 100, 0, 0, 0), -20),
)
_AMONG_GUARDS = (
    Stage(Chase(7, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), Chase(0, 100, 0, 0, 0), -20),
    Stage(Chase(6, 100, 0, 0, 0), Chase(1, 100, 0, 0, 0), Chase(0, 200, 0, 0, 0), -20),
    Stage(Chase(2, 130, 0, 0, 0), Chase(6, 0, 0, 20, 0), Chase(0, 100, 0, 0, 0), 10),
)
_AMONG_EQUALS = (
    Stage(Chase(8, 0, 100, 0, 0), Chase(0, 100, 0, 0, 0), Chase(0, 0, 0, 40, 0), 10),
    Stage(Chase(7, 100, 0, 0, 0), Chase(3, 200, 100, 0, 12), Chase(0, 100, 0, 0, 0), 10),
    Stage(Chase(2, 200, 0, 0, 9), Chase(0, 0, 0, 20, 12), Chase(0, 100, 0, 0, 0), 10),
)

IN_A_DUEL = Rule((LAST_BANK, *_IN_A_DUEL, _EARLY), searched=6, gain=0)
AMONG_BOTS = Rule((LAST_BANK, *_AMONG_BOTS, _EARLY), searched=6, gain=0.06)
"""For the only good player at a larger table."""
AMONG_GUARDS = Rule((LAST_BANK, *_AMONG_GUARDS, _EARLY), searched=6, gain=0.06)
"""The same, where a bot guards its lead, so that the chase cannot wait for the last bank."""
AMONG_EQUALS = Rule((LAST_BANK, *_AMONG_EQUALS, _EARLY), searched=4, gain=0)
"""For several good players. A longer search would play against the guess at them, not them."""
