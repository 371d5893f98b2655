"""The history and the leaderboard, line by line."""

from datetime import timedelta, timezone

from tests.support.clubs import NEVER, arrive, at_rest, finish, joins, opens, starts, walks_in
from tests.support.games import play_until, table_of
from tests.support.listeners import Person
from thirteen_tui.club.club import Club
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series


async def test_the_history_is_read_ten_at_a_time_and_reviews_goes_on_and_deletes(database):
    profile = Profile(database)
    ann = Person(None, profile=profile)
    ann.zone = timezone(timedelta(hours=9))
    await ann.types("history").hears("No games yet")
    series = Series.begin(profile, table_of(bots=1), "3", wins=3)
    play_until(series.host)
    series.next_game().close()
    for _ in range(10):
        Series.begin(profile, table_of(bots=1)).close()
    database.write("UPDATE games SET started = 0")

    ann.types("history", "review 1", "more", "more")
    await ann.hears(
        r"Game 12, 1970-01-01 09:00, unfinished\. Players: Ann, Boris\.\n(Game .*\n){9}Type"
    )
    await ann.hears("'1' is not a number in the list")
    await ann.hears(r"Series 1, .*, \d:\d so far\..*\n.*\nThat is all")
    await ann.types("review 1").hears(r"Game 1 of 2\.(.|\n)*Luck(.|\n)*Review the next game")
    await ann.types("", "delete 12", "", "delete 11", "yes").hears("Deleted")
    assert profile.history.numbers()[-2:] == [10, 12]
    await ann.types("continue 1").hears("Games won")
    await ann.hears("Your card is")
    ann.visit.cancel()


async def test_on_a_server_the_history_leads_to_a_kept_seat_and_the_leaders_are_told(database):
    club = Club(database, "instant", NEVER)
    ann = opens(arrive(club, "Ann"), seats=2)
    bea = joins(arrive(club, "Bea"), ann)
    await finish(starts(ann), bea)
    ann.leave()
    listener = Person(ann)
    await listener.types("leaderboard").hears(
        r"Ann has no place yet\. Games: 1\. Winnings: -?\d+\.\nBea"
    )
    await at_rest(walks_in(ann))
    ann.step_away()
    await listener.types("history").hears(r"Game 2, .*, waiting for you(.|\n)*Game 1, .* Winner: ")
    await listener.types("continue 1").hears("no more of that to play")
    await listener.types("continue 2").hears("Press Enter for")
    assert ann.room().number == 2
    listener.visit.cancel()
    club.halt()
