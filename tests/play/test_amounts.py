import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import MISSES, Rigged
from thirteen_tui.engine.game import MOST_CHIPS
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import LANGUAGES, translator
from thirteen_tui.play.amounts import offer_for, parse_amount
from thirteen_tui.play.ledger import Ledger


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        (1000, ["1000", " 1000 ", "1,000", "1 000", "1\u00a0000", "1\u202f000", "1'000", "1_000"]),
        (1000, ["1k", "1K", "1 k", "1к", "1К", "0.001m", "１０００", "01000"]),
        (1500, ["1.5k", "1,5k", "1,5к", "1.50k"]),
        (500, [".5k", "0.5k", "0,500k"]),
        (1_000_000, ["1m", "1M", "1м", "1000k", "1 000k", "1,000,000"]),
        (1_234_500, ["1.2345m", "1234.5k"]),
        (0, ["0", "0k"]),
    ],
)
def test_amounts_as_people_write_them(amount, spellings):
    assert [parse_amount(text) for text in spellings] == [amount] * len(spellings)


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("ambiguous", ["1,5", "1.5", "1.000", "1,00", "10,0000", "0,100", "1 00", "10 20", "1,"]),
        ("ambiguous", ["1,000k", "1.500k", "1,500m", "1,000 000", "1,000.5"]),
        ("not a whole number", ["k", "m", "1km", "1e3", "m1", "1x", "½", "1²", "1.2345k", "0x10"]),
        ("negative", ["-5", "−5k"]),
        ("too long", ["9" * 19, "9" * 5000]),
        ("is needed", ["", "  "]),
    ],
)
def test_what_is_no_amount_is_refused_with_the_true_cause(cause, texts):
    for text in texts:
        with pytest.raises(Refusal, match=cause):
            parse_amount(text)


@given(st.integers(0, 1000 * MOST_CHIPS), st.sampled_from(list(LANGUAGES)))
def test_any_amount_can_be_typed_as_the_screen_writes_it(amount, language):
    assert parse_amount(translator(language).number(amount)) == amount


@given(st.text("019,. _'kmк-٣²", max_size=8))
def test_any_text_gives_an_amount_or_a_refusal(text):
    try:
        outcome = parse_amount(text) >= 0
    except Refusal as refusal:
        outcome = str(refusal).isprintable()
    assert outcome


def offer(table, player):
    opening = open_table(table.events[0])
    ledger = Ledger(opening)
    for step in steps(opening, table.events[1:]):
        ledger.note(step)
    return offer_for(question_for(table.game, player), table.game, ledger)


@pytest.mark.parametrize(
    ("purse", "capital"), [(1000, 400), (1010, 400), (1170, 450), (3450, 1500), (30, 20), (7, 7)]
)
def test_the_capital_on_offer_is_round(purse, capital):
    assert offer(Rigged(purse=purse).lot(), "Ann") == capital


@pytest.mark.parametrize(("last", "capital"), [(333, 333), (1000, 300)])
def test_the_last_capital_is_offered_again_if_the_purse_allows(last, capital):
    table = Rigged(("Ann", "Boris")).lot().bank(last, MISSES).run(Boris=300).lose_bank()
    assert offer(table, "Ann") == capital


def test_the_last_stake_is_offered_again_only_against_the_same_bank():
    table = Rigged(("Ann", "Boris", "Vera")).lot()
    table.bank(500, ["2c", *MISSES]).run(Vera=311)
    assert offer(table, "Vera") == 311
    assert offer(table.run(Vera=311).bank(500, MISSES), "Vera") == 10
