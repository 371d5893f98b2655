"""Positions near the end of a game of one circuit, and how the evaluator fares in them."""

from random import Random
from typing import NamedTuple

from tests.support.exact import SURVIVES, Solver
from thirteen_tui.analysis.evaluator import advise, best_amount, chances
from thirteen_tui.analysis.tries import after_run, answered
from thirteen_tui.bots.characters import CHARACTERS, habit_of
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Bank, Table
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import translator

HABITS = [key for key, character in CHARACTERS.items() if character.habit]


def set_out(diagram):
    """The game in a diagram, and Ann's question in it."""
    game = diagram.game("Ann", translator("en"))
    if game.capital:
        game = game._replace(deck=Deck(cut=1, retired=False))
    return game, question_for(game, "Ann")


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


class Check(NamedTuple):
    """The evaluator beside the exact solution, in one position."""

    error: float
    """The chance that it gives, less the exact one."""
    loss: float
    """The exact chance that its advice gives away."""


def opening(solver, chips, banks):
    """Ann's first question in the bank that opens with these chips, at the solver's table."""
    names = ("Ann", "Bea", "Cy")[: solver.seats]
    bots = dict(zip(names[1:], solver.cast, strict=True))
    table = Table(names, solver.purse, solver.minimum, 1, bots, least_bank=solver.least_bank)
    banker, first = names[solver.banker(banks)], names[solver.banker(solver.seats)]
    purses = dict(zip(names, chips, strict=True))
    game = open_table(table)._replace(purses=purses, banker=banker, first_banker=first)
    game = ready_for_stakes(game)
    if habit := habit_of(game, banker):
        game = apply(game, Bank(banker, habit.span(game, question_for(game, banker))[0]))
        game = game._replace(deck=Deck(cut=1, retired=False))
    return game, question_for(game, "Ann")


def check(solver: Solver, chips, banks):
    game, question = opening(solver, chips, banks)
    advice = advise(game, question, question.least)
    if game.capital:
        exact = solver.after_each_stake(chips, banks, game.capital, advice.best)
    else:
        capitals = range(question.least, question.most + 1)
        if not solver.every_stake:  # A large purse has too many capitals to solve.
            capitals = {question.least, question.most, advice.best}
        exact = {capital: solver.chance(chips, banks, capital) for capital in capitals}
    best = max(exact.values())
    return Check(advice.best_chance - best, best - exact[advice.best])


def share_won(game, odds=1.0, rarest=0.02):
    """Ann's share of the games that go on from here, if she gives the best amounts.

    Every run is played both ways, through the rules and with the bots' real answers, so no habit
    may be random. Where the cards are rarer than `rarest`, the evaluator's figure ends the line.
    """
    if odds < rarest or game.decided or not game.chips("Ann"):
        return chances(game)["Ann"]
    while game.phase in (Phase.CAPITAL, Phase.STAKES):
        player = min(asked(game), key=game.bots.__contains__)
        question, habit = question_for(game, player), habit_of(game, player)
        amount = habit.span(game, question)[0] if habit else best_amount(game, question)
        game = answered(game, question, amount)
    return sum(
        chance * share_won(after_run(game, paid=paid), odds * chance, rarest)
        for paid, chance in ((True, SURVIVES), (False, 1 - SURVIVES))
    )


def uneven(solver, seed):
    """Chips as a few runs may leave them. They have moved in whole minimums, as bots stake."""
    chance, chips = Random(seed), [solver.purse] * solver.seats
    most = solver.purse // solver.minimum // chance.choice((4, 12))
    for payer in range(solver.seats):
        moved = chance.randint(0, most) * solver.minimum
        chips[payer] -= moved
        chips[(payer + chance.randrange(1, solver.seats)) % solver.seats] += moved
    return chips
