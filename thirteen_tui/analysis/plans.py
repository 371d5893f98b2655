"""Working out how good players will play the last banks, from the end of the game backwards.

Each of a player's aims is tried in the last bank, from many positions in which that bank may open.
The aim that wins most is kept, for each size of lead. Then the same is done for the bank before.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, aims_for
from thirteen_tui.analysis.bank import MOST_TEAMS, Array
from thirteen_tui.analysis.playouts import PlayOut, horizon, samples_within
from thirteen_tui.analysis.position import Position

_DRAW = 3
"""The luck that plans are made with. No amount is chosen or measured with the same."""
_WORK = 9_000
"""The most seats times samples times good players times banks, in making one plan."""
_GROUP = 127
"""An aim is chosen on no fewer samples than this."""
_MOST_SAMPLES = 1021
"""More would make no better plan."""


class AimByLead(NamedTuple):
    """One player's aim in one bank, which depends on their lead as it opens."""

    leads: Array
    """The leads past which the aim changes, in order."""
    aims: Array
    """The figures of each aim, as columns. There is one more aim than there are leads."""


class Plan:
    """The aim of each good player in each bank, by the bank's number and the player's seat."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._chosen: dict[tuple[int, int], AimByLead] = {}

    def aim(self, number: int, chips: Array, seat: int) -> Array:
        """The `Strategy` of following the plan, and the first aim wherever it has chosen none."""
        if chosen := self._chosen.get((number, seat)):
            return chosen.aims.take(chosen.leads.searchsorted(_lead(chips, seat)), axis=1)
        return self.options(number, seat)[:, :1, None]

    def options(self, number: int, seat: int) -> Array:
        """The figures of each aim that is open to that seat, as columns."""
        is_banker = seat == number % len(self.position.players)
        return _options(is_banker, min(self.position.banks_left - number, PLANNED + 1))

    def work_out(self, samples: int) -> None:
        position, dice = self.position, np.random.RandomState(_DRAW)

        def exploring(number: int, chips: Array, seat: int) -> Array:
            """Any aim at random, so that the plan is ready for whatever is chosen."""
            options = self.options(number, seat)
            picks = dice.randint(options.shape[1], size=(samples, 1), dtype=np.int64)
            return options.take(picks, axis=1)

        ahead, openings = PlayOut(position, exploring, dice, samples), []
        for _number in range(position.banks_left - 1):
            openings.append(ahead.chips)
            ahead.play_bank()
        for number, chips in reversed([*enumerate([*openings, ahead.chips])][-PLANNED:]):
            has_opened = 0 if position.capital and not number else None
            if seats := [seat for seat in position.good_seats if seat != has_opened]:
                self._try_aims(number, chips, seats, dice)

    def _try_aims(
        self, number: int, chips: Array, seats: Sequence[int], dice: np.random.RandomState
    ) -> None:
        """Each candidate has one of the seats try one aim, while the others follow their first."""
        options = {seat: self.options(number, seat) for seat in seats}
        trier = np.repeat(seats, [each.shape[1] for each in options.values()])

        def trying(bank: int, chips: Array, seat: int) -> Array:
            if bank != number:
                return self.aim(bank, chips, seat)
            aims = options[seat][:, :1].repeat(len(trier), axis=1)
            aims[:, trier == seat] = options[seat]
            return aims[:, None]

        trial = PlayOut(self.position, trying, dice, chips.shape[1], len(trier))
        trial.skip_to(number, chips)
        shares = trial.finish()
        for seat in seats:
            leads = _lead(chips, seat)[:, 0]
            edges = _edges(leads)
            groups, won = edges.searchsorted(leads), shares[seat][:, trier == seat]
            best = [won[groups == group].mean(axis=0).argmax() for group in range(len(edges) + 1)]
            self._chosen[number, seat] = AimByLead(edges, options[seat][:, best])


@lru_cache(64)
def plan_for(position: Position) -> Plan:
    """The plan from this position. In a crowd, or far from the end, all follow their first aim."""
    plan, good, banks = Plan(position), len(position.good_seats), position.banks_left
    if 0 < good <= MOST_TEAMS and banks == horizon(position):
        samples = samples_within(_WORK // (len(position.players) * good * min(banks, PLANNED)))
        if samples >= _GROUP:
            plan.work_out(min(samples, _MOST_SAMPLES))
    return plan


@cache
def _options(is_banker: bool, banks_left: int) -> Array:
    return np.array(aims_for(is_banker, banks_left), np.int32).T


def _lead(chips: Array, seat: int) -> Array:
    lead: Array = chips[seat] - np.delete(chips, seat, axis=0).max(axis=0)
    return lead


def _edges(leads: Array) -> Array:
    """The leads that part the samples into groups of about one size."""
    edges = np.unique(np.sort(leads)[_GROUP : -_GROUP // 2 : _GROUP])
    return np.extract(edges < leads.max(), edges)
