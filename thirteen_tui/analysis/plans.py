"""Working out how good players will play the last banks.

A rough plan is made from the end of the game backwards. Each of a player's aims is tried in the
last bank, from many positions in which that bank may open. The aim that wins most is kept, for each
size of lead. Then the same is done for the bank before. Within a bank, good players choose in the
order in which they act, each knowing the earlier choices.

Near the end, banks are then worked out more finely by `runs`, from the open one forwards, each for
the positions that the play before it can really reach.
"""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, Aim, aims_for, figures
from thirteen_tui.analysis.arrays import Array, lead_of
from thirteen_tui.analysis.bank import MOST_TEAMS, SampledBank
from thirteen_tui.analysis.grid import points
from thirteen_tui.analysis.playouts import PlayOut, horizon, samples_within
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.runs import AimByChips, FirstRun, work_out_runs

_DRAW = 3
"""The random seed that plans are made with. No amount is chosen or measured with the same one."""
_WORK = 64_000
"""The budget for making one plan, which sets the number of samples.

It is counted as seats times samples times the banks that are played, times the square of the number
of good players: each has aims to try, and each makes every run dearer.
"""
_MOST_SEATS = 12
_GROUP = 127
"""The fewest samples on which an aim is chosen."""
_MOST_SAMPLES = 2039
"""The most samples that a plan is made with. More would make no better plan."""
_OPENINGS = 251
"""How many samples are played ahead, to find the ways in which a later bank may open."""
_LATER_EFFORT = 0.7
"""How much of the open bank's budget is spent on working out a later one."""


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
        self._by_run: dict[int, list[AimByChips]] = {}
        self.first_run = FirstRun([], {})
        """What was found for the next run, if the open bank has been worked out."""

    def aim(self, bank: SampledBank, row: int) -> Array | None:
        """The `Strategy` of following the plan, and the first aim wherever it has chosen none."""
        if bank.runs_done < len(runs := self._by_run.get(bank.number, ())):
            grid, by_row = runs[bank.runs_done]
            return by_row[row].take(grid.find(points(bank)), axis=1)
        if bank.number and bank.runs_done:
            return None
        if chosen := self._chosen.get((bank.number, bank.seats[row])):
            leads, aims = chosen
            groups = leads.searchsorted(lead_of(bank.chips, row)) if len(leads) else [[0]]
            return aims.take(groups, axis=1)
        return figures(self.position, self.aims(bank.number, bank.seats[row])[:1])[:, :, None]

    def aims(self, number: int, seat: int) -> tuple[Aim, ...]:
        """The aims that are open to that seat in that bank."""
        is_banker = seat == number % len(self.position.players)
        return aims_for(is_banker, self.position.banks_left - number)

    def make_roughly(self, samples: int) -> None:
        position, dice = self.position, np.random.RandomState(_DRAW)

        def exploring(bank: SampledBank, row: int) -> Array | None:
            """A `Strategy` that picks any aim at random, so that the plan is ready for
            any choice."""
            if bank.number and bank.runs_done:
                return None
            options = figures(position, self.aims(bank.number, bank.seats[row]))
            picks = dice.randint(options.shape[1], size=(bank.chips.shape[1], 1), dtype=np.int64)
            return options.take(picks, axis=1)

        ahead, openings = PlayOut(position, exploring, dice, samples), []
        for _number in range(position.banks_left - 1):
            openings.append(ahead.chips)
            ahead.play_bank()
        for number, chips in reversed([*enumerate([*openings, ahead.chips])][-PLANNED:]):
            if number == 1 and _is_lone_banker(position):
                self._by_run[number] = work_out_runs(position, number, chips, self.aim)[0]
            elif number or not position.can_work_out(0):
                for seat in position.seats_at(number):
                    has_opened = position.capital and not number and not seat
                    if not position.players[seat].habit and not has_opened:
                        self._choose(number, seat, chips, dice)

    def with_open_bank(self, position: Position) -> "AimPlan":
        """A copy in which the open bank is worked out, from the stakes that are down."""
        plan, chips = self._copy(), PlayOut(position, self.aim, np.random.RandomState(_DRAW)).chips
        plan._by_run[0], plan.first_run = work_out_runs(position, 0, chips, self.aim)
        return plan

    def with_later_banks(self, position: Position, seat: int | None, amount: int) -> "AimPlan":
        """A copy in which the later banks are worked out, for where this plan leads.

        If a seat is given, it leaves the plan to give the amount now.
        """
        plan = self._copy()
        ahead = PlayOut(position, plan.aim, np.random.RandomState(_DRAW), _OPENINGS)
        for number in range(1, position.banks_left):
            ahead.play_bank(seat if number == 1 else None, [amount])
            if position.can_work_out(number):
                runs, _first = work_out_runs(position, number, ahead.chips, plan.aim, _LATER_EFFORT)
                plan._by_run[number] = runs
        return plan

    def _copy(self) -> "AimPlan":
        plan = copy(self)
        plan._by_run = dict(self._by_run)
        return plan

    def _choose(self, number: int, seat: int, chips: Array, dice: np.random.RandomState) -> None:
        """Choose that seat's aims for a bank that opens with these chips."""
        aims = self.aims(number, seat)
        trial = Trial(self, number, {seat: aims})
        games = PlayOut(self.position, trial.aim, dice, chips.shape[1], len(trial.triers))
        games.skip_to(number, chips)
        won, leads = games.finish()[seat][:, trial.tries(seat)], lead_of(chips, seat)[:, 0]
        edges = _edges(leads)
        groups = edges.searchsorted(leads)
        # A group is too small to be trusted alone, so an aim's whole record counts half as much.
        records = [won[groups == group].mean(axis=0) for group in range(len(edges) + 1)]
        best = (records + won.mean(axis=0) / 2).argmax(axis=1)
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

    def aim(self, bank: SampledBank, row: int) -> Array | None:
        """The trial as a `Strategy`: that seat's aim in each way, with the ways repeated if
        need be."""
        planned, seat = self._plan.aim(bank, row), bank.seats[row]
        is_over = self._for_one_run and bank.runs_done
        if planned is None or bank.number != self._number or seat not in self._aims or is_over:
            return planned
        aims = np.empty((*planned.shape[:2], self._repeats * len(self.triers)), planned.dtype)
        aims[:] = planned
        by_way = aims.reshape(*aims.shape[:2], self._repeats, len(self.triers))
        by_way[..., self.tries(seat)] = figures(bank.position, self._aims[seat])[:, None, None]
        return aims


