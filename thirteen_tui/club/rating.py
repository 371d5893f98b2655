"""Rating a finished game. Only the order among members counts, so no choice of terms can help."""

from openskill.models import PlackettLuce

from thirteen_tui.store.ratings import Entrant, Rating, Ratings

GAMES_TO_COUNT_AS_OPPONENT = 3

_MOST_OPPONENTS = 7
"""The model's work grows with the square of the field."""
_MODEL = PlackettLuce()
_UNRATED = Rating(_MODEL.mu, _MODEL.sigma, games=0, counted=0)


def rate(ratings: Ratings, number: int) -> None:
    entrants = ratings.entrants(number)
    if len(entrants) < 2:
        return
    before = {entrant: ratings.of(entrant.key) or _UNRATED for entrant in entrants}
    for entrant, rating in before.items():
        opponents = [other for other in entrants if _counts(entrant, other, before[other])]
        if field := opponents[:_MOST_OPPONENTS]:
            teams = [
                [_MODEL.rating(before[one].mu, before[one].sigma)] for one in (entrant, *field)
            ]
            ranks = [-float(one.net) for one in (entrant, *field)]
            after = _MODEL.rate(teams, ranks=ranks)[0][0]
            rating = Rating(after.mu, after.sigma, rating.games, rating.counted + 1)
        ratings.save(entrant.key, rating._replace(games=rating.games + 1))


def _counts(entrant: Entrant, other: Entrant, others_rating: Rating) -> bool:
    """Whether a result against this opponent may move the entrant's rating."""
    # Keys cost nothing, so beating a second key of one's own, or a new one, must gain nothing.
    if other == entrant or (entrant.address and entrant.address == other.address):
        return False
    if others_rating.games < GAMES_TO_COUNT_AS_OPPONENT:
        return False
    # An owner who removes someone neither beats them nor escapes their lead.
    return not min(entrant, other, key=lambda one: one.net).removed
