"""The evaluator beside exact solutions. `make bench-skill` tries every pair of habits."""

from itertools import product
from random import Random

import pytest

from tests.support.endgames import HABITS, check, opening, uneven
from tests.support.exact import Solver
from thirteen_tui.analysis.evaluator import chances

PAIRS = list(product(HABITS, repeat=2))


@pytest.mark.parametrize(
    ("cast", "chips", "exact"),
    [
        (("cautious", "cautious"), (1010, 1020, 970), 0.929),
        (("chaser", "steady"), (642, 1044, 1314), 0.061),
    ],
)
def test_last_banks_whose_chances_are_known(cast, chips, exact):
    solver = Solver(cast, 1, 1000, 10, every_stake=False)
    assert solver.chance(chips, 1) == pytest.approx(exact, abs=0.0005)
    assert chances(opening(solver, chips, 1)[0])["Ann"] == pytest.approx(exact, abs=0.01)


def test_the_stakes_that_just_tie_or_pass_are_nearly_all_that_a_last_bank_needs():
    for cast in PAIRS[::5]:
        every, few = (Solver(cast, 1, 20, 1, every_stake=every) for every in (True, False))
        chips = uneven(every, str(cast))
        assert -1e-9 < every.chance(chips, 1) - few.chance(chips, 1) < 0.005


@pytest.mark.parametrize("habit", HABITS)
def test_the_last_bank_on_the_default_terms(habit):
    solver = Solver(("steady", habit), 1, 1000, 10, least_bank=500, every_stake=False)
    assert check(solver, (830, 1130, 1040), 1) == pytest.approx((0, 0), abs=0.02)


@pytest.mark.parametrize(("banks", "within"), [(1, 0.02), (2, 0.03), (3, 0.04)])
@pytest.mark.parametrize("sample", range(2))
def test_three_seats_on_a_small_purse(sample, banks, within):
    chance = Random(f"{sample}/{banks}")
    solver = Solver(chance.choice(PAIRS), chance.randrange(3), 24, 1, least_bank=sample % 2 * 6)
    chips = uneven(solver, sample) if banks < 3 else [solver.purse] * 3
    assert check(solver, chips, banks) == pytest.approx((0, 0), abs=within)


@pytest.mark.parametrize("habit", HABITS)
def test_a_duel_from_the_first_decision(habit):
    for last_banker in (0, 1):
        solver = Solver((habit,), last_banker, 50, 1, least_bank=last_banker * 15)
        assert check(solver, (50, 50), 2) == pytest.approx((0, 0), abs=0.02)
