"""A game at one moment. All of it lies open on the table, so it is also every player's view."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

from thirteen_tui.engine.cards import PACK, RANKS, Card, Rank, rank_of
from thirteen_tui.engine.events import Table, Winner
from thirteen_tui.errors import Refusal

FEWEST_SEATS = 2
MOST_SEATS = 1000
MOST_CHIPS = 1_000_000_000
MOST_CIRCUITS = 1_000_000

NOBODY: Mapping[str, Any] = MappingProxyType({})


class IllegalMove(Refusal):
    """The rules do not allow this event now."""


class Phase(Enum):
    """What the table is waiting for."""

    LOT = auto()
    CAPITAL = auto()
    SHUFFLE = auto()
    CUT = auto()
    STAKES = auto()
    FLIP = auto()
    SETTLE = auto()
    COMPANY = auto()
    """The banker has nobody to play against, until someone joins or sits in again."""
    END = auto()
    OVER = auto()


class Deck(NamedTuple):
    """What everyone knows of the deck. Its order stays with the dealer until the reveal.

    A deck is retired once no more cards will be turned from it, and is then revealed.
    """

    commitment: str = ""
    cut: int = 0
    turned: tuple[Card, ...] = ()
    retired: bool = True
    revealed: bool = True

    @property
    def left(self) -> int:
        return len(PACK) - len(self.turned)


class Result(NamedTuple):
    """A run that has been settled."""

    banker: str
    winner: Winner
    cards: tuple[Card, ...]
    stakes: Mapping[str, int]

    def gain(self, player: str) -> int:
        """The chips that a player won in this run. A loss is negative."""
        sign = 1 if self.winner == "punters" else -1
        if player == self.banker:
            return -sign * sum(self.stakes.values())
        return sign * self.stakes.get(player, 0)


class Standing(NamedTuple):
    """One row of the standings."""

    place: int
    player: str
    chips: int


class Game(NamedTuple):
    """The whole position. It never changes: each event makes a new one."""

    table: Table
    purses: Mapping[str, int]
    """Each player's purse, in seating order. A stake counts in it until the run is settled."""
    bots: Mapping[str, str]
    away: frozenset[str] = frozenset()
    refills: Mapping[str, int] = NOBODY
    tied: tuple[str, ...] = ()
    """Those who must draw again in the lot."""
    first_banker: str = ""
    circuits_done: int = 0
    banker: str = ""
    capital: int = 0
    punters: tuple[str, ...] = ()
    """Everyone with chips who is not sitting out, going left from the banker."""
    set_aside: Mapping[str, int] = NOBODY
    """The share of the capital kept for each punter who stakes in this run."""
    uncovered: int = 0
    """The capital that is neither staked nor set aside."""
    stakes: Mapping[str, int] = NOBODY
    deck: Deck = Deck()
    run: tuple[Card, ...] = ()
    result: Result | None = None
    runs_done: int = 0
    decided: bool = False
    """Whether no more runs will be played. The game is `ended` once its last event says so."""
    ended: bool = False
    turn: int = 0
    """A count that goes up whenever the open questions change. A run's stakes share one turn."""
    length: int = 0
    """How many events have happened."""

    @property
    def phase(self) -> Phase:
        if self.decided:
            return Phase.OVER if self.ended else Phase.END
        if not self.banker:
            return Phase.LOT
        if self.winner:
            return Phase.SETTLE
        if not self.punters:
            return Phase.COMPANY
        if not self.capital:
            return Phase.CAPITAL
        if self.deck.retired:
            return Phase.SHUFFLE
        if not self.deck.cut:
            return Phase.CUT
        return Phase.STAKES if len(self.stakes) < len(self.set_aside) else Phase.FLIP

    @property
    def call(self) -> Rank:
        """What the banker calls on the next card."""
        return RANKS[len(self.run)]

    @property
    def winner(self) -> Winner | None:
        """Who has won the run on the table, once that is known."""
        if not (run := self.run):
            return None
        call = RANKS[len(run) - 1]
        return "bank" if rank_of(run[-1]) == call else "punters" if call == RANKS[-1] else None

    @property
    def drawing(self) -> tuple[str, ...]:
        """Who draws a card in the next round of the lot."""
        return self.tied or tuple(self.purses)

    @property
    def cutter(self) -> str:
        """The nearest player in the game on the banker's right."""
        return self.punters[-1]

    @property
    def unstaked(self) -> list[str]:
        return [punter for punter in self.set_aside if punter not in self.stakes]

    def left_of(self, player: str) -> list[str]:
        """The other players, in order, starting from this one's left."""
        seats = list(self.purses)
        at = seats.index(player)
        return seats[at + 1 :] + seats[:at]

    def chips(self, player: str) -> int:
        """All that a player owns: purse, stake and bank."""
        return self.purses[player] + (self.capital if player == self.banker else 0)

    def holdings(self) -> dict[str, int]:
        return {player: self.chips(player) for player in self.purses}

    def net(self, player: str) -> int:
        """What a player has won or lost since sitting down."""
        return self.chips(player) - self.table.purse * (1 + self.refills.get(player, 0))

    def standings(self) -> list[Standing]:
        """The players, most chips first. Those who tie share a place."""
        standings: list[Standing] = []
        for place, player in enumerate(sorted(self.purses, key=self.chips, reverse=True), 1):
            chips = self.chips(player)
            tied = standings and standings[-1].chips == chips
            standings.append(Standing(standings[-1].place if tied else place, player, chips))
        return standings

    def leaders(self) -> list[str]:
        return [standing.player for standing in self.standings() if standing.place == 1]
