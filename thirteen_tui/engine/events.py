"""Everything that can happen at a table. Each event is one line of the record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from thirteen_tui.engine.cards import Card, Rank

Winner: TypeAlias = Literal["bank", "punters"]


@dataclass(frozen=True)
class Table:
    """Opens a game. Each player's left-hand neighbour comes next in `players`."""

    players: tuple[str, ...]
    purse: int = 1000
    minimum: int = 10
    circuits: int = 3
    bots: Mapping[str, str] = field(default_factory=dict)
    """The character of each player who is a bot."""
    seeded: bool = False


@dataclass(frozen=True)
class Lot:
    cards: Mapping[str, Card]


@dataclass(frozen=True)
class Bank:
    player: str
    capital: int


@dataclass(frozen=True)
class Shuffle:
    commitment: str


@dataclass(frozen=True)
class Cut:
    player: str
    at: int


@dataclass(frozen=True)
class Stake:
    player: str
    amount: int


@dataclass(frozen=True)
class Flip:
    call: Rank
    card: Card


@dataclass(frozen=True)
class Settle:
    winner: Winner
    capital: int
    purses: Mapping[str, int]


@dataclass(frozen=True)
class Reveal:
    salt: str
    deck: tuple[Card, ...]


@dataclass(frozen=True)
class End:
    purses: Mapping[str, int]


@dataclass(frozen=True)
class Join:
    player: str
    purse: int
    bot: str = ""


@dataclass(frozen=True)
class Leave:
    player: str
    purse: int


@dataclass(frozen=True)
class Refill:
    player: str
    purse: int


@dataclass(frozen=True)
class Away:
    player: str


@dataclass(frozen=True)
class Back:
    player: str


Seating: TypeAlias = Join | Leave | Refill | Away | Back
Event: TypeAlias = Lot | Bank | Shuffle | Cut | Stake | Flip | Settle | Reveal | End | Seating
