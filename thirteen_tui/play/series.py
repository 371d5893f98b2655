"""A series: short games at one table, until someone has won so many."""

from thirteen_tui.errors import N_, Refusal

MOST_WINS = 1000


def check_wins(wins: int, circuits: int) -> None:
    """Refuse a series that cannot be played. With 0 wins there is no series."""
    if not 0 <= wins <= MOST_WINS:
        raise Refusal(N_("wins must be from 0 (no series) to {most}"), most=MOST_WINS)
    if wins and not circuits:
        raise Refusal(N_("the games of a series need a circuit limit"))
