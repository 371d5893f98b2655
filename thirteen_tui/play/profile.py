"""What is kept for one person: settings, games, series, the ladder and streaks."""

from collections.abc import Sequence

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play import guide
from thirteen_tui.play.host import Host
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.replay import Recording, Recordings
from thirteen_tui.play.series import check_wins
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import Journal, SavedGame, SeriesTerms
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

    def begin(
        self, table: Table, seed: str | None = None, wins: int = 0, rung: int | None = None
    ) -> "Series":
        """Begin a single game or, with `wins`, the first game of a series."""
        check_wins(wins, table.circuits)
        self.check_new_game(table)
        terms = SeriesTerms(wins, rung)
        return Series(self, Journal.begin(self.database, table, seed, self.owner, terms))

    def begin_rung(self, name: str, _: Translator, rung: int | None = None) -> "Series":
        """Begin a series on a rung of the ladder, by default the next, or resume one left there."""
        rung = self.next_rung() if rung is None else rung
        if rung not in self.open_rungs():
            raise Refusal(N_("win the rung below it first"))
        if left := self.history.unfinished(rung):
            return self.resume(left)
        seed = guide.SEED if RUNGS[rung].guided else None
        return self.begin(RUNGS[rung].table(name, _), seed, RUNGS[rung].wins, rung)

    def resume(self, number: int) -> "Series":
        return Series(self, self.history.reopen(number))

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


class Series:
    """The game that someone has open, and the series that it is part of, if any."""

    def __init__(self, profile: Profile, journal: Journal) -> None:
        self.profile, self._journal = profile, journal
        self.wins, self.rung, _first = journal.terms
        try:
            self.host = Host.of(journal)
            self._at_opening = self._at_end = profile.scores.read(journal.number).score
            journal.touch()
        except Refusal:
            journal.close()
            raise
        journal.at_end = self._note_result

    @property
    def number(self) -> int:
        """The number of the open game."""
        return self._journal.number

    @property
    def numbers(self) -> list[int]:
        """The numbers of the series' games so far, in order."""
        return self.profile.history.games_of_series(self.number)

    @property
    def score(self) -> Score:
        return self.score_at(self.host.game)

    @property
    def guided(self) -> bool:
        return self.rung is not None and RUNGS[self.rung].guided

    @property
    def over(self) -> bool:
        return self._ends_with(self.host.game)

    @property
    def hinted(self) -> bool:
        return self.profile.scores.read(self.number).hinted

    @property
    def climbed(self) -> bool:
        """Whether this series has taken its rung of the ladder."""
        return self._climbs_with(self.host.game)

    def shown_score(self, game: Game) -> Score:
        """The score to put on a screen, which is empty for a single game."""
        return Score() if self._is_single else self.score_at(game)

    def score_at(self, game: Game) -> Score:
        """The score when the open game stood like this, for a screen that has yet to catch up."""
        return self._at_end if game.ended else self._at_opening

    def next_game(self) -> "Series":
        """The next game of this series or, once it is over, the first of another on its terms.

        If another window has dealt that game already, it is taken up where it stands.
        """
        journal, profile, table = self._journal, self.profile, self.host.game.table
        seed = None if journal.seed is None else f"{journal.seed}+"
        with profile.database.transaction():
            if self.over:
                following = profile.begin(table, seed, self.wins, self.rung)
            elif profile.history.last_of_series(self.number) != self.number:
                following = profile.resume(self.number)
            else:
                profile.check_new_game(table)
                following = Series(profile, journal.begin_next(seed))
        self.close()
        return following

    def close(self) -> None:
        """Let another window open the game."""
        self._journal.close()

    @property
    def _is_single(self) -> bool:
        return not self.wins or self.guided

    def _ends_with(self, game: Game) -> bool:
        return game.ended and bool(self._is_single or self.score_at(game).winner)

    def _climbs_with(self, game: Game) -> bool:
        """Whether this game climbs the series' rung of the ladder.

        It does if it wins the series with no hint, or if it is the guided game and has ended.
        """
        if self.rung is None or not self._ends_with(game):
            return False
        return self.guided or (self.score_at(game).winner in self.host.people and not self.hinted)

    def _note_result(self, game: Game) -> None:
        self.profile.results.add_to_totals(self.number)
        self._at_end = self.profile.scores.read(self.number).score
        if not self._ends_with(game):
            self._journal.mark_next_due()
        elif self.rung is not None and self._climbs_with(game):
            self.profile.climb(self.rung)
