from random import Random

import pytest

from tests.support.endgames import last_bank
from tests.support.games import Rigged, next_move, table_of
from thirteen_tui.analysis.prospects import (
    WEIGHED,
    banks_left,
    likely_stakes,
    prospect,
    prospect_line,
)
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.events import Away, Bank, Settle
from thirteen_tui.engine.questions import question_for
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host

_ = translator("en")
HABITS = [key for key, character in CHARACTERS.items() if character.habit]


@pytest.mark.parametrize(
    ("stake", "line"),
    [
        (201, "If you win, you lead by 2. If you lose, you trail Bea by 802."),
        (200, "If you win, you tie with Bea. If you lose, you trail Bea by 800."),
        (199, "If you win, you trail Bea by 2. If you lose, you trail Bea by 798."),
        (501, ""),
    ],
)
def test_where_a_stake_would_put_you(stake, line):
    assert prospect_line(*last_bank(800, 500), stake, _) == line


def test_a_rivals_range_gives_a_range_of_outcomes():
    game = Rigged(bots={"Ann": "steady", "Vera": "cautious"}).lot().bank().game
    staking = game, question_for(game, "Boris")
    assert likely_stakes(*staking, 15) == {"Boris": (15, 15), "Vera": (10, 20)}
    wins = [prospect_line(*staking, stake, _).split(".")[0] for stake in (15, 20, 21)]
    assert wins == [
        "If you win, you may trail by up to 5",
        "If you win, you lead or tie",
        "If you win, you lead by 1 or more",
    ]


@pytest.mark.parametrize("bots", [{}, {"Boris": "master", "Vera": "steady"}])
def test_a_banker_is_shown_the_worst_that_people_and_masters_can_do(bots):
    game = Rigged(bots=bots).lot().game
    assert prospect(game, question_for(game, "Ann"), 900).lose.lead.low == 100 - 1890


def test_every_run_ends_within_the_prospect_that_was_shown():
    chance, runs = Random(16), 0
    for seed in range(20):
        host = Host(table_of(cast=chance.sample(HABITS, 3), purse=300), Dealer(str(seed)))
        shown = None
        while not host.game.ended:
            game = host.game
            if game.phase in WEIGHED and (question := question_for(game, "Ann")):
                amount = chance.randint(question.least, question.most)
                shown = prospect(game, question, amount)
                host.answer(question, amount)
            elif isinstance(next_move(host).event, Settle) and shown:
                chips = host.game.holdings()
                lead = chips.pop("Ann") - max(chips.values())
                outcome = shown.win if host.game.result.gain("Ann") > 0 else shown.lose
                assert outcome.lead.low <= lead <= outcome.lead.high
                shown, runs = None, runs + 1
    assert runs > 80


def test_the_banks_left_are_those_that_are_then_opened():
    host, counted = Host(table_of(circuits=2, purse=10**6, cast=["cautious"]), Dealer("4")), []
    assert banks_left(host.game) == 8
    while step := next_move(host):
        if isinstance(step.event, Bank):
            counted.append(banks_left(step.after))
    assert [*counted, banks_left(host.game)] == [8, 7, 6, 5, 4, 3, 2, 1, 0]


def test_whoever_sits_out_holds_no_bank():
    assert banks_left(Rigged().lot().play(Away("Vera")).game) == 6
    assert banks_left(Rigged(circuits=0).lot().game) is None
