"""The ways in which a good player, a person or a master, may play one bank within a play-out.

`bank` turns an aim into amounts, and `plans` and `runs` find by trial which aim suits each
position. So the lists here need only be varied, and no one figure in them matters much. Their leads
are in percent of the average purse, until `figures` turns them into chips.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.arrays import Array, chip_type, percent
from thirteen_tui.analysis.position import Position
from thirteen_tui.bots.habits import Amount

PLANNED = 4
"""The most banks that are planned for.

With more left than this, a good player stakes the least and banks everything.
"""
_AS_GOOD = 0.01
"""How far below the best chance an amount may be and still count as equally good.

It is a multiple of the spread of one game's result: half a point at even odds, and less toward
either end.
"""


class Aim(NamedTuple):
    """What a good player tries for in one bank."""

    lead: Amount = 0
    """A punter stakes so that a win would lead by more than this. A banker opens the least bank if
    more of a lead than this would outlast its payout."""
    rivals: Amount = 1
    """Whom the aim's `lead` is over: 1 for everyone, and 0 for the banker alone."""
    patience: Amount = 1
    """When the stake that is needed is too large, a punter stakes either the most or the least.
    With 0 it is always the most. With 1 it is the most if a win might at least tie. With 2 it is
    the most only if a win is likely to lead, and the bank covers the whole purse."""
    wait: Amount = 0
    """The runs in which to stake the least, while rivals lose chips and the bank fills."""
    caution: Amount = 100
    """How far up the range of a bot's stakes to prepare for, in percent."""
    dread: Amount = 0
    """How far up the range of a later good player's stakes to prepare for, in percent.

    Unlike a bot of habit, such a player may stake anything.
    """
    share: Amount = 100
    """The percentage of the purse that a banker puts up, where it is not the least bank."""


_NEVER = 900
"""A lead that nobody plays for."""

_WAIT = Aim(-_NEVER)
_BANK_ALL = Aim(_NEVER)
_LAST_STAKES = (
    Aim(dread=100),
    Aim(),
    Aim(-1),
    Aim(caution=80, patience=2, dread=30),
    Aim(caution=60),
    Aim(caution=60, patience=2),
    Aim(caution=0, patience=2),
    Aim(patience=2, dread=100),
    Aim(wait=1, dread=100),
    Aim(wait=2),
)
_wary = partial(Aim, dread=100)
_STAKES = (
    Aim(10, patience=0),
    *(_wary(lead, patience=0) for lead in (0, 32, 5, 10, 15, 22, 48, -1, -8)),
    *(_wary(lead, rivals=0, patience=0) for lead in (-8, -1, 2, 6, 11, 25)),
    *(_wary(lead, rivals=0, patience=2, wait=wait) for lead, wait in ((52, 0), (7, 1), (11, 2))),
    *(_wary(lead, patience=2) for lead in (0, 5, 17, 32, 52)),
    *(_wary(lead, patience=2, wait=wait) for lead in (5, 20) for wait in (1, 2)),
    _wary(105, patience=2, wait=2),
    _WAIT,
)
REPLIES = (_WAIT, *(Aim(lead, patience=0) for lead in (5, 0, 26, 11, 52, 18, 65, 36, 82, 105)))
"""The aims with which a good player may reply to an amount that is being weighed.

Every second one will do for a quick look.
"""
_CAPITALS = (
    Aim(),
    Aim(share=0),
    Aim(share=12),
    *(Aim(_NEVER, share=share) for share in (5, 9, 22, 35, 60, 100)),
)
_LAST_CAPITALS = (*(Aim(share=share) for share in (100, 0, 5, 9, 14, 22, 35, 60)), Aim(-1), Aim(-4))
_FINE_SHARES = (0, 4, 7, 11, 17, 25, 35, 48, 65, 82, 100)
_FINE_STEPS = {1: (28, 16, 6), 2: (7, 2, 2), 3: (4, 1, 1)}
"""How many leads a punter tries in a bank that is worked out, by the number of good punters: ahead
of everyone, short of that, and with some rivals left out of account."""


def aims_for(is_banker: bool, banks_left: int) -> tuple[Aim, ...]:
    """The aims that are worth trying. The first is followed where there is no time to try them."""
    if banks_left > PLANNED:
        return (_BANK_ALL if is_banker else _WAIT,)
    if banks_left == 1:
        return _LAST_CAPITALS if is_banker else _LAST_STAKES
    return _CAPITALS if is_banker else _STAKES


def figures(position: Position, aims: Sequence[Aim]) -> Array:
    """The figures of each aim, as columns, with the lead in chips."""
    columns = np.array(aims, chip_type(position)).T
    columns[0] = percent(position.average, columns[0])
    return columns


def fine_aims(position: Position, number: int) -> dict[int, Array]:
    """The figures of the aims that are tried in a bank that is worked out, by row.

    A punter's go from a bare lead outwards. Their leads are whole minimums, as bots stake, or a
    chip less for a tie. A win in the last bank needs no more than a bare lead.
    """
    rows, never = position.good_rows(number), percent(position.average, _NEVER)
    ahead, behind, others = _FINE_STEPS[len(rows)]
    if position.banks_left - number == 1:
        ahead = 1
    short, near = _steps(position, 0.8, behind), _steps(position, 0.5, others)
    leads = {*_steps(position, 1.2, ahead), *(-step for step in short)}
    leads |= {-1 - step for step in short[: 1 + behind // 5]}
    stakes = [
        *(_wary(lead, patience=0) for lead in (*sorted(leads, key=abs), -never, never)),
        *(Aim(lead, patience=0) for lead in near[:ahead]),
        *(Aim(sign * lead, rivals=0, patience=0) for lead in near for sign in (1, -1)),
    ]
    capitals = [Aim(lead, share=share) for lead in (0, never) for share in _FINE_SHARES]
    return {row: np.array(stakes if row else capitals, chip_type(position)).T for row in (0, *rows)}


def good_enough(best: Amount) -> Amount:
    """The least chance that counts as no worse than the best one. Of such amounts, a good player
    gives the lowest."""
    return best - _AS_GOOD * abs(best * (1 - best)) ** 0.5


def _steps(position: Position, purses: float, count: int) -> list[int]:
    """Up to so many amounts from 0 to so many average purses, closer together at the low end."""
    first = max(position.minimum, position.average // 25)
    amounts = np.geomspace(first, first + purses * position.average, count) - first
    return sorted({round(amount / position.minimum) * position.minimum for amount in amounts})
