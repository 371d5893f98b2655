import pytest

from tests.support.endgames import last_bank
from tests.support.games import Rigged, next_move, table_of
from thirteen_tui.analysis.evaluator import Advice, advise
from thirteen_tui.analysis.prospects import WEIGHED, banks_left, prospect_line
from thirteen_tui.analysis.reasons import reason
from thirteen_tui.engine.events import Away, Bank
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host

_ = translator("en")


def test_where_a_stake_would_put_you():
    game, question = last_bank(800, 500)
    assert prospect_line(game, question, 201, _) == "Win: 1,001, first. Lose: 599, second"
    assert prospect_line(game, question, 199, _) == "Win: 999, second. Lose: 601, second"
    assert prospect_line(game, question, 200, _) == "Win: 1,000, joint first. Lose: 600, second"
    assert prospect_line(game, question, 501, _) == ""


def test_the_bots_stakes_are_foreseen():
    table = Rigged(bots={"Boris": "cautious", "Vera": "steady"}).lot()
    banking = table.game, question_for(table.game, "Ann")
    assert prospect_line(*banking, 400, _) == "Win: 1,050, first. Lose: 950, third"
    assert prospect_line(*banking, 20, _) == "Win: 1,020, first. Lose: 980, third"
    staking = table.bank().game, question_for(table.game, "Boris")
    assert prospect_line(*staking, 39, _) == "Win: 1,039, second. Lose: 961, second"


@pytest.mark.parametrize("bots", [{}, {"Boris": "master", "Vera": "steady"}])
def test_a_banker_is_shown_the_worst_that_people_and_masters_can_do(bots):
    game = Rigged(bots=bots).lot().game
    line = prospect_line(game, question_for(game, "Ann"), 900, _)
    assert line.endswith("first. Lose: down to 100, third")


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


@pytest.mark.parametrize(
    ("position", "why"),
    [
        (last_bank(800, 500), "400 behind the banker: a win counts twice."),
        (last_bank(990, 500), "20 behind the banker: a win counts twice."),
        (last_bank(1300, 500), "You lead by 600: make the others take risks."),
        (last_bank(800, 100), "First place is out of reach, whatever you do."),
        (last_bank(800, 0), "You lead by 400: a small bank guards that."),
        (last_bank(800, 10), "No other amount is allowed."),
    ],
)
def test_the_reason_comes_from_the_position(position, why):
    assert reason(*position, advise(*position, 10), _) == why


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_reason_fits_a_line_at_the_largest_purse(language):
    reasons = set()
    for seed in "123":
        host = Host(table_of(purse=10**9, minimum=10**7, circuits=2), Dealer(seed))
        while next_move(host):
            if (game := host.game).phase in WEIGHED:
                question = question_for(game, asked(game)[0])
                for best in (question.least, question.clamp(question.most // 3), question.most):
                    advice = Advice(best, 0.5, best, 0.5, 0.01)
                    reasons.add(reason(game, question, advice, translator(language)))
    assert len(reasons) > 20
    assert max(map(len, reasons)) <= 58
