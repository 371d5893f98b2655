"""What is kept for one person: settings, games, series, the ladder and streaks."""

from collections.abc import Sequence

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.replay import Recording, Recordings
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.past_games import PastGames, SharedResult
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.store.results import Results
from thirteen_tui.store.roster import delete_profiles
from thirteen_tui.store.scores import Scores
from thirteen_tui.store.streaks import Streaks

_CLIMBED = "rungs climbed"


class Profile:
    """One person's saved things. At home the owner is "", and on a server an identity.

    A server overrides the last three methods with its limits. At home there are none.
    """

    def __init__(self, database: Database, owner: str = "") -> None:
        self.database, self.owner = database, owner
        self.preferences = Preferences(database, owner)
        self.history = History(database, owner)
        self.results = Results(database, owner)
        self.scores = Scores(database)
        self.streaks = Streaks(database, owner)

    def saved(self, number: int) -> SavedGame:
        """One of this person's games, at a table of their own or at a shared one."""
        self.history.check_own(number)
        return SavedGame(self.database, number)

    def recording(self, number: int) -> Recording:
        """A whole game, for a replay or a review."""
        saved = self.saved(number)
        self.charge_for_reading(saved.length())
        return saved.recording()

    def recordings(self, numbers: Sequence[int]) -> Recordings:
        return Recordings(numbers, self.recording)

    def shared_result(self, number: int) -> SharedResult | None:
        """How a game at a shared table went for this person, if they had a seat in it."""
        return PastGames(self.database).result(number, self.owner)

    def has_played(self) -> bool:
        """Whether there is anything for a career to show, even if the games have been deleted."""
        practised = self.streaks.score().answered or Dailies(self.database, self.owner).latest(1)
        games, _firsts, _by_luck = self.results.totals()
        return bool(games or practised or self.rungs_climbed() or not self.history.is_empty())

    def rungs_climbed(self) -> int:
        saved = self.preferences.load().get(_CLIMBED, "")
        return int(saved) if saved.isdecimal() else 0

    def next_rung(self) -> int:
        """The rung to play next, from 0. Whoever has climbed them all plays the top one again."""
        return min(self.rungs_climbed(), len(RUNGS) - 1)

    def open_rungs(self) -> range:
        """The rungs that may be played. The second always may, so the guide can be skipped."""
        return range(max(1, self.next_rung()) + 1)

    def climb(self, rung: int) -> None:
        self.preferences.save({_CLIMBED: str(max(rung + 1, self.rungs_climbed()))})

    def forget(self) -> None:
        """Delete everything that is kept for this person."""
        with self.database.transaction():
            delete_profiles(self.database, "owner = ?", self.owner)

    def check_new_game(self, table: Table) -> None:
        """Refuse a game that may not be started."""

    def charge_for_reading(self, lines: int) -> None:
        """Refuse to read back a record of this length, if that is too much."""

    def rest_after(self, step: Step) -> float:
        """The seconds that a game must wait before its next move. It refuses one too long."""
        return 0.0