@lru_cache(64)
def plan_for(position: Position) -> AimPlan:
    """The plan that amounts are chosen by. It is made anew only after a stake it did not foresee.

    So the reply that a hint counts on is the very one that a master then gives.
    """
    rough = _rough_plan(position.before_stakes())
    if not position.can_work_out(0):
        return rough
    order, last_good = position.seats_at(0), position.good_rows(0)[-1]
    stakes = [position.players[seat].stake for seat in order[1:]]
    if (row := len(stakes) - stakes.count(0)) and all(stakes[:row]):
        earlier = plan_for(position.with_stake(order[row], 0))
        # Nobody replies to the last good punter, so any stake that was tried there is foreseen.
        run = earlier.first_run
        foreseen = run.chances[row] if row == last_good else [run.amounts[row]]
        if row > last_good or stakes[row - 1] in foreseen:
            return earlier
    return rough.with_open_bank(position)


def plan_to_measure(position: Position, seat: int | None, amount: int) -> AimPlan:
    """The plan that a chance is measured by, once that seat has given the amount."""
    plan = plan_for(position)
    if position.is_worked_out_to_the_end:
        return plan.with_later_banks(position, seat, amount)
    return plan


@lru_cache(64)
def _rough_plan(position: Position) -> AimPlan:
    """The rough plan. In a crowd, or far from the end, all follow their first aim."""
    plan, good, banks = AimPlan(position), len(position.good_seats), position.banks_left
    seats, planned = len(position.players), min(banks, PLANNED)
    if 0 < good <= MOST_TEAMS and seats <= _MOST_SEATS and banks == horizon(position):
        samples = samples_within(_WORK // (seats * good**2 * planned * (planned + 1) // 2))
        plan.make_roughly(min(max(_GROUP, samples), _MOST_SAMPLES))
    return plan


def _is_lone_banker(position: Position) -> bool:
    """Whether the only good player holds the bank, and has two banks to stake in after it.

    The next is then worked out before the capital is chosen.
    """
    return position.good_seats == [0] and position.banks_left == 3 and position.can_work_out(1)


def _edges(leads: Array) -> Array:
    """The leads that part the samples into groups of about one size."""
    edges = np.unique(np.sort(leads)[_GROUP : -_GROUP // 2 : _GROUP])
    return np.extract(edges < leads.max(), edges)
