"""Beginning, resuming and going on with a game or a series of one's own."""

from typing import Self

from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.score import Score, check_wins
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play import guide
from thirteen_tui.play.host import Host
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.journal import Journal, SeriesTerms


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

    @classmethod
    def begin(
        cls,
        profile: Profile,
        table: Table,
        seed: str | None = None,
        wins: int = 0,
        rung: int | None = None,
    ) -> Self:
        """Begin a single game or, with `wins`, the first game of a series."""
        check_wins(wins, table.circuits)
        profile.check_new_game(table)
        terms = SeriesTerms(wins, rung)
        return cls(profile, Journal.begin(profile.database, table, seed, profile.owner, terms))

    @classmethod
    def begin_rung(
        cls, profile: Profile, name: str, _: Translator, rung: int | None = None
    ) -> Self:
        """Begin a series on a rung of the ladder, by default the next, or resume one left there."""
        rung = profile.next_rung() if rung is None else rung
        if rung not in profile.open_rungs():
            raise Refusal(N_("win the rung below it first"))
        if left := profile.history.unfinished(rung):
            return cls.resume(profile, left)
        seed = guide.SEED if RUNGS[rung].guided else None
        return cls.begin(profile, RUNGS[rung].table(name, _), seed, RUNGS[rung].wins, rung)

    @classmethod
    def resume(cls, profile: Profile, number: int) -> Self:
        return cls(profile, profile.history.reopen(number))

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
                following = Series.begin(profile, table, seed, self.wins, self.rung)
            elif profile.history.last_of_series(self.number) != self.number:
                following = Series.resume(profile, self.number)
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
