"""Which change of seats a shared table is due, to match who wants to play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from thirteen_tui.club.names import as_a_bot
from thirteen_tui.engine.events import Away, Back, Event, Join, Leave, Refill, Seating
from thirteen_tui.engine.game import FEWEST_SEATS, MOST_SEATS, Game
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.seating import between_runs, holds_bank, may_refill

MISSES_TO_SIT_OUT = 2


@dataclass
class Sitter:
    """A person who has a seat, or is waiting for one."""

    identity: str
    address: str
    leaving: bool = False
    wants_purse: bool = False
    misses: int = 0
    """Questions in a row that the clock has answered."""
    clock_move: Event | None = None
    """The latest move that the clock made for them."""
    last_seen: float = 0.0
    """When they last came, went or pressed a key."""

    @property
    def idle(self) -> bool:
        return self.misses >= MISSES_TO_SIT_OUT

    @property
    def absent(self) -> bool:
        return self.leaving or self.idle


def is_seated(game: Game, name: str) -> bool:
    return name in game.purses and name not in game.bots


def is_namesake(game: Game, bot: str, person: str) -> bool:
    """Whether a player is a bot with that person's name, in any language."""
    return bot in game.bots and fold(bot) == as_a_bot(person)


def _is_under_way(game: Game) -> bool:
    """Once a game of so many circuits has begun, its standings are at stake."""
    return bool(game.table.circuits and game.banker)


def seating_due(
    game: Game,
    people: Mapping[str, Sitter],
    fill: int,
    new_bot: Callable[[], Join],
) -> Seating | None:
    """Arrivals come before departures, so that the table is never short of players."""
    if not between_runs(game):
        return None
    if arrival := _arrival(game, people, new_bot):
        return arrival
    if _is_under_way(game):
        return _absence(game, people)
    playing = len(game.bots) + sum(
        not sitter.absent and is_seated(game, name) and game.chips(name) > 0
        for name, sitter in people.items()
    )
    if playing < fill:
        return new_bot()
    for name, sitter in people.items():
        if is_seated(game, name) and not holds_bank(game, name):
            if sitter.leaving:
                return Leave(name, game.purses[name])
            if sitter.idle and name not in game.away:
                return Away(name)
    spare = [bot for bot in game.bots if bot != game.banker]
    return Leave(spare[-1], game.purses[spare[-1]]) if spare and playing > fill else None


def _arrival(
    game: Game, people: Mapping[str, Sitter], new_bot: Callable[[], Join]
) -> Seating | None:
    purse = game.table.purse
    for bot in game.bots:
        if may_refill(game, bot):
            return Refill(bot, purse)
    for name, sitter in people.items():
        if sitter.absent:
            continue
        if not is_seated(game, name):
            alike = (p for p in game.purses if fold(p) == fold(name) or is_namesake(game, p, name))
            namesake = next(alike, None)
            if not namesake and len(game.purses) < MOST_SEATS:
                return Join(name, purse)
            if namesake and namesake in game.bots and not holds_bank(game, namesake):
                enough = len(game.purses) > FEWEST_SEATS
                return Leave(namesake, game.purses[namesake]) if enough else new_bot()
        elif name in game.away:
            return Back(name)
        elif sitter.wants_purse and may_refill(game, name):
            return Refill(name, purse)
    return None


def _absence(game: Game, people: Mapping[str, Sitter]) -> Seating | None:
    """Those who leave only sit out, so that they keep their chips and their place.

    If that would leave nobody to play against, the clock plays their part to the end.
    """
    playing = {name for name in game.purses if game.chips(name) and name not in game.away}
    for name, sitter in people.items():
        if not (sitter.absent and is_seated(game, name)) or holds_bank(game, name):
            continue
        needed = sitter.leaving and game.chips(name) and len(playing - {name}) < FEWEST_SEATS
        if needed and name in game.away:
            return Back(name)
        if not needed and name not in game.away:
            return Away(name)
    return None
