"""A hint's reason is a sum that gives its amount, made of figures that are on the table."""

import re
from random import Random

import pytest

from tests.support.endgames import last_bank
from tests.support.games import Rigged, next_move, table_of
from thirteen_tui.analysis.evaluator import Advice, advise
from thirteen_tui.analysis.prospects import WEIGHED, likely_stakes
from thirteen_tui.analysis.reasons import hint_line, reason
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.questions import question_for
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host

EN = translator("en")


def why(game, question, best, _=EN):
    return reason(game, question, Advice(best, 0.5, best, 0.5, 0.02), _)


def positions(games):
    """Ann's decisions against random casts and Bea, where both choose at random."""
    chance, habits = Random(16), [key for key, each in CHARACTERS.items() if each.habit]
    for seed in range(games):
        people, cast = (
            ["Ann", "Bea"][: chance.randint(1, 2)],
            chance.sample(habits, chance.randint(1, 3)),
        )
        host = Host(table_of(people, len(cast), cast=cast), Dealer(str(seed)))
        while not host.game.ended:
            questions = [question_for(host.game, person) for person in people]
            if question := next((q for q in questions if q and q.phase in WEIGHED), None):
                amount = question.clamp(int(question.most * chance.random() ** 2))
                yield host.game, question, amount
                host.answer(question, amount)
            else:
                next_move(host)


def worked_out(said):
    """The value of the sum in a reason, and the amount that it claims to give."""
    terms, claimed = re.sub(r"(?<=\d)[,\s](?=\d{3})", "", said).split(": ")[1].split(" = ")
    terms, halved, _two = terms.partition(" / ")
    signed = re.findall(r"(^|\+|minus|минус)\D*(\d+)", terms)
    total = sum(int(n) if sign in ("", "+") else -int(n) for sign, n in signed)
    return total / (2 if halved else 1), int(claimed.rstrip("."))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_any_amount_between_the_least_and_the_most_is_explained_by_a_sum(language):
    sums = 0
    for game, question, amount in positions(40):
        said = why(game, question, amount, translator(language))
        if "=" in said or question.least < amount < question.most:
            assert worked_out(said) == (amount, amount), said
            sums += 1
    assert sums > 200


def test_the_figures_in_a_sum_are_those_of_the_rival_whom_it_names():
    named = 0
    for game, question, amount in positions(40):
        said = why(game, question, amount).replace(",", "")
        if not (rival := next((name for name in game.purses if name in said), None)):
            continue
        behind, ahead, theirs = (
            sum(map(int, re.findall(term, said)))
            for term in (r"(\d+) behind", r"lead of (\d+)", r"stake of (?:up to )?(\d+)")
        )
        low, high = likely_stakes(game, question, amount).get(rival, (0, 0))
        assert behind - ahead == game.chips(rival) - game.chips(question.player), said
        assert low <= theirs <= high, said
        named += 1
    assert named > 100


def test_a_rivals_stake_is_named_when_it_is_the_cause():
    game = Rigged(bots={"Ann": "cautious", "Vera": "steady"}).lot().bank().game
    said = why(game, question_for(game, "Boris"), 41)
    assert said == "To pass Vera: their stake of 40 + 1 to spare = 41."


@pytest.mark.parametrize(
    ("position", "said"),
    [
        (last_bank(800, 500), "A win from Bea counts twice: (400 behind + 2 to spare) / 2 = 201."),
        (last_bank(1300, 500), "You lead by 600, so risk the least."),
        (last_bank(800, 100), "First place is out of reach, whatever you do."),
        (last_bank(800, 0), "You lead by 400, so risk the least."),
        (last_bank(800, 10), "No other amount is allowed."),
    ],
)
def test_the_reason_for_the_advised_amount(position, said):
    assert reason(*position, advise(*position, 10), EN) == said


def test_a_hint_sets_the_best_amount_beside_the_one_on_offer():
    position = last_bank(800, 500)
    said = hint_line(*position, advise(*position, 10), EN)
    assert said.startswith("Best: 201, for 59%. 10 gives 38%. A win from Bea")
