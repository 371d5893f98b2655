"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, REPLIES, Aim, aims_for, good_enough
from thirteen_tui.analysis.arrays import Array
from thirteen_tui.analysis.bank import MATCH, MOST_TEAMS
from thirteen_tui.analysis.plans import AimPlan, Trial, plan_for, plan_to_measure
from thirteen_tui.analysis.playouts import PlayOut, horizon, samples_within
from thirteen_tui.analysis.position import Position
from thirteen_tui.bots.habits import round_up

_SURVEYING, _CHOOSING, _MEASURING = range(3)
"""The random seeds of a search's three stages.

They differ because the best of many estimates flatters itself, and so must be measured anew.
"""
_WORK = 100_000
"""The budget for one look at a position, as seats times samples times candidates times banks."""
_MOST_COUNTED = 16
"""A chart of more amounts than this takes longer, rather than giving each of them fewer samples."""
_SEARCHED = 6
"""The most banks left at which amounts are searched.

With more, a search gains too little to be told from noise.
"""
_CROWD, _LAST_CROWD = 40, 100
"""The most seats times banks at which amounts are searched: before the last bank, and in it.

Past these, the amount is simply that of the player's first aim.
"""
_MOST_WITH_REPLIES = 8
"""The most seats at which a search lets other good players reply to each amount."""
_STAKE_STEPS, _CAPITAL_STEPS = 8, 24
"""How many steps a search takes across the range of amounts, beside those that the aims give.

A banker has far fewer aims than a punter.
"""
_SMALL_BANKS = 16
"""How many of the least capitals, a minimum apart, are all tried: each caps the stakes anew."""
_RIVALS_NOISE = 0.05
"""The least noise in a position that is three-cornered."""
_FINALISTS = 6
_GAIN = 0.06
"""How much a good player's odds are raised for each bank but the last.

It allows for their searching every amount, where a play-out only follows a plan. It is the one
fitted figure, and is the one that leaves the least worst error against the exact solutions.
"""
_REMEMBERED = 512
"""How many positions' results are cached. A table asks about the same one after every card."""


class Outcomes(NamedTuple):
    """Shares of first place by seat and candidate, for each way that the next run can end."""

    if_paid: Array
    if_matched: Array

    def chances(self, survival: float) -> Array:
        chances: Array = survival * self.if_paid + (1 - survival) * self.if_matched
        return chances


def chances(
    position: Position, survival: float, seat: int | None = None, amount: int = 0
) -> list[float]:
    """Each player's chance of first place: by seat, and then for those who are sitting out.

    `survival` is the punters' chance in the next run. With a seat, they are the chances once that
    seat has staked the amount.
    """
    shares = _with_gain(position, _measure(position, seat, amount).chances(survival))
    return [float(share) for share in shares[:, 0]]


def noise(position: Position) -> float:
    """The least difference between two chances that is not put down to luck.

    It is two and a half times the largest standard error of a measured chance, or `_RIVALS_NOISE`.
    """
    replies = len(REPLIES) // 2 if position.has_rivals and not position.can_work_out(0) else 1
    luck = 2.5 * sqrt(0.25 / _samples(position, replies))
    return max(luck, _RIVALS_NOISE) if position.is_three_cornered else luck


def chances_after(
    position: Position, survival: float, seat: int, amounts: Sequence[int], draw: int = _MEASURING
) -> dict[int, float]:
    """That seat's chance after each of the amounts."""
    outcomes = _outcomes(position, plan_for(position), seat, amounts, draw)
    shares = _with_gain(position, outcomes.chances(survival))
    return dict(zip(amounts, shares[seat].tolist(), strict=True))


