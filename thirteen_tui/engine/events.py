"""Everything that can happen at a table. Each event is one line of the record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from thirteen_tui.engine.cards import Card, Rank

Winner: TypeAlias = Literal["bank", "punters"]


@dataclass(frozen=True)
class Table:
    """The first event of a game: its players and its terms.

    Each player's left-hand neighbour comes next in `players`.
    """

    players: tuple[str, ...]
    purse: int = 1000
    minimum: int = 10
    circuits: int = 3
    bots: Mapping[str, str] = field(default_factory=dict)
    """The character of each player who is a bot."""
    seeded: bool = False
    least_bank: int = 0
    """The least capital that a banker may open with, unless their whole purse is less."""


@dataclass(frozen=True)
class Lot:
    """One round of drawing for the first bank."""

    cards: Mapping[str, Card]


@dataclass(frozen=True)
class Bank:
    """A new banker moves chips from the purse into the bank."""

    player: str
    capital: int


@dataclass(frozen=True)
class Shuffle:
    """A new deck, of which only the hash is shown until its reveal."""

    commitment: str


@dataclass(frozen=True)
class Cut:
    """A player cuts the deck, moving `at` cards from the top to the bottom."""

    player: str
    at: int


@dataclass(frozen=True)
class Stake:
    """A punter bets that the run will bring no match."""

    player: str
    amount: int


@dataclass(frozen=True)
class Flip:
    """The banker calls a rank and turns a card."""

    call: Rank
    card: Card


@dataclass(frozen=True)
class Settle:
    """The stakes of a run are won or lost. The capital and purses are those afterwards."""

    winner: Winner
    capital: int
    purses: Mapping[str, int]


@dataclass(frozen=True)
class Reveal:
    """A retired deck is shown, so that anyone can check it against its hash."""

    salt: str
    deck: tuple[Card, ...]


@dataclass(frozen=True)
class End:
    """The game is over, and the bank has gone back into its holder's purse."""

    purses: Mapping[str, int]


@dataclass(frozen=True)
class Join:
    """A player sits down. `bot` is the character, if it is a bot."""

    player: str
    purse: int
    bot: str = ""


@dataclass(frozen=True)
class Leave:
    """A player gets up, and takes this purse away."""

    player: str
    purse: int


@dataclass(frozen=True)
class Refill:
    """A player with no chips takes a fresh purse, at an endless table."""

    player: str
    purse: int


@dataclass(frozen=True)
class Away:
    """A player sits out, keeping seat and chips."""

    player: str


@dataclass(frozen=True)
class Back:
    """A player who was sitting out plays again."""

    player: str


Seating: TypeAlias = Join | Leave | Refill | Away | Back
Event: TypeAlias = Lot | Bank | Shuffle | Cut | Stake | Flip | Settle | Reveal | End | Seating
