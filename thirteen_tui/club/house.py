"""What all the tables of one server share."""

from collections.abc import Callable, Iterable

from thirteen_tui.club.names import as_a_bot
from thirteen_tui.club.quotas import MOST_BYTES, Quotas
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import fold
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.database import Database
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.ratings import Ratings
from thirteen_tui.store.rooms import Rooms
from thirteen_tui.store.roster import Roster


class House:
    """The saved lists, the quotas, and the people who are connected."""

    def __init__(self, database: Database, clock: float) -> None:
        self.database = database
        self.roster, self.rooms = Roster(database), Rooms(database)
        self.ratings, self.past_games = Ratings(database), PastGames(database)
        self.clock = clock
        """Seconds for a question."""
        self.quotas = Quotas()
        self.visitors: set[Visitor] = set()
        self.listeners: set[Callable[[], None]] = set()
        """Told when someone comes or goes, or a table opens, closes or changes its players."""

    @property
    def full(self) -> bool:
        return self.rooms.bytes_used() >= MOST_BYTES

    def names_in_use(self, people: Iterable[str]) -> Callable[[str], bool]:
        """Says which names no bot may have at a table of these people."""
        theirs = set(map(as_a_bot, people))
        return lambda name: fold(name) in theirs or self.roster.is_known(name)

    def check_space(self) -> None:
        if self.full:
            raise Refusal(N_("the server has no room for more games until its host prunes it"))

    def changed(self) -> None:
        for listener in self.listeners:
            listener()
