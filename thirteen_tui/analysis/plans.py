"""Working out how good players will play the last banks, from the end of the game backwards.

Each of a player's aims is tried in the last bank, from many positions in which that bank may open.
The aim that wins most is kept, for each size of lead. Then the same is done for the bank before.
Within a bank, good players choose in the order in which they act, each knowing the earlier choices.
Near the end, a bank that has only one good punter is worked out more finely, by `runs`.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, Aim, aims_for, figures
from thirteen_tui.analysis.arrays import Array
from thirteen_tui.analysis.bank import MOST_TEAMS, SampledBank
from thirteen_tui.analysis.playouts import PlayOut, horizon, samples_within
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.runs import AimByChips, work_out_runs

_DRAW = 3
"""The random seed that plans are made with. No amount is chosen or measured with the same one."""
_WORK = 32_000
"""The budget for making one plan, which sets the number of samples.

It is counted as seats times samples times the banks that are played, times the square of the number
of good players: each has aims to try, and each makes every run dearer.
"""
_MOST_SEATS = 12
_GROUP = 127
"""The fewest samples on which an aim is chosen."""
_MOST_SAMPLES = 2039
"""The most samples that a plan is made with. More would make no better plan."""


class AimByLead(NamedTuple):
    """One player's aim in one bank, which depends on their lead as it opens."""

    leads: Array
    """The leads past which the aim changes, in order."""
    aims: Array
    """The figures of each aim, as columns. There is one more aim than there are leads."""


class AimPlan:
    """The aim of each good player in each bank, by the bank's number and the player's seat."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._chosen: dict[tuple[int, int], AimByLead] = {}
        self._by_run: list[AimByChips] = []
        self.first_stakes: dict[int, float] = {}
        """Roughly the chance that each stake gives now, if the open bank has been worked out."""

    def aim(self, bank: SampledBank, row: int) -> Array:
        """The `Strategy` of following the plan, and the first aim wherever it has chosen none."""
        if bank.runs_done < len(self._by_run) and bank.number == self.position.bank_to_work_out:
            grid, aims = self._by_run[bank.runs_done]
            return aims.take(grid.find(bank.chips), axis=1)
        if chosen := self._chosen.get((bank.number, bank.seats[row])):
            leads, aims = chosen
            return aims.take(leads.searchsorted(_lead(bank.chips, row)) if len(leads) else [[0]], 1)
        return figures(self.position, self.aims(bank.number, bank.seats[row])[:1])[:, :, None]

    def aims(self, number: int, seat: int) -> tuple[Aim, ...]:
        """The aims that are open to that seat in that bank."""
        is_banker = seat == number % len(self.position.players)
        return aims_for(is_banker, self.position.banks_left - number)

    def work_out(self, samples: int) -> None:
        position, dice = self.position, np.random.RandomState(_DRAW)

        def exploring(bank: SampledBank, row: int) -> Array:
            """A `Strategy` that picks any aim at random, so that the plan is ready for
            any choice."""
            options = figures(position, self.aims(bank.number, bank.seats[row]))
            picks = dice.randint(options.shape[1], size=(bank.chips.shape[1], 1), dtype=np.int64)
            return options.take(picks, axis=1)

        ahead, openings = PlayOut(position, exploring, dice, samples), []
        for _number in range(position.banks_left - 1):
            openings.append(ahead.chips)
            ahead.play_bank()
        for number, chips in reversed([*enumerate([*openings, ahead.chips])][-PLANNED:]):
            if number == position.bank_to_work_out:
                self._by_run, stakes = work_out_runs(position, number, chips, self.aim)
                self.first_stakes = {} if number else stakes
                continue
            for seat in position.seats_at(number):
                has_opened = position.capital and not number and not seat
                if not position.players[seat].habit and not has_opened:
                    self._choose(number, seat, chips, dice)

    def _choose(self, number: int, seat: int, chips: Array, dice: np.random.RandomState) -> None:
        """Choose that seat's aims for a bank that opens with these chips."""
        aims = self.aims(number, seat)
        trial = Trial(self, number, {seat: aims})
        games = PlayOut(self.position, trial.aim, dice, chips.shape[1], len(trial.triers))
        games.skip_to(number, chips)
        won, leads = games.finish()[seat][:, trial.tries(seat)], _lead(chips, seat)[:, 0]
        edges = _edges(leads)
        groups = edges.searchsorted(leads)
        # A group is too small to be trusted alone, so an aim's whole record counts as much.
        records = [won[groups == group].mean(axis=0) for group in range(len(edges) + 1)]
        best = (records + won.mean(axis=0)).argmax(axis=1)
        self._chosen[number, seat] = AimByLead(edges, figures(self.position, aims)[:, best])


class Trial:
    """Ways to play one bank, side by side as candidates. The first way is the plan. In each of the
    others, one seat tries one aim while the rest keep to the plan."""

    def __init__(
        self,
        plan: AimPlan,
        number: int,
        aims: Mapping[int, tuple[Aim, ...]],
        repeats: int = 1,
        *,
        for_one_run: bool = False,
    ) -> None:
        self._plan, self._number, self._aims, self._repeats = plan, number, aims, repeats
        self._for_one_run = for_one_run
        self.triers = [0, *(seat for seat, each in aims.items() for _aim in each)]
        """For each way of playing the bank, the seat that tries an aim in it."""

    def tries(self, seat: int) -> list[int]:
        """The numbers of the trial's ways in which that seat tries an aim instead of the plan."""
        return [way for way, trier in enumerate(self.triers) if way and trier == seat]

    def aim(self, bank: SampledBank, row: int) -> Array:
        """The trial as a `Strategy`: that seat's aim in each way, with the ways repeated if
        need be."""
        planned, seat = self._plan.aim(bank, row), bank.seats[row]
        is_over = self._for_one_run and bank.runs_done
        if bank.number != self._number or seat not in self._aims or is_over:
            return planned
        aims = np.empty((*planned.shape[:2], self._repeats * len(self.triers)), planned.dtype)
        aims[:] = planned
        by_way = aims.reshape(*aims.shape[:2], self._repeats, len(self.triers))
        by_way[..., self.tries(seat)] = figures(bank.position, self._aims[seat])[:, None, None]
        return aims


@lru_cache(64)
def plan_for(position: Position) -> AimPlan:
    """The plan from this position. In a crowd, or far from the end, all follow their first aim."""
    plan, good, banks = AimPlan(position), len(position.good_seats), position.banks_left
    seats, planned = len(position.players), min(banks, PLANNED)
    if 0 < good <= MOST_TEAMS and seats <= _MOST_SEATS and banks == horizon(position):
        samples = samples_within(_WORK // (seats * good**2 * planned * (planned + 1) // 2))
        plan.work_out(min(max(_GROUP, samples), _MOST_SAMPLES))
    return plan


def _lead(chips: Array, row: int) -> Array:
    lead: Array = chips[row] - np.delete(chips, row, axis=0).max(axis=0)
    return lead


def _edges(leads: Array) -> Array:
    """The leads that part the samples into groups of about one size."""
    edges = np.unique(np.sort(leads)[_GROUP : -_GROUP // 2 : _GROUP])
    return np.extract(edges < leads.max(), edges)
