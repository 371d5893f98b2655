"""A shared series' score: it follows people, it is final, and every history agrees with it."""

import asyncio
import os
import sqlite3
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from tests.support.clubs import (
    arrive,
    at_rest,
    finish,
    game,
    joins,
    next_game,
    opens,
    person,
    returns,
    starts,
    walks_in,
)
from tests.support.games import play_until, table_of
from thirteen_tui import limits
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.history import history_lines
from thirteen_tui.play.series import Series
from thirteen_tui.store.journal import SavedGame

CLOCK = 20
ENGLISH = translator("en")


def history_of(session):
    return list(history_lines(session.profile, ENGLISH))


def half(question):
    return (question.least + question.most) // 2


async def until_won(*people):
    """Gives whoever is first to win a game outright."""
    await finish(*people, amount=half)
    while len(game(people[0]).leaders()) > 1:
        await next_game(*people)
        await finish(*people, amount=half)
    return next(each for each in people if [each.name] == game(each).leaders())


async def test_wins_follow_a_person_and_not_the_name_that_they_had(club):
    ann = opens(arrive(club, "Ann"), seats=2, wins=9)
    bea = joins(arrive(club, "Bea"), ann)
    winner = await until_won(starts(ann), bea)
    other, name = bea if winner is ann else ann, winner.name
    wins, others_wins = (ann.room().score.won.get(each.name, 0) for each in (winner, other))
    winner.rename("Nina")
    assert ann.room().score.won[name] == wins  # The standings of that game still say so.
    await next_game(ann, bea)
    other.rename(name)
    await finish(ann, bea)
    wins += "Nina" in game(ann).leaders()
    others_wins += game(ann).leaders() != ["Nina"]
    await next_game(ann, bea)
    assert +Counter(ann.room().score.won) == +Counter({"Nina": wins, name: others_wins})
    assert history_of(winner)[0].result == f"{wins}:{others_wins} so far"


async def test_a_newcomer_with_a_leavers_name_does_not_get_their_wins(club):
    ann = opens(arrive(club, "Ann"), seats=2, wins=9)
    bea = joins(arrive(club, "Bea"), ann)
    while await until_won(starts(ann), bea) is not bea:
        await next_game(ann, bea)
    wins = ann.room().score.won["Bea"]
    bea.leave()
    bea.rename("Beatrice")
    await next_game(ann)
    await finish(ann)
    newcomer = joins(arrive(club, "Bea", "another key"), ann)
    ann.let_in(person(ann, "Bea").id)
    await next_game(ann, newcomer)
    assert ("Bea" in ann.room().score.won, ann.room().score.won["Bea 2"]) == (False, wins)


async def test_a_finished_series_is_final_when_its_champion_is_removed(start_club):
    club = start_club()
    ann = opens(arrive(club, "Ann"), seats=2, wins=1)
    bea = joins(arrive(club, "Bea"), ann)
    while await until_won(starts(ann), bea) is not bea:
        await next_game(ann, bea)
    score = ann.room().score
    ann.remove(person(ann, "Bea").id)
    club = start_club()
    ann, bea = returns(arrive(club, "Ann")), arrive(club, "Bea")
    assert (ann.room().score, score.winner) == (score, "Bea")
    await next_game(ann)
    lost, won = history_of(ann)[1], history_of(bea)[0]
    assert (lost.won, won.won, lost.winner) == (False, True, won.winner)
    assert history_of(ann)[0].result == "0:0 so far"


async def test_a_play_now_game_that_is_kept_is_waiting_in_the_history(club):
    ann = walks_in(arrive(club, "Ann"))
    await finish(ann)
    await next_game(ann)
    await at_rest(ann)
    ann.step_away()
    kept, over = history_of(ann)
    assert (kept.result, kept.goes_on, over.goes_on) == ("waiting for you", True, False)
    ann.enter(kept.kept_at, sit=False)
    assert ann.room().number == 2
    ann.leave()
    assert not history_of(ann)[0].goes_on


