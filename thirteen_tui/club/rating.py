"""Rating a finished game. Only the order among members counts, so no choice of terms can help."""

from collections.abc import Callable

from openskill.models import PlackettLuce

from thirteen_tui.store.ratings import Entrant, Rating, Ratings

GAMES_TO_COUNT_AS_OPPONENT = 3

_MOST_OPPONENTS = 7
"""The most opponents that count in a game, since the model's work grows with their square."""
_MODEL = PlackettLuce()
_UNRATED = Rating(_MODEL.mu, _MODEL.sigma, games=0, counted=0)


def rate(ratings: Ratings, number: int) -> None:
    """Save what a finished game does to its entrants' ratings."""
    for key, rating in rated(ratings.entrants(number), ratings.of).items():
        ratings.save(key, rating)


def rated(entrants: list[Entrant], rating_of: Callable[[str], Rating | None]) -> dict[str, Rating]:
    """Each entrant's rating after the game, by key."""
    if len(entrants) < 2:
        return {}
    before, after = {one: rating_of(one.key) or _UNRATED for one in entrants}, {}
    for entrant, rating in before.items():
        opponents = [other for other in entrants if _counts(entrant, other, before[other])]
        if opponents:
            field = (entrant, *opponents[:_MOST_OPPONENTS])
            teams = [[_MODEL.rating(before[one].mu, before[one].sigma)] for one in field]
            moved = _MODEL.rate(teams, ranks=[-float(one.net) for one in field])[0][0]
            rating = Rating(moved.mu, moved.sigma, rating.games, rating.counted + 1)
        after[entrant.key] = rating._replace(games=rating.games + 1)
    return after


def _counts(entrant: Entrant, other: Entrant, others_rating: Rating) -> bool:
    """Whether a result against this opponent may move the entrant's rating."""
    # Keys cost nothing, so beating a second key of one's own, or a new one, must gain nothing.
    if other == entrant or (entrant.address and entrant.address == other.address):
        return False
    if others_rating.games < GAMES_TO_COUNT_AS_OPPONENT:
        return False
    # An owner who removes someone neither beats them nor escapes their lead.
    return not min(entrant, other, key=lambda one: one.net).removed
