"""The evaluator beside exact solutions. `make bench-skill` tries every pair of habits."""

from itertools import product
from random import Random

import pytest

from tests.support.endgames import HABITS, check, opening, uneven
from tests.support.exact import Solver
from thirteen_tui.analysis.evaluator import advise, chances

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


@pytest.mark.parametrize(
    ("cast", "exact"),
    [
        (("cautious", "cautious"), (0.784, 0.833, 0.855)),
        (("chaser", "steady"), (0.77, 0.786, 0.798)),
    ],
)
def test_whole_games_whose_chances_are_known(cast, exact):
    """By who banks last. These come from a compiled solver: ours takes too long on this purse."""
    starts = (opening(Solver(cast, last, 60, 1), [60] * 3, 3)[0] for last in range(3))
    assert [chances(start)["Ann"] for start in starts] == pytest.approx(exact, abs=0.04)


def test_the_stakes_that_just_tie_or_pass_are_nearly_all_that_a_last_bank_needs():
    for cast in PAIRS[::5]:
        every, few = (Solver(cast, 1, 20, 1, every_stake=every) for every in (True, False))
        chips = uneven(every, str(cast))
        assert -1e-9 < every.chance(chips, 1) - few.chance(chips, 1) < 0.005


@pytest.mark.parametrize("habit", HABITS)
def test_the_last_bank_on_the_default_terms(habit):
    solver = Solver(("steady", habit), 1, 1000, 10, least_bank=500, every_stake=False)
    assert check(solver, (830, 1130, 1040), 1) == pytest.approx((0, 0), abs=0.02)


@pytest.mark.parametrize(
    ("solver", "chips", "exact"),
    [
        (Solver(("fox", "hunter"), 1, 1000, 10), (1060, 910, 1030), 0.677),
        (Solver(("cautious", "fox"), 1, 1000, 10, least_bank=250), (1190, 830, 980), 0.870),
        (Solver(("gambler", "steady"), 2, 1000, 10), (1310, 760, 930), 0.980),
    ],
)
def test_last_banks_in_which_a_bot_stakes_over_a_wide_range(solver, chips, exact):
    """The figures are the solver's, which takes up to ten seconds to find each."""
    assert chances(opening(solver, chips, 1)[0])["Ann"] == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize(
    ("solver", "chips", "exact"),
    [
        (Solver(("fox", "fox"), 1, 50, 1), (60, 48, 42), 0.820),  # Only a capital of 7 gives it.
        (Solver(("fox", "tactician"), 2, 50, 1), (41, 47, 62), 0.475),  # Stakes that never lead.
        (Solver(("chaser", "gambler"), 0, 30, 1), (34, 33, 23), 0.692),  # A tie is worth guarding.
        (Solver(("chaser", "fox"), 0, 28, 1, 7), (30, 28, 26), 0.586),  # 10, which no aim gives.
    ],
)
def test_two_banks_whose_best_play_is_easily_missed(solver, chips, exact):
    """These are too slow to solve here. All but the last come from a compiled solver."""
    assert chances(opening(solver, chips, 2)[0])["Ann"] == pytest.approx(exact, abs=0.03)


def test_what_each_stake_loses_with_two_banks_left():
    """The lead to play for is one that outlasts the least bank, and it is different in each run."""
    solver, chips = Solver(("cautious", "fox"), 0, 20, 1, least_bank=5), (21, 20, 19)
    game, question = opening(solver, chips, 2)
    exact = solver.after_each_stake(chips, 2, game.capital, 0)
    given = {stake: advise(game, question, stake).chance for stake in exact}
    assert given == pytest.approx(exact, abs=0.04)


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