class Party:
    """Five people at one table, who do at random all that could upset a series."""

    def __init__(self, chance, start_club):
        self.chance, self.start_club, self.club = chance, start_club, start_club(CLOCK)
        self.here = {"p0": opens(arrive(self.club, "p0"), 3, 100, wins=2)}
        self.code, self.everyone = self.here["p0"].room().code, [f"p{n}" for n in range(5)]
        self.known_as = {}
        """Who has had each name. No name is used twice, so a record says who won."""
        self.put_out = {}
        """For each person removed or banned, the first game whose series was still open."""

    def act(self):
        who = self.chance.choice(self.everyone)
        if who not in self.here:
            self.here[who] = arrive(self.club, who)
        session = self.here[who]
        if not (view := session.room()):
            return session.join(self.code)
        acts = {
            lambda: self.play(session): 400,
            lambda: session.vote(True): 40,
            lambda: session.let_in(view.people[0].id): 20,
            session.start: 10,
            lambda: self.rename(who): 4,
            lambda: self.here.pop(who).close(): 2,
            lambda: self.remove(session): 2,
            lambda: self.ban(who): 0.4,
            self.restart: 0.3,
        }
        return self.chance.choices(list(acts), list(acts.values()))[0]()

    def play(self, session):
        session.stir()
        session.seen()
        if question := session.turn().question:
            session.answer(question, self.chance.randint(question.least, question.most))

    def rename(self, who):
        self.known_as[name := f"{who} as {len(self.known_as)}"] = who
        self.here[who].rename(name)

    def remove(self, session):
        other = self.chance.choice(session.room().people)
        if not other.is_me:
            view = session.room()
            session.remove(other.id)
            self.replace(self.known_as.get(other.name, other.name), view)

    def ban(self, who):
        if (view := self.here[who].room()).role == "player" and view.present > 1:
            self.club.expel(self.here[who].identity)
            self.replace(who, view)

    def replace(self, who, view):
        self.put_out[who] = view.number + bool(view.score.winner)
        self.everyone[self.everyone.index(who)] = f"p{5 + len(self.put_out)}"

    def restart(self):
        self.club, self.here = self.start_club(CLOCK), {}


@pytest.mark.parametrize("seed", range(int(os.environ.get("CROWD_SEEDS", 2))))
async def test_a_series_has_one_winner_and_every_history_agrees_whatever_people_do(
    start_club, database, time_passes, monkeypatch, seed
):
    for limit in ("CHANGES", "WRONG_CODES", "TABLE_LINES"):
        monkeypatch.setattr(limits, limit, limits.Rate(10**6, 1))
    party, announced = Party(Random(seed), start_club), {}
    for turn in range(1, 20_000):
        if len(announced) == 3:
            break
        for _ in range(3):
            with suppress(Refusal):
                party.act()
        for view in filter(None, (session.room() for session in party.here.values())):
            if view.score.winner:
                winner = party.known_as.get(view.score.winner, view.score.winner)
                assert announced.setdefault(view.number, winner) == winner
        await (asyncio.sleep(0) if turn % 50 else time_passes(CLOCK + 1))

    histories = {
        who: history_of(arrive(party.club, who)) for who in {*party.everyone, *party.put_out}
    }
    lines = [(who, line) for who, history in histories.items() for line in history]
    assert len(announced) == 3
    for last, champion in announced.items():
        ((first,),) = database.read("SELECT first_game FROM games WHERE id = ?", last)
        assert not database.read("SELECT 1 FROM games WHERE first_game = ? AND id > ?", first, last)
        firsts = (SavedGame(database, number).winners() for number in range(first, last + 1))
        won = Counter(party.known_as.get(name, name) for names in firsts for name in names)
        rival = max(
            (
                won[who]
                for who in won
                if who != champion and party.put_out.get(who, last + 1) > last
            ),
            default=0,
        )
        assert won[champion] > max(1, rival)
        assert party.put_out.get(champion, last + 1) > last
        for who, line in lines:
            if line.number == first:
                assert line.winner.endswith(f", {won[champion]}:{rival}")
                assert line.won == (who == champion)


@pytest.fixture
def steps_taken(monkeypatch):
    """Counts the steps of SQLite's machine, which unlike a clock is the same on every run."""
    steps, connect = Counter(), sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.update(["all"]), 1)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counting)
    return steps


@pytest.mark.parametrize("wins", [0, 1000])
async def test_the_history_and_the_next_game_read_no_more_after_many_games(steps_taken, club, wins):
    ann = starts(opens(arrive(club, "Ann"), seats=2, wins=wins, cast=["cautious"]))
    own, costs = Series.begin(ann.profile, table_of(bots=1, cast=["cautious"]), wins=wins), []
    for _ in range(16):
        play_until(own.host)
        await finish(ann)
        ann.standings_seen()
        steps_taken.clear()
        own = own.next_game()
        await next_game(ann)
        assert [line.last_game for line in islice(history_lines(ann.profile, ENGLISH), 2)]
        assert ann.profile.history.unfinished() == own.number
        assert ann.missed_game() is None
        costs.append(steps_taken["all"])
    assert min(costs[-4:]) <= max(costs[3:7])
