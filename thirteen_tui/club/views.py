"""What a `Session` shows its front. No view holds an identity, an address, a key or a deck."""

from collections.abc import Mapping
from math import ceil
from typing import Literal, NamedTuple

from thirteen_tui.club.clock import now
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.score import Score
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.ratings import GAMES_FOR_A_PLACE as GAMES_FOR_A_PLACE
from thirteen_tui.store.ratings import Leader as Leader

LONGEST_REMARK = 120

Role = Literal["player", "asking", "watcher"]


class Me(NamedTuple):
    """How the club knows the reader."""

    name: str
    kept_by: Literal["key", "browser", ""]
    """What the club knows the reader by from one visit to the next. It is empty for a guest."""
    guest_pass: str
    wanted: str
    """The name that was asked for, if someone else had it."""
    invited: bool
    """Whether an invitation opens one table to the reader, and no other."""
    may_be_returning: bool
    """Whether a seat is kept for a guest of the name that was asked for."""
    pace: str
    """The server's default pace."""


class Device(NamedTuple):
    """An SSH key or a browser by which the reader comes."""

    id: str
    label: str
    description: str
    """The label, and when it was last used."""
    is_this: bool
    """Whether it is the one in use."""


class Listing(NamedTuple):
    """A table, as the lobby shows it."""

    id: int
    number: int
    state: str
    """Such as "playing" or "locked", still to be translated."""
    players: tuple[str, ...]
    terms: Terms


class LobbyView(NamedTuple):
    """The tables that the reader may know of, and who is connected."""

    rooms: tuple[Listing, ...]
    here: tuple[str, ...]


class Person(NamedTuple):
    """A player or a watcher at the reader's table."""

    id: str
    name: str
    states: tuple[str, ...]
    """Such as "owner" or "dropped", still to be translated."""
    is_me: bool
    asking: bool
    muted: bool


class Line(NamedTuple):
    """A remark in the chat, or the table's own news of someone."""

    name: str
    text: str
    """For news, a template that is still to be translated and given the `name`."""
    news: bool


class Notice(NamedTuple):
    """Something to tell the reader on any screen: news, a move by the clock, or a seat lost."""

    kind: Literal["news", "clock", "gone"]
    template: str
    facts: Mapping[str, object]


class Invitation(NamedTuple):
    """What a friend needs to reach a table."""

    code: str
    link: str | None
    """The link that opens the table in a browser. It is None unless browsers are served."""
    host: str = "localhost"
    port: int = 2213

    def ssh_line(self, name_word: str) -> str:
        """The command to send. `name_word` stands for the friend's own name."""
        return f"ssh -t -p {self.port} {name_word}@{self.host} join {self.code}"


class RoomView(NamedTuple):
    """The reader's table, apart from the game in play."""

    number: int
    """The number of the game now at the table."""
    code: str
    stage: Literal["waiting", "playing", "over"]
    role: Role
    """The reader's part at this table. A "player" may still be waiting to be dealt in."""
    walk_in: bool
    locked: bool
    terms: Terms
    coached: bool
    """Whether the reader may see chances and ask for hints."""
    owner: str
    is_owner: bool
    people: tuple[Person, ...]
    dropped: frozenset[str]
    """The players who have lost their connection.

    Like `removed`, it holds their names as they stand in this game's record.
    """
    removed: frozenset[str]
    chat: tuple[Line, ...]
    score: Score
    voters: tuple[str, ...]
    voted: bool
    present: int
    """How many players have a vote: those connected, and any who have only just dropped."""
    invitation: Invitation | None
    seat_name: str
    """The reader's name in this game's record, if they are in it."""


class HeldStake(NamedTuple):
    """A stake that waits unseen for its turn. Answering its question again changes it."""

    question: Question
    amount: int


class TurnView(NamedTuple):
    """The game in play, and what it wants of the reader."""

    game: Game
    ledger: Ledger
    question: Question | None
    held: HeldStake | None
    """The reader's own early answer. While there is one, they have no `question`."""
    staker: str
    """The person whose stake must go down next, if any."""
    ready: frozenset[str]
    """The players who have a stake held."""
    deadline: float | None
    """When the clock runs out or the next game is dealt, in the event loop's time."""
    expects_step: bool
    pace: str
    alone: bool
    """Whether the reader is the only one to play here, so that the table waits for `seen`."""
    paused: bool
    stalled: bool
    """Whether the table is waiting until it can save."""
    sitting_out: bool
    wants_purse: bool
    auto: bool

    @property
    def seconds_left(self) -> int | None:
        return None if self.deadline is None else max(1, ceil(self.deadline - now()))
