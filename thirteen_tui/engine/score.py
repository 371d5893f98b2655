"""The score of a series: games at one table, played until someone has won so many."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thirteen_tui.engine.game import NOBODY
from thirteen_tui.errors import N_, Refusal

MOST_WINS = 1000


def check_wins(wins: int, circuits: int) -> None:
    """Refuse a series that cannot be played. With 0 wins there is no series."""
    if not 0 <= wins <= MOST_WINS:
        raise Refusal(N_("wins must be from 0 (no series) to {most}"), most=MOST_WINS)
    if wins and not circuits:
        raise Refusal(N_("the games of a series need a circuit limit"))


class Score(NamedTuple):
    """How many games each player has won. A shared first place counts for each who shares it."""

    wins: int = 0
    """How many wins take the series. With 0, the games are only counted."""
    won: Mapping[str, int] = NOBODY
    games: int = 0
    """How many games have been finished."""
    winner: str | None = None
    """Whoever ended a game with enough wins, and with more than anyone else."""

    def won_by(self, firsts: Iterable[str]) -> "Score":
        """The score after one more game, in which these players came first.

        A series that has a winner is final, so its score stays as it is.
        """
        if self.winner:
            return self
        won = Counter(self.won) + Counter(firsts)
        most = max(won.values(), default=0)
        leaders = [player for player in won if won[player] == most]
        decided = 0 < self.wins <= most and len(leaders) == 1
        return Score(self.wins, won, self.games + 1, leaders[0] if decided else None)
