"""A match: short games at one table, until someone has won so many."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thirteen_tui.engine.game import NOBODY, Game
from thirteen_tui.errors import N_, Refusal

MOST_WINS = 1000


def check_wins(wins: int, circuits: int) -> None:
    """Refuse a match that cannot be played. With 0 wins there is no match."""
    if not 0 <= wins <= MOST_WINS:
        raise Refusal(N_("wins must be from 0 (no match) to {most}"), most=MOST_WINS)
    if wins and not circuits:
        raise Refusal(N_("the games of a match need a circuit limit"))


class Score(NamedTuple):
    """How many games each player has won. A shared first place counts for each who shares it."""

    wins: int = 0
    """How many take the match. With 0, the games are only counted."""
    won: Mapping[str, int] = NOBODY
    games: int = 0

    @property
    def winner(self) -> str | None:
        """Whoever has enough wins, and more than anyone else."""
        most = max(self.won.values(), default=0)
        leaders = [player for player, won in self.won.items() if won == most]
        return leaders[0] if 0 < self.wins <= most and len(leaders) == 1 else None

    def after(self, game: Game) -> "Score":
        """The score with this finished game counted."""
        return self.won_by(game.leaders())

    def won_by(self, winners: Iterable[str]) -> "Score":
        """The score after one more game, in which these players came first."""
        return Score(self.wins, Counter(self.won) + Counter(winners), self.games + 1)
