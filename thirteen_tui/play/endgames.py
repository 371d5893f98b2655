"""Positions at the last bank, made up so that the choice matters."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, best_amount
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Event, Reveal, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step
from thirteen_tui.i18n import Translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host, lay_table

NEAR_ENOUGH = 0.03
"""An answer that loses no more chance than this solves the endgame."""

_CAST = ("steady", "chaser", "tactician")
"""They leave nothing to chance, so the best answer can be worked out at the table."""
_MATTERS = 0.07
_AS_BANKER = 0.2


class Endgame(NamedTuple):
    """One question, and what the dealer needs to deal the rest of the game."""

    game: Game
    question: Question
    seed: str
    sealed: Reveal | None

    def play_out(self, amount: int) -> list[Event]:
        """The rest of the game after this answer, with the best answers from then on."""
        host = Host(self.game.table, Dealer(self.seed, self.sealed), start=self.game)
        steps = [host.answer(self.question, amount), *_play_well(host, self.question.player)]
        return [event for step in steps for event in step.events]


def solves(advice: Advice) -> bool:
    return advice.loss <= max(advice.noise, NEAR_ENOUGH)


async def new_endgame(player: str, seed: str, _: Translator) -> Endgame:
    """The same seed gives the same endgame."""
    chance = Random(seed)
    while True:
        endgame = _deal(player, chance, _)
        if await think(_matters, endgame):
            return endgame


def _deal(player: str, chance: Random, _: Translator) -> Endgame:
    cast = chance.sample(_CAST, chance.choice((1, 2, 2, 3, 3, 3)))
    table = lay_table([player], len(cast), _, Table.purse, Table.minimum, 1, cast=cast)
    players = table.players
    purses = dict.fromkeys(players, table.purse)
    for payer in players:
        moved = table.minimum * chance.randrange(35)
        purses[payer] -= moved
        purses[chance.choice(players)] += moved
    banker = player if chance.random() < _AS_BANKER else chance.choice(players[1:])
    game = open_table(table)
    game = game._replace(purses=purses, banker=banker, first_banker=game.left_of(banker)[0])
    seed = str(chance.random())
    dealer = Dealer(seed)
    host = Host(table, dealer, start=ready_for_stakes(game))
    while not (question := question_for(host.game, player)) or question.phase not in WEIGHED:
        if question:
            host.answer(question, question.default)
        else:
            host.advance()
    return Endgame(host.game, question, seed, dealer.sealed if host.game.capital else None)


def _matters(endgame: Endgame) -> bool:
    """The game is still open, and a punter cannot get by with the least or the most."""
    game, question = endgame.game, endgame.question
    least, most = (advise(game, question, amount) for amount in (question.least, question.most))
    assert least
    assert most
    if not 0.25 < least.best_chance < 0.95:
        return False
    if question.player == game.banker:
        return max(least.loss, most.loss) > 2 * _MATTERS
    return least.loss > _MATTERS and not solves(most)


def _play_well(host: Host, player: str) -> Iterator[Step]:
    while not host.game.ended:
        if step := host.advance():
            yield step
        elif question := question_for(host.game, player):
            weighed = question.phase in WEIGHED
            amount = best_amount(host.game, question) if weighed else question.default
            yield host.answer(question, amount)
