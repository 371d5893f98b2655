"""A player's finished games, added up."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from thirteen_tui.analysis.review import chance_lost, decisions_in
from thirteen_tui.errors import Refusal
from thirteen_tui.store.database import Database
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.results import Finished, Results

TREND_GAMES = 40


class Rivalry(NamedTuple):
    """Results against one character."""

    games: int
    firsts: int
    """The player's first places in those games."""
    ahead: float
    """How often the player finished above a bot of this character. A tie counts as half."""


class Career:
    """Counts every saved game at once. The chance lost takes a review of each, so it is kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._results = Results(database)
        self.games = self._results.finished()
        self.hinted = len(self._results.hinted() & {game.number for game in self.games})
        self._recent = [game for game in self.games if game.table.circuits][-TREND_GAMES:]
        self._lost = {game.number: game.chance_lost for game in self._recent}

    @property
    def firsts(self) -> int:
        return _firsts(self.games)

    @property
    def even_share(self) -> float:
        """The share of first places that luck alone would give at these tables."""
        return sum(1 / len(game.purses) for game in self.games) / max(1, len(self.games))

    @property
    def trend(self) -> list[float]:
        """The chance lost in each of the latest games that have been reviewed, oldest first."""
        return [lost for lost in self._lost.values() if lost is not None]

    @property
    def unreviewed(self) -> int:
        return len(self._lost) - len(self.trend)

    def rivalries(self) -> dict[str, Rivalry]:
        """By the key of the character."""
        met: dict[str, list[Finished]] = {}
        seats, beaten = Counter[str](), Counter[str]()
        for game in self.games:
            own = game.purses[game.player]
            for character in dict.fromkeys(game.table.bots.values()):
                met.setdefault(character, []).append(game)
            for bot, character in game.table.bots.items():
                theirs = game.purses.get(bot, 0)
                seats[character] += 2
                beaten[character] += (own > theirs) + (own >= theirs)
        return {
            character: Rivalry(len(games), _firsts(games), beaten[character] / seats[character])
            for character, games in met.items()
        }

    async def fill_trend(self) -> AsyncIterator[None]:
        """Review what the trend lacks, newest first, and yield after each game."""
        for game in reversed(self._recent):
            if self._lost[game.number] is not None:
                continue
            try:
                recording = SavedGame(self._database, game.number).recording()
            except Refusal:  # Damaged, or deleted in another window.
                del self._lost[game.number]
            else:
                lost = chance_lost(await decisions_in(*recording), game.player)
                self._lost[game.number] = lost
                with suppress(Refusal):  # With a full disk, it is only worked out again next time.
                    self._results.keep_chance_lost(game.number, lost)
            yield


def _firsts(games: Sequence[Finished]) -> int:
    return sum(game.place.place == 1 for game in games)
