"""Tries: how many runs of a bank could put a player first.

A bank goes on only while it wins, so it has one future: a match, a match and so on, until it pays.
A punter who is behind stakes just enough to be first after a win, and after a loss does so again.
Each run in which that is possible is a try.
"""

from bisect import bisect_left
from typing import NamedTuple

from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.cards import RANKS
from thirteen_tui.engine.events import Bank, Stake
from thirteen_tui.engine.game import Deck, Game, Phase
from thirteen_tui.engine.odds import no_match
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.rules import apply, settlement

RUNS_COUNTED = 10
"""The runs of a bank that are looked at. Only one bank in eighty goes on longer."""
_MOST_SEATS = 8

_MATCH = ("2c",)
_MISSES = _MATCH * len(RANKS)
"""Stand-ins for a run of each kind. The rules tell who has won from the last card alone."""


class Tries(NamedTuple):
    """The tries in one bank: a punter's own or, for its banker, those of the rivals."""

    runs: tuple[int, ...]
    """The runs that are tries, counting from 0."""
    takers: frozenset[str]
    """The players who have a try in this bank."""
    chance: float
    """The player's chance of being first when the bank has paid, if all stake as foreseen."""
    exact: bool
    """Whether the count of tries is certain.

    It is not if some stake is drawn from a range, of which the middle was taken.
    """

    @property
    def number(self) -> int:
        return len(self.runs)

    @property
    def wait(self) -> int:
        """How many runs the bank must win before the first try comes."""
        return min(self.runs, default=0)

    @property
    def come_first(self) -> bool:
        """Whether the tries are the bank's first runs, with no other run between them."""
        return self.runs == tuple(range(self.number))


def count_tries(game: Game, me: str) -> Tries | None:
    """The tries in a bank that is open, or None if they cannot be counted.

    They can be if every punter, or all but one, plays by habit, and they end within `RUNS_COUNTED`.
    """
    free = sum(habit_of(game, punter) is None for punter in game.punters)
    if free > 1 or len(game.purses) > _MOST_SEATS:
        return None
    runs, takers, chance, exact, is_try = [], set(), 0.0, True, False
    pays = float(no_match())
    for run in range(RUNS_COUNTED):
        if game.phase not in (Phase.STAKES, Phase.FLIP):
            break
        exact &= stakes_are_known(game)
        game = _staked(game)
        leaders = after_run(game, paid=True).leaders()
        chance += (leaders == [me]) * pays * (1 - pays) ** run
        if is_try := (leaders == [me]) != (game.banker == me):
            runs.append(run)
            takers.update(leaders)
        game = after_run(game, paid=False)
    if is_try and not game.decided:
        return None
    return Tries(tuple(runs), frozenset(takers - {game.banker}), chance, exact)


def stakes_are_known(game: Game) -> bool:
    """Whether no bot that has yet to stake will draw its stake from a range."""
    asked = ((habit_of(game, each), question_for(game, each)) for each in game.unstaked)
    spans = (habit.span(game, question) for habit, question in asked if habit and question)
    return all(low == high for low, high in spans)


def answered(game: Game, question: Question, amount: int) -> Game:
    """The game once this stake or capital is down. No cards are dealt."""
    if question.phase is Phase.STAKES:
        return apply(game, Stake(question.player, amount))
    return _with_a_deck(apply(game, Bank(question.player, amount)))


def after_run(game: Game, *, paid: bool) -> Game:
    """The game after the remaining stakes, and a run that the bank pays or else wins."""
    game = _staked(game)._replace(run=_MISSES if paid else _MATCH)
    return _with_a_deck(apply(game, settlement(game)))


def _staked(game: Game) -> Game:
    """The game with every stake down: the people's in turn, and then the bots'."""
    for punter in sorted(game.unstaked, key=game.bots.__contains__):
        game = apply(game, Stake(punter, _stake_of(game, punter)))
    return game


def _stake_of(game: Game, punter: str) -> int:
    """A habit's middling stake. Anyone else's is just enough to be first, or else the least."""
    question, habit = question_for(game, punter), habit_of(game, punter)
    assert question
    if habit:
        return habit.answer(game, question, lambda: 0.5)

    def is_enough(stake: int) -> bool:
        return after_run(answered(game, question, stake), paid=True).leaders() == [punter]

    if not is_enough(question.most):
        return question.least
    stakes = range(question.least, question.most + 1)
    return stakes[bisect_left(stakes, True, key=is_enough)]


def _with_a_deck(game: Game) -> Game:
    return game._replace(deck=Deck(cut=1, retired=False))