@lru_cache(_REMEMBERED)
def choose(position: Position, survival: float, seat: int, least: int, most: int) -> int:
    """Search for that seat's best amount, from `least` to `most`.

    The whole range gets a look, and the most promising amounts get a second, with a step either
    side of the best.
    """

    def look(draw: int, wishes: Iterable[int]) -> dict[int, float]:
        amounts = sorted({max(least, min(wish, most)) for wish in wishes})
        return chances_after(position, survival, seat, amounts, draw)

    def second_look(survey: dict[int, float], step: int) -> int:
        finalists = sorted(survey, key=lambda amount: -survey[amount])[:_FINALISTS]
        neighbours = finalists[0] - step, finalists[0] + step
        return _safest(look(_CHOOSING, [least, _safest(survey), *finalists, *neighbours]))

    if survey := plan_for(position).first_run.chances.get(position.seats_at(0).index(seat)):
        # Among good rivals the plan's own choice stands, since their chances are counted on it.
        if position.has_rivals or not position.has_rolls:
            return max(least, min(_safest(survey), most))
        return second_look(survey, position.minimum)
    aimed = by_aim(position, seat)[seat]
    seats, banks = len(position.players), position.banks_left
    if banks > _SEARCHED or seats * banks > (_CROWD if banks > 1 else _LAST_CROWD):
        return max(least, min(aimed[0], most))
    # The steps are closer together at the low end.
    steps = _STAKE_STEPS if seat else _CAPITAL_STEPS
    spread = [least + (most - least) * step**2 // steps**2 for step in range(steps + 1)]
    small = range(least, least + _SMALL_BANKS * position.minimum * (not seat), position.minimum)
    survey = look(_SURVEYING, [*aimed, aimed[0] - 1, *spread, *small])
    best = max(survey, key=lambda amount: survey[amount])
    return second_look(survey, round_up((best - least) // 16 + 1, position.minimum))


def by_aim(position: Position, seat: int = 0) -> dict[int, list[int]]:
    """Everyone's capital or stake, by seat, for each aim that is open to `seat`.

    The others follow their first aim, and so does that seat in the first of the amounts.
    """
    trial = Trial(AimPlan(position), 0, {seat: aims_for(not seat, position.banks_left)})
    bank = PlayOut(position, trial.aim, np.random.RandomState(0), 1, len(trial.triers)).open_bank()
    amounts = [*bank.capital.tolist(), *bank.stakes()[:, 0].tolist()]
    return dict(zip(bank.seats, amounts, strict=True))


def _safest(chances: dict[int, float]) -> int:
    """The lowest of the amounts that are as good as the best."""
    best = max(chances.values())
    return min(amount for amount, chance in chances.items() if chance >= good_enough(best))


@lru_cache(_REMEMBERED)
def _measure(position: Position, seat: int | None, amount: int) -> Outcomes:
    order = position.seats_at(0)
    if seat and all(position.players[each].stake for each in order[1 : order.index(seat)]):
        return _measure(position.with_stake(seat, amount), None, 0)  # The stake is in its turn.
    return _outcomes(position, plan_to_measure(position, seat, amount), seat, [amount], _MEASURING)


def _outcomes(
    position: Position, plan: AimPlan, seat: int | None, amounts: Sequence[int], draw: int
) -> Outcomes:
    """The outcomes after each amount from that seat, and the best reply to it."""
    dice = np.random.RandomState(draw)  # NumPy promises that this generator will never change.
    # A rival's reply is one stake, as a master's is.
    trial = Trial(plan, 0, _repliers(position, seat), len(amounts), for_one_run=True)
    ways = len(trial.triers)
    # A survey can be rough, and so gets half of the work. Replies get up to twice as much.
    counted = min(len(amounts), _MOST_COUNTED) if draw == _MEASURING else len(amounts)
    samples = _samples(position, counted * max(ways // 2, 2 if draw == _SURVEYING else 1))
    games = PlayOut(position, trial.aim, dice, samples, len(amounts) * ways)
    games.play_bank(seat, np.repeat(amounts, ways).tolist())
    shares = games.finish().reshape(-1, samples, len(amounts), ways)
    matched = round(samples * MATCH)
    outcomes = Outcomes(
        if_paid=shares[:, matched:].mean(axis=1, dtype=float),
        if_matched=shares[:, :matched].mean(axis=1, dtype=float),
    )
    # The reply is the one that gains most on the plan, for the player who tries it.
    tried = outcomes.chances(1 - MATCH)
    reply = (tried - tried[..., :1])[trial.triers, :, range(ways)].argmax(axis=0)
    return Outcomes(*(each[:, range(len(amounts)), reply] for each in outcomes))


def _repliers(position: Position, seat: int | None) -> dict[int, tuple[Aim, ...]]:
    """Who may leave the plan once that seat's amount is seen, and for what aims.

    Without replies a search would find the plan's weak spots, and count on good players to fall for
    them. A bank that is worked out already has the replies to the stakes that are down.
    """
    if seat is None and position.can_work_out(0):
        return {}
    order = position.seats_at(0)
    good = [each for each in order[1:] if not position.players[each].habit]
    if len(order) > _MOST_WITH_REPLIES or position.banks_left > PLANNED or len(good) > MOST_TEAMS:
        return {}
    later = order[order.index(seat or 0) + 1 :]
    waiting = [each for each in good if each in later and not position.players[each].stake]
    return dict.fromkeys(waiting[:2], REPLIES if len(waiting) == 1 else REPLIES[::2])


def _with_gain(position: Position, shares: Array) -> Array:
    """The shares of first place, with the odds of good players raised by `_GAIN`.

    Nothing is raised where a plan is as good as a search: in a duel, or if all is worked out.
    """
    odds = np.ones((len(shares), 1))
    if len(position.players) > 2 and not position.is_worked_out_to_the_end:
        odds[position.good_seats] += _GAIN * (min(position.banks_left, _SEARCHED) - 1)
    raised: Array = shares * odds / (shares * odds).sum(axis=0)
    return raised


def _samples(position: Position, candidates: int = 1) -> int:
    return samples_within(_WORK // (len(position.players) * candidates * max(2, horizon(position))))
