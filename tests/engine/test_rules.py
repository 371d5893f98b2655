"""One test for each traditional rule and each ruling in docs/rules.md."""

import pytest

from tests.support.games import MISSES, SALT, Rigged, matching_on
from thirteen_tui.engine.cards import PACK, RANKS, commit, cut
from thirteen_tui.engine.events import Bank, Cut, End, Flip, Lot, Reveal, Shuffle, Stake
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.rules import ending, settlement

ANY_SHUFFLE = Shuffle("0" * 64)


def refused(table, event, why):
    with pytest.raises(IllegalMove, match=why):
        table.play(event)


def test_the_deck_has_52_different_cards():
    assert len(set(PACK)) == 52


def test_the_lowest_card_makes_the_first_banker():
    table = Rigged().play(Lot({"Ann": "As", "Boris": "3h", "Vera": "Tc"}))
    assert (table.game.banker, table.game.punters) == ("Boris", ("Vera", "Ann"))


def test_suits_do_not_count_and_those_tied_for_lowest_draw_again():
    table = Rigged().play(Lot({"Ann": "4s", "Boris": "9h", "Vera": "4c"}))
    assert table.game.phase is Phase.LOT
    refused(table, Lot({"Ann": "2s", "Boris": "3h", "Vera": "4c"}), "only the tied")
    assert table.play(Lot({"Ann": "9h", "Vera": "4c"})).game.banker == "Vera"


def test_a_card_is_drawn_twice_only_past_52_players():
    refused(Rigged(), Lot({"Ann": "4s", "Boris": "4s", "Vera": "5c"}), "more often")
    players = [f"p{n}" for n in range(53)]
    table = Rigged(players).play(Lot(dict(zip(players, (*PACK, "As"), strict=True))))
    assert table.game.tied == ("p0", "p1", "p2", "p3")


def test_the_capital_is_at_least_a_minimum_for_each_punter():
    table = Rigged().lot()
    assert table.range_for("Ann") == (20, 1000)
    refused(table, Bank("Ann", 19), "from 20 to 1000")
    refused(table, Bank("Ann", 1001), "from 20 to 1000")
    refused(table, Bank("Boris", 100), "out of turn")


def test_a_poor_banker_puts_in_the_whole_purse():
    assert Rigged(purse=15).lot().range_for("Ann") == (15, 15)


def test_the_order_is_capital_shuffle_cut_stakes_flips():
    moves = [Bank("Ann", 100), ANY_SHUFFLE, Cut("Vera", 9), Stake("Boris", 10), Flip("2", "9c")]
    table = Rigged().lot()
    for done, move in enumerate(moves[:-1]):
        for later in moves[done + 1 :]:
            refused(table, later, "out of order")
        table.play(move)
    refused(table, moves[-1], "stakes are not all down")
    assert table.play(Stake("Vera", 10), moves[-1]).game.run == ("9c",)


def test_the_player_on_the_bankers_right_cuts_1_to_51_cards():
    table = Rigged().lot("Boris").play(Bank("Boris", 100), ANY_SHUFFLE)
    assert table.range_for("Ann") == (1, 51)
    refused(table, Cut("Vera", 5), "out of turn")
    refused(table, Cut("Ann", 0), "from 1 to 51")
    refused(table, Cut("Ann", 52), "from 1 to 51")


def test_the_cut_moves_cards_from_the_top_to_the_bottom():
    assert cut(["2c", "3c", "4c", "5c"], 1) == ("3c", "4c", "5c", "2c")


def test_a_player_who_is_out_does_not_cut():
    table = Rigged(purse=100).lot().bank(100, [*matching_on("2"), "2d", *MISSES])
    table.run(Vera=90).run(Vera=10).run().play(Bank("Boris", 50))
    assert table.game.purses["Vera"] == 0
    assert table.shuffle().events[-1].player == "Ann"


def test_each_punter_has_the_minimum_set_aside_so_the_bank_can_always_pay():
    table = Rigged().lot().bank(100)
    assert table.range_for("Boris") == table.range_for("Vera") == (10, 90)
    refused(table, Stake("Vera", 91), "from 10 to 90")
    refused(table, Stake("Vera", 9), "from 10 to 90")
    assert table.play(Stake("Vera", 75)).range_for("Boris") == (10, 25)


