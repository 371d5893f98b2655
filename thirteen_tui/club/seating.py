"""Which change of seats a shared table is due, so that its game holds those who want to play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from thirteen_tui.club.clock import now
from thirteen_tui.club.names import as_a_bot
from thirteen_tui.engine.events import Away, Back, Join, Leave, Refill, Seating
from thirteen_tui.engine.game import FEWEST_SEATS, MOST_SEATS, Game
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.seating import between_runs, holds_bank, may_leave, may_refill
from thirteen_tui.play.terms import Terms

MISSES_TO_SIT_OUT = 2


@dataclass(eq=False)
class RoomSeat:
    """One person's place at a table. They may still be waiting to be dealt in."""

    identity: str
    name: str
    """Their name in this game's record, which cannot change once they have played."""
    address: str
    known_as: str
    """The name that they go by now."""
    leaving: bool = False
    removed: bool = False
    wants_purse: bool = False
    misses: int = 0
    """Questions in a row that the clock has answered."""
    last_seen: float = field(default_factory=now)
    """When they last came, went or pressed a key."""

    @property
    def idle(self) -> bool:
        return self.misses >= MISSES_TO_SIT_OUT

    @property
    def absent(self) -> bool:
        return self.leaving or self.idle


def is_seated(game: Game, name: str) -> bool:
    return name in game.purses and name not in game.bots


def people_in(game: Game) -> list[str]:
    return [name for name in game.purses if name not in game.bots]


def namesake(game: Game, person: str) -> str | None:
    """The player who has this person's name, or a bot's that reads as it in some language."""
    alike = (
        player
        for player in game.purses
        if fold(player) == fold(person)
        or (player in game.bots and fold(player) == as_a_bot(person))
    )
    return next(alike, None)


def seating_due(
    game: Game, seats: Mapping[str, RoomSeat], terms: Terms, new_bot: Callable[[], Join]
) -> Seating | None:
    """The next change of seats, if one is due. A person who is not in `seats` is leaving."""
    # A walk-in game takes newcomers until its first stake, and any other until its lot.
    under_way = bool(game.table.circuits and (game.runs_done if terms.walk_in else game.banker))
    for name, seat in seats.items():
        # Someone who was removed takes their chips out of the standings, and so cannot win.
        if under_way and seat.removed and is_seated(game, name) and may_leave(game, name):
            return Leave(name, game.chips(name))
    if not between_runs(game):
        return None
    # Arrivals come before departures, so that the table is never short of players.
    for name, seat in seats.items():
        if seat.absent:
            continue
        if is_seated(game, name):
            if name in game.away:
                return Back(name)
            if seat.wants_purse and may_refill(game, name):
                return Refill(name, game.table.purse)
        elif under_way and (terms.walk_in or namesake(game, name)):
            continue  # They are dealt into the next game.
        elif arrival := _arrival(game, name, new_bot):
            return arrival
    if under_way:
        return _absence(game, seats, terms)
    return _filling(game, seats, terms, new_bot)


def _arrival(game: Game, name: str, new_bot: Callable[[], Join]) -> Seating | None:
    """The change that seats a newcomer, or that first clears away a bot of their name."""
    other = namesake(game, name)
    if not other:
        return Join(name, game.table.purse) if len(game.purses) < MOST_SEATS else None
    if other not in game.bots or holds_bank(game, other):
        return None
    return Leave(other, game.purses[other]) if len(game.purses) > FEWEST_SEATS else new_bot()


def _filling(
    game: Game, seats: Mapping[str, RoomSeat], terms: Terms, new_bot: Callable[[], Join]
) -> Seating | None:
    """The next change of seats at a table with no standings at stake, if one is due.

    It may be a person leaving or sitting out, or a bot coming, going or taking a fresh purse.
    """
    if broke := next((bot for bot in game.bots if may_refill(game, bot)), None):
        return Refill(broke, game.table.purse)
    playing = len(game.bots) + sum(
        not seat.absent and is_seated(game, name) and game.chips(name) > 0
        for name, seat in seats.items()
    )
    if playing < terms.seats:
        return new_bot()
    for name in people_in(game):
        if holds_bank(game, name):
            continue
        if name not in seats or seats[name].leaving:
            return Leave(name, game.purses[name])
        if seats[name].idle and name not in game.away:
            return Away(name)
    spare = [bot for bot in game.bots if bot != game.banker]
    return Leave(spare[-1], game.purses[spare[-1]]) if spare and playing > terms.seats else None


def _absence(game: Game, seats: Mapping[str, RoomSeat], terms: Terms) -> Seating | None:
    """The change that sits an absent player out of a game under way, with their chips kept.

    If that would leave nobody to play against, a leaver stays in and their part is played for them.
    At a walk-in table that holds for idle players too, whom friends would wait for. The leader
    stays in as well if there is a least bank, which they could otherwise escape by going.
    """
    playing = {name for name in game.purses if game.chips(name) and name not in game.away}
    for name in people_in(game):
        seat = seats.get(name)
        if (seat and not seat.absent) or holds_bank(game, name):
            continue
        gone = terms.walk_in or not seat or seat.leaving
        if len(playing - {name}) < FEWEST_SEATS:
            needed = bool(gone and game.chips(name))
        else:
            needed = bool(game.table.least_bank) and game.leaders() == [name]
        if needed and name in game.away:
            return Back(name)
        if not needed and name not in game.away:
            return Away(name)
    return None
