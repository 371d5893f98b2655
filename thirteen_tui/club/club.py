"""The club: what the SSH and web servers hold, and admit their visitors to."""

from thirteen_tui import limits
from thirteen_tui.club.codes import typed_letters
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.session import Session
from thirteen_tui.club.tables import Tables
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.roster import Roster


class Club:
    """Admits people to the tables that are saved in one database."""

    def __init__(self, database: Database, pace: str, clock: float) -> None:
        """`pace` is that of walk-in tables, and `clock` the seconds allowed for a question."""
        self.database = database
        self.invitations = Invitations()
        Roster(database).forget_non_members()
        self.tables = Tables(database, pace, clock)

    def admit(
        self, offered: str, key: str | None, address: str = "", only_table: str | None = None
    ) -> Session:
        """Begin a visit. `address` is empty where addresses are not counted."""
        return Session(self.tables, self.invitations, offered, key, address, only_table)

    def check_code(self, code: str) -> None:
        """Refuse a code that no open table has."""
        self.tables.with_code(code)

    def record_of(self, game: str, key: str | None, address: str = "") -> SavedGame:
        """The game to export: a table's latest by its code, or a public or own one by number."""
        quotas = self.tables.quotas
        quotas.check(limits.WRONG_CODES, address)
        number = self.tables.store.with_code(typed_letters(game))
        is_number = game.isascii() and game.isdigit() and len(game) < 19
        if is_number and PastGames(self.database).may_read(int(game), key):
            number = int(game)
        if number is None:
            quotas.charge(limits.WRONG_CODES, address)
            raise Refusal(
                N_("no game {game} is open to you; for a private table, give its code"),
                game=quote(game),
            )
        return SavedGame(self.database, number)

    def halt(self) -> None:
        """Stop every table where it stands."""
        for room in self.tables.rooms.values():
            room.halt()