def test_a_stake_is_within_the_purse():
    table = Rigged(purse=100).lot().bank(100, matching_on("2")).run(Boris=85)
    assert table.range_for("Boris") == (10, 15)


def test_a_punter_with_less_than_the_minimum_stakes_it_all():
    table = Rigged(("Ann", "Boris"), purse=100).lot().bank(100, matching_on("2")).run(Boris=96)
    assert table.range_for("Boris") == (4, 4)


def test_a_punter_for_whom_nothing_is_left_watches():
    table = Rigged(("Ann", "Boris", "Vera", "Gleb"), purse=15).lot("Boris").bank(15)
    assert [table.range_for(p) for p in ("Vera", "Gleb", "Ann")] == [(10, 10), (5, 5), None]
    assert table.stake().game.phase is Phase.FLIP


def test_a_stake_stands_once_made_and_the_banker_makes_none():
    table = Rigged().lot().bank().play(Stake("Vera", 20))
    refused(table, Stake("Vera", 30), "out of turn")
    refused(table, Stake("Ann", 30), "out of turn")


def test_the_banker_calls_from_two_to_ace():
    table = Rigged().lot().bank(top=MISSES).run()
    assert (
        "".join(event.call for event in table.events if isinstance(event, Flip)) == "23456789TJQKA"
    )


def test_a_call_cannot_be_skipped_nor_a_card_turned_twice():
    table = Rigged().lot().bank(top=MISSES).stake().flip()
    refused(table, Flip("4", "9c"), "call should be 3")
    refused(table, Flip("3", MISSES[0]), "not among the cards left")


@pytest.mark.parametrize("call", RANKS)
def test_a_match_ends_the_run_and_the_bank_takes_every_stake(call):
    game = Rigged().lot().bank(400, matching_on(call)).run(Boris=50, Vera=30).game
    assert (game.capital, game.purses) == (480, {"Ann": 600, "Boris": 950, "Vera": 970})
    assert len(game.deck.turned) == RANKS.index(call) + 1


def test_a_banker_who_wins_holds_the_bank_and_starts_again_from_two():
    game = Rigged().lot().bank(top=matching_on("7")).run().game
    assert (game.banker, game.phase, game.call) == ("Ann", Phase.STAKES, "2")


def test_thirteen_misses_pay_each_stake_and_the_rest_returns_to_the_purse():
    game = Rigged().lot().bank(400, MISSES).run(Boris=50, Vera=30).game
    assert (game.capital, game.purses) == (0, {"Ann": 920, "Boris": 1050, "Vera": 1030})


def test_a_lost_bank_passes_left_and_the_new_banker_shuffles():
    table = Rigged().lot("Vera").lose_bank()
    assert table.game.banker == "Ann"
    assert table.play(Bank("Ann", 50)).game.phase is Phase.SHUFFLE


def test_the_banker_may_not_shuffle_between_runs():
    refused(Rigged().lot().bank(top=matching_on("5")).run(), ANY_SHUFFLE, "may not shuffle")


def bank_on_a_deck_that_runs_out(last_run):
    """Three runs that match on the Ace, and then the thirteen cards given."""
    ace_runs = [[*(r + suit for r in RANKS[1:-1]), "2" + suit, "A" + suit] for suit in "cdh"]
    table = Rigged().lot().bank(400, [card for run in (*ace_runs, last_run) for card in run])
    return table.run().run().run()


def test_a_deck_that_runs_out_within_a_run_is_shuffled_and_cut_and_the_count_goes_on():
    table = bank_on_a_deck_that_runs_out(["2s", *MISSES[:-1]]).run().stake(Vera=25)
    for _ in range(12):
        table.flip()
    assert table.game.phase is Phase.SHUFFLE
    game = table.shuffle(["Ah"]).game
    assert (game.phase, game.call, game.stakes["Vera"]) == (Phase.FLIP, "A", 25)
    assert table.flip().game.winner == "bank"


def test_a_deck_that_runs_out_on_a_match_is_shuffled_and_cut_before_the_stakes():
    table = bank_on_a_deck_that_runs_out([*MISSES[:-2], "2s", "As"]).run()
    refused(table, Stake("Vera", 10), "shuffle comes next")
    assert table.shuffle().game.phase is Phase.STAKES


