from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from tests.support.games import MISSES, Rigged, matching_on, next_move, table_of
from thirteen_tui.engine.cards import PACK, RANKS
from thirteen_tui.engine.events import Stake
from thirteen_tui.engine.odds import no_match, survival
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host

FRESH = Fraction(9571721884148096, 26816424180170625)


def by_brute_force(cards, calls):
    deals = list(permutations(cards, len(calls)))
    missed = sum(all(c[0] != call for c, call in zip(deal, calls, strict=True)) for deal in deals)
    return Fraction(missed, len(deals))


def all_but(cards):
    return [card for card in PACK if card not in cards]


def test_a_fresh_deck():
    assert no_match() == FRESH


@pytest.mark.parametrize("seed", range(30))
def test_small_remainders_agree_with_brute_force(seed):
    chance = Random(seed)
    left = chance.sample(PACK[-28:], chance.randint(5, 7))
    calls = RANKS[-chance.randint(1, 5) :]
    assert no_match(all_but(left), calls[0]) == by_brute_force(left, calls)


@pytest.mark.parametrize("left", [[], ["Qh"], ["Jc"], ["Jc", "Qd"], ["Qc", "2d"]])
def test_a_deck_that_runs_out_is_followed_by_a_whole_one(left):
    calls = RANKS[-2 - len(left) :]
    expected = by_brute_force(left, calls[: len(left)]) * by_brute_force(PACK, calls[-2:])
    assert no_match(all_but(left), calls[0]) == expected


def test_survival_follows_the_cards_really_turned():
    table = Rigged().lot().bank(400, [*matching_on("4"), *MISSES])
    assert survival(table.game) == FRESH
    table.run().stake().flip()
    assert survival(table.game) == no_match(["3d", "4d", "4h", "3s"], "3")
    for _ in range(11):
        table.flip()
    assert survival(table.game) == 1 - Fraction(3, 37)
    assert survival(table.flip().game) == 1


def test_the_next_bankers_deck_is_fresh():
    assert survival(Rigged().lot().lose_bank().game) == FRESH


def test_the_dealers_shuffles_give_the_published_figures():
    """Runs for each turn at the bank (2.80), and no match in 52 calls (0.01623)."""
    dealer, game = Dealer("figures"), Rigged().game

    def decks():
        for length in range(10**6):
            dealer.shuffle(game._replace(length=length))
            yield dealer.sealed.deck

    shoe, turns, runs = decks(), 12_000, 0
    for _ in range(turns):
        cards = (card for deck in shoe for card in deck)
        runs += 1
        while any(next(cards)[0] == call for call in RANKS):
            runs += 1
    assert runs / turns == pytest.approx(2.80, abs=0.06)
    clean = sum(
        all(card[0] != call for card, call in zip(next(shoe), RANKS * 4, strict=True))
        for _ in range(turns)
    )
    assert clean / turns == pytest.approx(0.01623, abs=0.0035)


def test_the_manuals_edge_and_range_of_chances():
    """A punter loses 29 in 100, and at 98 stakes in 100 has a chance between 33% and 39%."""
    assert round(100 * (1 - 2 * FRESH)) == 29
    host = Host(table_of(people=["Ann", "Bea"], bots=0, purse=10**6, circuits=0), Dealer("odds"))
    chances = []
    while len(chances) < 1000:
        if isinstance((step := next_move(host)).event, Stake):
            chances.append(survival(step.before))
    assert sum(0.33 <= chance <= 0.39 for chance in chances) >= 970
