"""Rating a finished game. Only the order among people counts, so no choice of terms can help.

Keys cost nothing to make. The rest of this module keeps spare ones from being of any use.
"""

import time
from collections.abc import Container, Mapping

from openskill.models import PlackettLuce

from thirteen_tui.engine.game import Game
from thirteen_tui.store.ratings import Entrant, Rating, Ratings

GAMES_TO_COUNT_AS_OPPONENT = 3
MEETINGS_A_DAY = 3

_MOST_OPPONENTS = 7
"""The model's work grows with the square of the field."""
_MODEL = PlackettLuce()


def rate(ratings: Ratings, number: int, game: Game, removed: Container[str]) -> None:
    """`removed` holds the keys of those whom the owner put out."""
    places = {name: place for place, name, _chips in game.standings()}
    day = int(time.time() // 86400)
    with ratings.database.transaction():
        entrants = [entrant for entrant in ratings.take_entrants(number) if entrant.name in places]
        if len(entrants) < 2:
            return
        before = {
            entrant: ratings.of(entrant.key) or _first(ratings, entrant) for entrant in entrants
        }
        for entrant, rating in before.items():
            met = ratings.meetings(entrant.key, day)
            opponents = [
                other
                for other in entrants
                if _counts(entrant, other, before)
                and met.get(other.key, 0) < MEETINGS_A_DAY
                # Removing someone neither beats them nor undoes their lead.
                and max(entrant, other, key=lambda one: places[one.name]).key not in removed
            ][:_MOST_OPPONENTS]
            if opponents:
                field = (entrant, *opponents)
                rating = _moved([before[one] for one in field], [places[one.name] for one in field])
                games = {other.key: met.get(other.key, 0) + 1 for other in opponents}
                ratings.save_meetings(entrant.key, day, games)
            ratings.save(entrant.key, rating._replace(games=rating.games + 1))


def _first(ratings: Ratings, entrant: Entrant) -> Rating:
    """A new key starts from the worst rating at its address, so bad luck cannot be thrown away."""
    lowest = ratings.lowest_at(entrant.address)
    mu = _MODEL.mu if lowest is None else min(lowest, _MODEL.mu)
    return Rating(mu, _MODEL.sigma, 0, 0, entrant.address)


def _counts(entrant: Entrant, other: Entrant, ratings: Mapping[Entrant, Rating]) -> bool:
    """Nothing is won from a key made for the occasion, or from one's own second key."""
    same_address = entrant.address and entrant.address == other.address
    known = ratings[other].games >= GAMES_TO_COUNT_AS_OPPONENT
    return other != entrant and known and not same_address


def _moved(field: list[Rating], places: list[int]) -> Rating:
    """The first player's rating after this result."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in field]
    after = _MODEL.rate(teams, ranks=list(map(float, places)))[0][0]
    return field[0]._replace(mu=after.mu, sigma=after.sigma, counted=field[0].counted + 1)