def test_a_deck_that_runs_out_on_the_thirteenth_miss_is_not_shuffled_by_the_loser():
    game = bank_on_a_deck_that_runs_out(MISSES).run().game
    assert (game.banker, game.phase) == ("Boris", Phase.CAPITAL)


def test_a_player_with_no_chips_is_out_and_misses_the_bank():
    table = Rigged(purse=100).lot().bank(100, ["2h", "2d", *MISSES])
    game = table.run(Boris=90).run(Boris=10).run().game
    assert (game.banker, game.punters) == ("Vera", ("Ann",))


def test_a_circuit_is_the_bank_going_once_around_from_the_first_banker():
    table = Rigged(circuits=2).lot("Boris")
    done = [table.lose_bank().game.circuits_done for _ in range(6)]
    assert done == [0, 0, 1, 1, 1, 2]
    assert table.game.phase is Phase.END


def test_a_circuit_ends_even_if_the_first_banker_is_out():
    table = Rigged(purse=100, circuits=1).lot().bank(100, MISSES).run(Boris=90)
    assert table.game.purses["Ann"] == 0
    assert table.lose_bank(50).lose_bank(50).game.phase is Phase.END


def test_zero_circuits_sets_no_limit():
    table = Rigged(circuits=0).lot()
    for _ in range(12):
        table.lose_bank()
    assert (table.game.circuits_done, table.game.phase) == (4, Phase.CAPITAL)


def test_the_game_ends_when_one_player_has_all_the_chips():
    table = Rigged(("Ann", "Boris"), purse=100).lot().bank(100, ["2h"]).run(Boris=100)
    refused(table, ending(table.game), "must be revealed")
    game = table.play(table.sealed, End({"Ann": 200, "Boris": 0})).game
    assert (game.phase, game.capital) == (Phase.OVER, 0)
    refused(table, Bank("Ann", 10), "game is over")


def test_most_chips_wins_and_ties_share_the_place():
    game = Rigged().lot().bank(400, MISSES).run(Boris=50, Vera=50).game
    assert game.standings() == [(1, "Boris", 1050), (1, "Vera", 1050), (3, "Ann", 900)]


@pytest.mark.parametrize(("seats", "fits"), [(1, False), (2, True), (1000, True), (1001, False)])
def test_a_table_has_2_to_1000_seats(seats, fits):
    players = [f"p{n}" for n in range(seats)]
    if fits:
        assert len(Rigged(players).game.purses) == seats
    else:
        with pytest.raises(IllegalMove, match="from 2 to 1000 seats"):
            Rigged(players)


def test_the_commitment_is_the_sha256_of_the_salt_a_space_and_the_deck():
    # printf '%s' 'ab 2c 3d' | sha256sum
    assert (
        commit("ab", ["2c", "3d"])
        == "f197a8c7fe3c6dd2717390ec65c535d6079cbc3adcff4ae20b5746d5a3b07b39"
    )


def test_a_deck_is_revealed_only_once_it_is_retired_and_before_the_next_shuffle():
    table = Rigged().lot().bank(400, ["2h", *MISSES]).run()
    refused(table, table.sealed, "after it has been retired")
    table.run().play(Bank("Boris", 100))
    refused(table, ANY_SHUFFLE, "must be revealed")
    refused(table.play(table.sealed), table.sealed, "revealed once")


def test_a_deck_may_be_revealed_between_its_last_card_and_the_payout():
    table = Rigged().lot().bank(400, MISSES).stake()
    for _ in MISSES:
        table.flip()
    assert table.play(table.sealed).play(settlement(table.game)).game.banker == "Boris"


def test_the_reveal_must_be_the_deck_that_was_committed_to_and_dealt():
    table = Rigged().lot().lose_bank()
    refused(table, Reveal("6b" * 16, table.sealed.deck), "do not match the commitment")
    refused(table, Reveal(SALT, ("2c",) * 52), "each of the 52")

    table = Rigged().lot().bank(400, MISSES)
    table.deck[3] = "Kd"
    refused(table.run(), table.sealed, "card 4 after the cut is 6s .* but Kd fell")
