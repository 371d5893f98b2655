"""Made-up positions near the end of a game, of ten kinds, in which the amount matters."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeVar

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chance_by_amount
from thirteen_tui.analysis.prospects import prospect
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Deck, Game
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.terms import Terms

T = TypeVar("T")

NEAR_ENOUGH = 3
"""An answer that loses no more points of chance than this is right. A point is 1%."""

_FIXED = ("steady", "chaser", "tactician")
_VARYING = ("gambler", "hunter", "fox")

Formula = Literal[
    "least", "most", "third", "gap", "half the gap", "to lead", "just past", "past", "well past"
]
"""An amount that can be named without thought. `_by_formula` has the arithmetic."""


class Kind(NamedTuple):
    """What the positions of one kind have in common."""

    seats: int
    banks: int
    places: set[int]
    """The places in the standings that the player may hold in such a position. 1 is the lead."""
    formulas: set[Formula]
    """The formulas that may give a right answer.

    If there are any, one of them must. No other may.
    """
    banking: bool = False
    cast: Sequence[str] = _FIXED


_TO_LEAD: set[Formula] = {"to lead", "half the gap", "just past", "past"}
_WITH_SPARE: set[Formula] = {"well past", "gap", "third"}

KINDS = (
    # Pass the banker.
    Kind(seats=2, banks=1, places={2}, formulas=_TO_LEAD),
    # Let the last bank earn the gap.
    Kind(seats=4, banks=1, places={2, 3, 4}, formulas={"most"}, banking=True, cast=_VARYING),
    # Wait for a better moment.
    Kind(seats=3, banks=2, places={2, 3}, formulas={"least"}),
    # Take a lead that will last.
    Kind(seats=3, banks=2, places={2, 3}, formulas=_WITH_SPARE),
    # Defend a lead by staking.
    Kind(seats=4, banks=2, places={1}, formulas=set()),
    # Pass two rivals, whatever they stake.
    Kind(seats=4, banks=1, places={3, 4}, formulas=_TO_LEAD, cast=_FIXED + _VARYING),
    # Size a bank to guard a lead.
    Kind(seats=4, banks=2, places={1, 2}, formulas=set(), banking=True),
    # Let bolder rivals take the risks.
    Kind(seats=4, banks=2, places={2, 3, 4}, formulas={"least"}, cast=_FIXED + _VARYING),
    # Stay ahead of several ranges.
    Kind(seats=4, banks=2, places={1, 2}, formulas=_WITH_SPARE, cast=_VARYING),
    # Plan for two banks from behind.
    Kind(seats=4, banks=2, places={2, 3, 4}, formulas=set()),
)
"""The kinds of position, from easy to hard. Of any five in a row, no two share a formula."""


class Diagram(NamedTuple):
    """A position in plain figures, the same whoever plays it and in whatever language."""

    cast: Sequence[str]
    chips: Sequence[int]
    """Everyone's chips in seating order, the player's first."""
    banker: int
    """The banker's seat."""
    banks: int
    capital: int
    """The chips in the bank. It is 0 if the player is to open the bank."""

    def game(self, name: str, _: Translator) -> Game:
        """The position as a game, just before the shuffle."""
        table = Terms(bots=len(self.cast), cast=",".join(self.cast), circuits=1).table([name], _)
        purses = dict(zip(table.players, self.chips, strict=True))
        banker = table.players[self.banker]
        purses[banker] -= self.capital
        first_banker = table.players[(self.banker + self.banks) % len(purses)]
        game = open_table(table)._replace(
            purses=purses, banker=banker, first_banker=first_banker, capital=self.capital
        )
        return ready_for_stakes(game)


def solves(advice: Advice) -> bool:
    return not points_lost(advice)


def points_lost(advice: Advice) -> int:
    """The difference of the two chances as they are shown, or 0 if that is near enough."""
    points = round(100 * advice.best_chance) - round(100 * advice.chance)
    return points if points > NEAR_ENOUGH and advice.is_mistake else 0


async def find_position(kind: Kind, seed: str) -> Diagram:
    """Make up a position of this kind. The same seed gives the same one, on any system."""
    roll = Random(seed).random  # Its only method that Python promises never to change.
    while True:
        position = _make_up(kind, roll)
        place = 1 + sum(chips > position.chips[0] for chips in position.chips)
        if place in kind.places and await think(_suits, position, kind):
            return position


def _make_up(kind: Kind, roll: Callable[[], float]) -> Diagram:
    def pick(choices: Sequence[T]) -> T:
        return choices[int(roll() * len(choices))]

    cast = sorted(kind.cast, key=lambda character: roll())[: kind.seats - 1]
    chips = [Table.purse] * kind.seats
    for payer in range(kind.seats):
        moved = Table.minimum * pick(range(1, 35))
        chips[payer] -= moved
        chips[(payer + pick(range(1, kind.seats))) % kind.seats] += moved
    banker = 0 if kind.banking else pick(range(1, kind.seats))
    capital = 0 if kind.banking else pick(range(300, chips[banker], 50))
    return Diagram(cast, chips, banker, kind.banks, capital)


def _suits(position: Diagram, kind: Kind) -> bool:
    """Whether a made-up position is a fair example of this kind.

    The game must still be open, and the formulas must fare as the kind says.
    """
    game = position.game("Player", translator("en"))
    if game.capital:
        game = game._replace(deck=Deck(cut=1, retired=False))
    question = question_for(game, "Player")
    assert question
    amounts = _by_formula(game, question)
    advice = advise(game, question, amounts.get("to lead", question.least))
    if not advice or not 0.25 < advice.best_chance < 0.95:
        return False
    if not kind.banking and solves(advice) != ("to lead" in kind.formulas):
        return False  # Most positions fail here, which spares the work of the whole curve.
    curve = chance_by_amount(game, question, advice)
    right = [amount for amount in curve if curve[amount] >= curve[advice.best] - NEAR_ENOUGH / 100]
    if len(right) < 2:  # Nobody could be expected to find it to the chip.
        return False
    solving = {name for name, amount in amounts.items() if right[0] <= amount <= right[-1]}
    return solving <= kind.formulas and bool(solving) == bool(kind.formulas)


def _by_formula(game: Game, question: Question) -> dict[Formula, int]:
    me, least, most = question.player, question.least, question.most
    own = game.chips(me)
    amounts: dict[Formula, int] = {"least": least, "most": most, "third": own // 3}
    if me != game.banker:
        gap = abs(own - max(game.chips(player) for player in game.left_of(me)))
        to_lead = least + bisect_left(
            range(least, most), True, key=lambda stake: prospect(game, question, stake).win.leads
        )
        amounts |= {"gap": gap + 1, "half the gap": gap // 2 + 1, "to lead": to_lead}
        amounts |= {"just past": to_lead + 20, "past": to_lead + 50, "well past": to_lead + 100}
    return {name: question.clamp(amount) for name, amount in amounts.items()}
