"""First place is won from people, and cannot be bought."""

import pytest

from tests.support.clubs import Person, finish, play, settle
from thirteen_tui.club import owner, rating
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.seating import open_table


@pytest.fixture
def ratings(club):
    return club.house.ratings


@pytest.fixture
def result(club, ratings, monkeypatch):
    """Rates a game that the named finished in this order. An address is a name's first letter."""

    def result(*names, removed=(), days_later=1):
        later = rating.time.time() + days_later * 86400
        monkeypatch.setattr(rating.time, "time", lambda: later)
        people = [Person(club, name, address=name[0]) for name in names]
        room = people[0].open(seats=len(names)).room
        for person in people[1:]:
            person.join(room)
        people[0].start()
        chips = {name: 100 - place for place, name in enumerate(names)}
        rating.rate(ratings, room.number, open_table(Table(names))._replace(purses=chips), removed)
        room.close()

    return result


@pytest.fixture
async def regulars(result):
    for _ in range(rating.GAMES_TO_COUNT_AS_OPPONENT):
        result("Ann", "Bea", "Cy")


def placed(ratings):
    return [row.name for row in ratings.leaderboard(99) if row.rating is not None]


async def test_play_against_bots_counts_for_nothing(club, ratings):
    ann = Person(club, "Ann").open(seats=2, purse=10**9).start()
    await play([ann], lambda: ann.room.game.ended, lambda question: question.most)
    assert ratings.leaderboard(9) == []


async def test_a_real_game_is_rated_once_and_not_for_a_latecomer(start_club, club, ratings):
    ann = Person(club, "Ann").open(seats=2, circuits=2)
    room, bea = ann.room, Person(club, "Bea").join(ann.room)
    await play([ann.start(), bea], lambda: room.game.runs_done)
    cy = Person(club, "Cy").join(room)
    owner.let_in(room, ann.visitor, "key of Cy")
    await finish(ann, bea, cy)
    start_club()
    await settle()
    assert {row.name: (row.games, row.net) for row in ratings.leaderboard(9)} == {
        name: (name != "Cy", room.game.net(name)) for name in ("Ann", "Bea", "Cy")
    }


async def test_those_who_beat_people_lead(result, regulars, ratings):
    for _ in range(5):
        assert placed(ratings) == []
        result("Cy", "Ann", "Bea")
    assert placed(ratings) == ["Cy", "Ann", "Bea"]


async def test_beating_keys_made_for_the_purpose_wins_nothing(result, regulars, ratings):
    before = ratings.of("key of Ann").mu
    for number in range(8):
        result("Ann", f"X{number}", f"Y{number}")
        result("Ann", "Ann's second", "Ann's third")
    assert (ratings.of("key of Ann").mu, placed(ratings)) == (before, [])


async def test_one_willing_loser_gives_no_place_and_three_games_a_day(result, regulars, ratings):
    for _ in range(9):
        result("Ann", "Bea", days_later=0)
    assert ratings.of("key of Ann").counted == rating.MEETINGS_A_DAY
    for _ in range(9):
        result("Ann", "Bea")
    assert placed(ratings) == []


async def test_bad_luck_stays_with_an_address_when_its_key_is_thrown_away(
    result, regulars, ratings
):
    result("Ann", "Bea", "Di")
    result("Di again", "Ed")
    assert (
        ratings.of("key of Di again").mu == ratings.of("key of Di").mu < ratings.of("key of Ed").mu
    )


async def test_removing_someone_neither_beats_them_nor_undoes_their_lead(result, regulars, ratings):
    before = ratings.of("key of Ann").mu
    result("Ann", "Bea", removed={"key of Bea"})
    assert ratings.of("key of Ann").mu == ratings.of("key of Bea").mu == before
    result("Bea", "Ann", removed={"key of Bea"})
    assert ratings.of("key of Ann").mu < before
