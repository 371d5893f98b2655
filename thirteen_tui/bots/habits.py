"""Playing by habit.

A habit is plain arithmetic on a `PunterView`. So the same function gives one bot's stake at the
table, and a whole array of stakes in the evaluator's play-outs. `max`, `min` and `if` fail on an
array, so for a gap, a loss or a pick use `larger` and `smaller`, and multiply by a comparison.
"""

from collections.abc import Callable
from itertools import repeat
from math import nextafter
from typing import Any, NamedTuple, Protocol, TypeAlias

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question

Amount: TypeAlias = Any
"""A number, or a NumPy array of them."""

END_ROLLS = (0, nextafter(1, 0))
"""The lowest and the highest roll. Either may give a habit's highest stake."""


class PunterView(Protocol):
    """What a habit may look at."""

    minimum: int
    starting_purse: int
    last_circuit: bool
    lost: Amount
    """The stake that the bank took in the last run, or 0."""

    @property
    def gap(self) -> Amount:
        """How many more chips the leader has."""

    def pick(self, low: Amount, high: Amount) -> Amount:
        """A whole number at random, from `low` to `high` inclusive."""


class Habit(NamedTuple):
    """A fixed way of playing, which the evaluator can therefore foresee."""

    stake: Callable[[PunterView], Amount]
    capital_share: float
    """How much of the purse goes into the bank."""
    guards_lead: bool = False
    """Whether it opens the least bank instead, when nobody has more chips."""

    @property
    def is_random(self) -> bool:
        """Whether its stake depends on a roll."""
        view = _PickDetector()
        self.stake(view)
        return view.has_picked

    def answer(self, game: Game, question: Question, roll: Callable[[], float]) -> int:
        """A stake or a capital, which is always a legal one."""
        seat = _RealView(game, question.player, roll)
        if question.phase is Phase.STAKES:
            wish = self.stake(seat)
        elif self.guards_lead and not seat.gap:
            wish = 0
        else:
            wish = int(game.purses[question.player] * self.capital_share)
        return question.clamp(round_up(wish, game.table.minimum))

    def span(self, game: Game, question: Question) -> tuple[int, int]:
        """The lowest and the highest answer that it may give."""
        ends = [self.answer(game, question, repeat(roll).__next__) for roll in END_ROLLS]
        return min(ends), max(ends)


def larger(one: Amount, other: Amount) -> Amount:
    """`max`, for numbers and arrays alike."""
    return one + (other - one) * (other > one)


def smaller(one: Amount, other: Amount) -> Amount:
    """`min`, for numbers and arrays alike."""
    return one + other - larger(one, other)


def round_up(wish: Amount, minimum: int) -> Amount:
    """An amount rounded up to a multiple of the table's minimum, which is how bots of
    habit count."""
    return (wish + (minimum - 1)) // minimum * minimum


def lost_stake(game: Game, player: str) -> int:
    result = game.result
    return result.stakes.get(player, 0) if result and result.winner == "bank" else 0


class _PickDetector:
    """A `PunterView` of no game at all, which only notes whether a habit picks."""

    minimum = starting_purse = gap = lost = 0
    last_circuit = has_picked = False

    def pick(self, low: int, high: int) -> int:
        self.has_picked = True
        return low


class _RealView:
    """What one punter sees in a game that is being played."""

    def __init__(self, game: Game, player: str, roll: Callable[[], float]) -> None:
        self.minimum, self.starting_purse = game.table.minimum, game.table.purse
        self.last_circuit = game.table.circuits - game.circuits_done == 1
        self.lost = lost_stake(game, player)
        self._game, self._player, self._roll = game, player, roll

    @property
    def gap(self) -> int:
        game = self._game
        return max(game.chips(game.banker), *game.purses.values()) - game.chips(self._player)

    def pick(self, low: int, high: int) -> int:
        return low + int((high - low + 1) * self._roll())
