import pytest

from tests.support.games import MISSES, Rigged
from thirteen_tui.engine.events import Away, Back, Join, Leave, Refill, Stake
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.names import numbered, typed_name
from thirteen_tui.engine.rules import ending
from thirteen_tui.engine.steps import take_step
from thirteen_tui.engine.transfers import transfers
from thirteen_tui.errors import Refusal


def test_a_newcomer_takes_the_last_seat_and_a_share_of_the_capital():
    table = Rigged().lot().bank(100).play(Join("Gleb", 1000))
    assert table.game.punters == ("Boris", "Vera", "Gleb")
    assert table.range_for("Gleb") == (10, 80)


@pytest.mark.parametrize("event", [Join("Gleb", 1000), Leave("Vera", 1000), Away("Vera")])
def test_nobody_comes_or_goes_once_a_stake_is_down(event):
    with pytest.raises(IllegalMove, match="between runs"):
        Rigged().lot().bank().play(Stake("Boris", 10), event)


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (Join("Gleb", 5000), "purse should be 1000"),
        (Join("VERA", 1000), "differ by more than case"),
        (Leave("Vera", 999), "purse should be 1000"),
        (Leave("Gleb", 1000), "not at the table"),
        (Leave("Ann", 600), "must hold the bank until it loses"),
        (Away("Ann"), "must hold the bank until it loses"),
        (Refill("Vera", 1000), "no chips"),
        (Back("Vera"), "already"),
    ],
)
def test_seats_and_chips_are_accounted_for(event, why):
    with pytest.raises(IllegalMove, match=why):
        Rigged(circuits=0).lot().bank().play(event)


def test_whoever_sits_out_misses_the_stakes_and_the_bank():
    table = Rigged().lot().play(Away("Boris")).lose_bank()
    assert table.game.purses["Boris"] == 1000
    assert table.game.banker == "Vera"
    assert table.play(Back("Boris")).game.punters == ("Ann", "Boris")


def test_a_bank_that_is_not_yet_open_passes_on_when_its_banker_leaves():
    table = Rigged(circuits=1).lot().play(Leave("Ann", 1000))
    assert (table.game.banker, table.game.circuits_done) == ("Boris", 0)
    assert table.lose_bank().lose_bank().game.phase is Phase.END


def test_a_banker_with_nobody_to_play_waits():
    table = Rigged().lot().bank().play(Away("Boris"), Away("Vera"))
    assert table.game.phase is Phase.COMPANY
    assert table.play(Back("Vera")).game.phase is Phase.STAKES


def test_a_fresh_purse_revives_an_endless_table_and_is_not_winnings():
    table = Rigged(("Ann", "Boris"), purse=100, circuits=0).lot().bank(100, MISSES).run(Boris=100)
    game = table.play(Refill("Ann", 100)).game
    assert (game.phase, game.net("Ann"), game.net("Boris")) == (Phase.CAPITAL, -100, 100)


def test_nobody_joins_a_game_of_so_many_circuits_that_is_decided():
    table = Rigged(("Ann", "Boris"), purse=100).lot().bank(100, ["2h"]).run(Boris=100)
    with pytest.raises(IllegalMove, match="between runs"):
        table.play(Join("Vera", 100))


def test_after_the_last_run_a_player_may_still_leave_and_so_is_not_in_the_standings():
    table = Rigged(circuits=1).lot().lose_bank().lose_bank().lose_bank()
    assert table.game.phase is Phase.END
    game = table.play(Leave("Vera", 1000), table.sealed).game
    assert (game.phase, ending(game).purses) == (Phase.END, {"Ann": 1000, "Boris": 1000})


def test_a_banker_who_has_won_every_chip_leaves_with_the_bank():
    table = Rigged(("Ann", "Boris"), purse=100).lot().bank(100, ["2h"]).run(Boris=100)
    step = take_step(table.game, Leave("Ann", 200))
    assert [(move.reason, move.amount) for move in transfers(step)] == [
        ("bank closed", 200),
        ("leave", 200),
    ]
    assert (step.after.holdings(), step.after.phase) == ({"Boris": 0}, Phase.END)


def test_emptying_the_table_wins_the_banker_no_new_shuffle():
    table = Rigged(("Ann", "Boris"), circuits=0).lot().bank().play(Leave("Boris", 1000))
    with pytest.raises(IllegalMove, match="between runs"):
        table.play(table.sealed, Join("Boris", 1000))


def test_there_is_no_fresh_purse_in_a_game_of_so_many_circuits():
    table = Rigged(purse=100).lot().bank(100, MISSES).run(Boris=90)
    with pytest.raises(IllegalMove, match="endless"):
        table.play(Refill("Ann", 100))


@pytest.mark.parametrize("name", ["Анна", "李雷", "[b]x", "O'Neil", "می\u200cخواهم", "=1+1"])
def test_a_name_is_plain_text_in_any_script(name):
    assert typed_name(f" {name} ") == name


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "a\x1b[2J", "a\nb", "\u202eab", "x" * 21])
def test_blank_long_and_controlling_names_are_refused(name):
    with pytest.raises(Refusal):
        typed_name(name)


@pytest.mark.parametrize("twin", ["ЁЖ", "е\u0308ж"])
def test_names_that_look_alike_are_one_name(twin):
    with pytest.raises(IllegalMove, match="two players"):
        Rigged(("ёж", twin))


def test_a_numbered_name_keeps_within_the_limit():
    assert numbered("x" * 20, 12) == "x" * 17 + " 12"
