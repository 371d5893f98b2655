"""Spending a bounded number of play-outs on a position, and choosing an amount with them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.aims import PLANNED, REPLIES, Aim, aims_for
from thirteen_tui.analysis.arrays import Array
from thirteen_tui.analysis.bank import MATCH, MOST_TEAMS
from thirteen_tui.analysis.plans import AimPlan, Trial, plan_for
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
_OWN_REPLIES = 4
"""How many plain aims a punter tries beside the bank as it was worked out."""
_STAKE_STEPS, _CAPITAL_STEPS = 8, 24
"""How many steps a search takes across the range of amounts, beside those that the aims give.

A banker has far fewer aims than a punter.
"""
_FINALISTS = 3
_AS_GOOD = 0.01
"""How far below the best chance an amount may be and still count as equally good.

It is a multiple of the spread of one game's result: half a point at even odds, and less toward
either end.
"""
_GAIN = 0.05
"""How much a good player's odds are raised for each bank but the last.

It allows for their searching every amount, where a play-out only follows a plan. It is the one
fitted figure, and is taken from the exact solutions for three seats.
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
    """The least difference between two chances that is not put down to the luck of the samples.

    It is two and a half times the largest standard error of a measured chance.
    """
    replies = len(REPLIES) if len(position.good_seats) > 1 else 0
    replies = _OWN_REPLIES if position.bank_to_work_out == 0 else replies
    return 2.5 * sqrt(0.25 / _samples(position, max(1, replies // 2)))


def chances_after(
    position: Position, survival: float, seat: int, amounts: Sequence[int], draw: int = _MEASURING
) -> dict[int, float]:
    """That seat's chance after each of the amounts."""
    shares = _with_gain(position, _outcomes(position, seat, amounts, draw).chances(survival))
    return dict(zip(amounts, shares[seat].tolist(), strict=True))


@lru_cache(_REMEMBERED)
def choose(position: Position, survival: float, seat: int, least: int, most: int) -> int:
    """Search for that seat's best amount, from `least` to `most`.

    The whole range gets a look, and the most promising amounts get a second.
    """

    def look(draw: int, wishes: Iterable[int]) -> dict[int, float]:
        amounts = sorted({max(least, min(wish, most)) for wish in wishes})
        return chances_after(position, survival, seat, amounts, draw)

    def second_look(survey: dict[int, float], *others: int) -> int:
        finalists = sorted(survey, key=lambda amount: -survey[amount])[:_FINALISTS]
        return _safest(look(_CHOOSING, [least, _safest(survey), *finalists, *others]))

    if position.bank_to_work_out == 0:
        return second_look(plan_for(position.before_stakes()).first_stakes)
    aimed = by_aim(position, seat)[seat]
    seats, banks = len(position.players), position.banks_left
    if banks > _SEARCHED or seats * banks > (_CROWD if banks > 1 else _LAST_CROWD):
        return max(least, min(aimed[0], most))
    # The steps are closer together at the low end.
    steps = _STAKE_STEPS if seat else _CAPITAL_STEPS
    spread = [least + (most - least) * step**2 // steps**2 for step in range(steps + 1)]
    survey = look(_SURVEYING, [*aimed, aimed[0] - 1, *spread])
    best = max(survey, key=lambda amount: survey[amount])
    step = round_up((best - least) // 16 + 1, position.minimum)
    return second_look(survey, best - step, best + step)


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
    good_enough = best - _AS_GOOD * sqrt(max(0, best * (1 - best)))
    return min(amount for amount, chance in chances.items() if chance >= good_enough)


@lru_cache(_REMEMBERED)
def _measure(position: Position, seat: int | None, amount: int) -> Outcomes:
    return _outcomes(position, seat, [amount], _MEASURING)


def _outcomes(position: Position, seat: int | None, amounts: Sequence[int], draw: int) -> Outcomes:
    """The outcomes after each amount from that seat, and the best reply to it."""
    dice = np.random.RandomState(draw)  # NumPy promises that this generator will never change.
    plan, repliers = plan_for(position.before_stakes()), _repliers(position, seat)
    # A rival's reply is one stake, as a master's is. A punter's own stands in for the plan.
    trial = Trial(plan, 0, repliers, len(amounts), for_one_run=position.bank_to_work_out != 0)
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

    A plan is made before the stakes, so without replies a search would find its weak spots, and
    count on good players to fall for them. Where the open bank is worked out, its punter replies to
    themselves, since the amount may lead to positions that were not foreseen.
    """
    order = position.seats_at(0)
    if position.bank_to_work_out == 0:
        return {order[1]: aims_for(is_banker=False, banks_left=position.banks_left)[:_OWN_REPLIES]}
    good = [each for each in order[1:] if not position.players[each].habit]
    if len(order) > _MOST_WITH_REPLIES or position.banks_left > PLANNED or len(good) > MOST_TEAMS:
        return {}
    later = order[order.index(seat or 0) + 1 :]
    waiting = [each for each in good if each in later and not position.players[each].stake]
    return dict.fromkeys(waiting[:2], REPLIES if len(waiting) == 1 else REPLIES[::2])


def _with_gain(position: Position, shares: Array) -> Array:
    """The shares of first place, with the odds of good players raised by `_GAIN`.

    In a duel a plan is as good as a search, so nothing is raised.
    """
    odds = np.ones((len(shares), 1))
    if len(position.players) > 2:
        odds[position.good_seats] += _GAIN * (min(position.banks_left, _SEARCHED) - 1)
    raised: Array = shares * odds / (shares * odds).sum(axis=0)
    return raised


def _samples(position: Position, candidates: int = 1) -> int:
    return samples_within(_WORK // (len(position.players) * candidates * max(2, horizon(position))))
