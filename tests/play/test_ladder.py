"""What the rungs teach is true. `make bench-skill` measures whether each needs its lesson."""

import re

import pytest

from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.tries import after_run, answered, count_tries
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import translator
from thirteen_tui.play.ladder import RUNGS


def worked(rung, chips, banker, banks):
    """Ann's question as a bank opens on that rung, counted from 1. A master opens the least."""
    table = RUNGS[rung - 1].table("Ann", translator("en"))
    seats = len(table.players)
    game = open_table(table)._replace(
        purses=dict(zip(table.players, chips, strict=True)),
        banker=table.players[banker],
        first_banker=table.players[(banker + banks) % seats],
        circuits_done=table.circuits - 1 - (banks - 1) // seats,
    )
    game = ready_for_stakes(game)
    if banker:
        question, habit = question_for(game, game.banker), habit_of(game, game.banker)
        game = answered(game, question, habit.span(game, question)[0] if habit else question.least)
    return game, question_for(game, "Ann")


@pytest.mark.parametrize(
    ("rung", "chips", "banker", "banks", "right", "wrong"),
    [
        (2, (900, 1100, 1000), 1, 1, 141, 10),
        (3, (940, 1000, 1060), 1, 2, 161, 10),
        (4, (1100, 1000, 900), 0, 1, 20, 1100),
        (5, (800, 1200, 1000, 1000), 1, 7, 10, 566),
        (6, (1000, 1000), 1, 2, 251, 10),
        (7, (1000, 1000, 1000), 2, 1, 351, 100),
        (8, (1000, 1000, 1000, 1000), 3, 1, 301, 571),
        (8, (1000, 1000, 1000, 1000), 3, 2, 571, 301),
    ],
)
def test_a_worked_position_holds(rung, chips, banker, banks, right, wrong):
    example = RUNGS[rung - 1].example
    good, bad = (advise(*worked(rung, chips, banker, banks), amount) for amount in (right, wrong))
    assert f" {right}" in example
    assert (good.is_mistake, bad.is_mistake) == (False, True)
    for quoted in map(int, re.findall(r"(\d+)%", example)):
        assert min(abs(100 * advice.chance - quoted) for advice in (good, bad)) < 2


def test_the_tries_that_are_quoted():
    game, question = worked(2, (900, 1100, 1000), 1, 1)
    for stake in 141, 242, 504:
        assert after_run(answered(game, question, stake), paid=True).leaders() == ["Ann"]
        assert after_run(answered(game, question, stake - 1), paid=True).leaders() != ["Ann"]
        game = after_run(answered(game, question, stake), paid=False)
        question = question_for(game, "Ann")
    for lead, tries in (20, 6), (502, 1):
        game, question = worked(6, (1000 + lead // 2, 1000 - lead // 2), 0, 1)
        assert count_tries(answered(game, question, 500), "Ann").number == tries
