"""Last banks for two people, and their exact solution. It shares no code with the evaluator."""

from functools import cache
from random import Random

import numpy as np

from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.odds import no_match
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table

SURVIVES = float(no_match())


def last_bank(chips, capital, purse=1000, minimum=10):
    """Ann has so many chips, and Bea holds the last bank, or with no capital is about to."""
    game = open_table(Table(("Ann", "Bea"), purse, minimum, 1))._replace(
        purses={"Ann": chips, "Bea": 2 * purse - chips - capital},
        first_banker="Ann",
        banker="Bea",
        capital=capital,
        deck=Deck(cut=1, retired=False) if capital else Deck(),
    )
    game = ready_for_stakes(game)
    return game, question_for(game, "Ann" if capital else "Bea")


def last_banks(count):
    chance = Random(13)
    for number in range(count):
        purse, minimum = chance.choice(((1000, 10), (100, 5), (21, 1), (41, 2)))
        chips = chance.randint(purse // 3, purse * 5 // 4)
        banking = number % 5 == 0 and purse < 1000
        capital = 0 if banking else chance.randint(minimum, 2 * purse - chips)
        yield last_bank(chips, capital, purse, minimum)


def solve(game, question):
    """A function from an amount, or None for the best, to the chance of the player who is asked."""
    chips, purse, minimum = game.purses["Ann"], game.table.purse, game.table.minimum

    def stakes(capital):
        return _after_each_stake(chips, chips + capital, purse, minimum)

    if question.phase is Phase.STAKES:
        chances = stakes(game.capital)
    else:
        chances = [1 - max(stakes(each)) for each in range(question.least, question.most + 1)]
    return lambda amount: max(chances) if amount is None else chances[amount - question.least]


@cache
def _after_each_stake(chips, in_play, purse, minimum):
    """Every legal stake, from every lesser number of chips. Chips and capital keep their sum."""
    best = np.zeros(chips + 1)
    for own in range(1, chips + 1):
        most = min(own, in_play - own)
        amounts = np.arange(min(minimum, most), most + 1)
        won = (np.sign(own + amounts - purse) + 1) / 2
        chances = SURVIVES * won + (1 - SURVIVES) * best[own - amounts]
        best[own] = chances.max()
    return chances.tolist()
