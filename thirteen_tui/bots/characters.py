"""Bots. Each character is a way of sizing a stake from what lies open on the table."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.names import fold, numbered
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator


class Character(NamedTuple):
    title: str
    stake: Callable[[Game, str, Random], int]
    capital_share: float
    """How much of the purse goes into the bank."""


def _cautious(game: Game, me: str, chance: Random) -> int:
    """The minimum, and once in a while a daring double."""
    return game.table.minimum * (2 if chance.random() < 0.1 else 1)


def _steady(game: Game, me: str, chance: Random) -> int:
    """The same stake, come what may."""
    return max(3 * game.table.minimum, game.table.purse // 30)


def _chaser(game: Game, me: str, chance: Random) -> int:
    """Doubles after a loss."""
    lost = game.result and game.result.winner == "bank" and game.result.stakes.get(me)
    return 2 * lost if lost else max(2 * game.table.minimum, game.table.purse // 50)


def _tactician(game: Game, me: str, chance: Random) -> int:
    """Stakes little while there is time or a lead; in the last circuit, enough to take the lead."""
    minimum = game.table.minimum
    gap = max(game.chips(game.banker), *game.purses.values()) - game.chips(me)
    if game.table.circuits - game.circuits_done == 1:
        return gap + minimum
    return minimum + gap // 10


CHARACTERS = {
    "steady": Character(N_("steady"), _steady, 0.4),
    "chaser": Character(N_("chaser"), _chaser, 0.7),
    "tactician": Character(N_("tactician"), _tactician, 0.5),
    "cautious": Character(N_("cautious"), _cautious, 0.2),
}

# In step with CHARACTERS, so that a name is always the same company.
_NAMES = (
    *(N_("Boris"), N_("Gleb"), N_("Vera"), N_("Nina")),
    *(N_("Pavel"), N_("Hermann"), N_("Sofia"), N_("Liza")),
    *(N_("Olga"), N_("Dmitri"), N_("Lev"), N_("Ilya")),
)


def company(
    seated: Iterable[str], _: Translator, taken: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """Bots without end, each a character and a name that is neither at the table nor taken."""
    folded = {fold(name) for name in seated}
    characters = list(CHARACTERS)
    for number in count(1):
        for index, plain_name in enumerate(_NAMES):
            name = numbered(_(plain_name), number)
            if fold(name) not in folded and not taken(name):
                yield name, characters[index % len(characters)]


def decide(game: Game, question: Question, chance: Random) -> int:
    """A bot's answer, which is always a legal one."""
    me, minimum = question.player, game.table.minimum
    character = CHARACTERS[game.bots[me]]
    if question.phase is Phase.STAKES:
        wish = character.stake(game, me, chance)
    elif question.phase is Phase.CAPITAL:
        wish = int(game.purses[me] * character.capital_share)
    else:
        return chance.randint(question.least, question.most)
    return question.clamp(-(-wish // minimum) * minimum)
