"""A seeded crowd sends any command in any order, through drops and restarts."""

import asyncio
import os
from contextlib import suppress
from random import Random

import pytest

from tests.support.clubs import arrive, game, opens, until
from thirteen_tui import limits
from thirteen_tui.club.names import likeness
from thirteen_tui.engine.events import Join, Leave, Refill, Stake
from thirteen_tui.errors import Refusal
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame

NAMES = ["Ann", "ann", "Аnn", "Bea", "Boris", "gleb", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
PEOPLE = 9
CLOCK = 20


class Crowd:
    """Nine people, each always at one address. Every third is a guest."""

    def __init__(self, chance, start_club):
        self.chance, self.start_club = chance, start_club
        self.club, self.here, self.passes = start_club(CLOCK), {}, {}
        self.private_codes, self.removed, self.removed_in_play = set(), set(), set()
        self.owners_acts = 0

    def act(self):
        who = self.chance.randrange(PEOPLE)
        if who not in self.here:
            self.arrive(who)
        elif not self.here[who].room():
            self.choose_table(self.here[who])
        elif self.chance.random() < 0.88:
            self.take_turn(self.here[who])
        elif self.chance.random() < 0.35:
            self.act_as_owner(self.here[who])
        else:
            self.do_anything(who)

    def arrive(self, who):
        key = f"SECRET key {who}" if who % 3 else False
        session = self.here[who] = arrive(self.club, NAMES[who], key, f"SECRET address {who}")
        with suppress(Refusal):
            if self.passes.get(who) and self.chance.random() < 0.8:
                session.join(self.passes[who])
        self.passes[who] = session.me().guest_pass
        session.return_to_seat()

    def choose_table(self, session):
        pick, roll = self.chance.choice, self.chance.random()
        views = [view for other in self.here.values() if (view := other.room())]
        if roll < 0.1:
            session.play_now()
        elif roll < 0.25 or not views:
            private, circuits = pick((True, False)), pick((0, 1, 1, 1))
            wins = circuits and pick((0, 2))
            opens(
                session, pick((2, 3, 5)), pick((20, 200)), 10, circuits, wins=wins, private=private
            )
            self.private_codes |= {session.room().code} if private else set()
        elif roll < 0.4:
            session.enter(self.chance.randrange(pick(views).number + 1), sit=roll < 0.35)
        else:
            session.join(pick(views).code, sit=roll < 0.9)

    def take_turn(self, session):
        session.stir()
        session.seen()
        if question := session.turn().question:
            session.answer(question, self.chance.randint(question.least, question.most))

    def act_as_owner(self, session):
        view = session.room()
        other = self.chance.choice(view.people)
        acts = {
            "start": session.start,
            "let in": lambda: session.let_in(view.people[0].id),
            "lock": lambda: session.lock(self.chance.random() < 0.2),
            "remove": lambda: session.remove(other.id),
        }
        (act,) = self.chance.choices(list(acts), (6, 4, 1, 1))
        was_owner = session.room().is_owner
        acts[act]()
        assert was_owner
        self.owners_acts += 1
        if act == "remove":
            self.removed.add((view.code, other.id))
            if view.stage == "playing":
                names = session.room().removed - view.removed
                self.removed_in_play |= {(view.number, name) for name in names}

    def do_anything(self, who):
        session, pick = self.here[who], self.chance.choice
        commands = {
            lambda: session.vote(self.chance.random() < 0.9): 10,
            session.sit: 2,
            session.ask_for_purse: 2,
            lambda: session.set_connected(self.chance.random() < 0.8): 2,
            lambda: session.set_auto(pick((True, False))): 1,
            lambda: session.rename(pick(NAMES)): 2,
            lambda: session.say("hello"): 1,
            lambda: session.mute(pick(session.room().people).id, pick((True, False))): 1,
            lambda: self.answer_for_another(session): 2,
            lambda: self.here.pop(who).close(): 1,
            session.step_away: 0.5,
            session.leave: 1,
        }
        self.chance.choices(list(commands), list(commands.values()))[0]()

    def answer_for_another(self, session):
        for other in self.here.values():
            question = other.room() and other.turn().question
            if question and other is not session:
                with pytest.raises(Refusal):
                    session.answer(question, question.least)

    def restart(self):
        before = self.seating()
        self.club, self.here = self.start_club(CLOCK), {}
        assert self.seating() == before

    def seating(self):
        return {
            room.number: (room.game, room.terms, {seat.name for seat in room.seats.players})
            for room in self.club.rooms.values()
        }

    def check_views(self):
        assert len({likeness(each.name) for each in self.here.values()}) == len(self.here)
        for session in self.here.values():
            view, lobby = session.room(), session.lobby()
            shown = repr((view, lobby, session.notices()))
            assert "SECRET" not in shown
            assert "guest:" not in shown
            assert not any(each and each in shown for each in self.passes.values())
            for listing in lobby.rooms:
                private = self.club.rooms[listing.id].code in self.private_codes
                assert not private or session.name in listing.players
            if view:
                assert [each.name for each in view.people if each.is_me] == [session.name]
                assert not [each for each in view.people if (view.code, each.id) in self.removed]
                if view.stage == "over":
                    winners = {(view.number, name) for name in game(session).leaders()}
                    assert not winners & self.removed_in_play
                turn = session.turn()
                question = turn.held.question if turn.held else turn.question
                assert not question or question.player == view.seat_name


def check_chips(saved):
    """Chips come only with a seat or a refill, and go only with a player who leaves."""
    chips = saved.table.purse * len(saved.table.players)
    for _before, (*_, event), after in saved.steps():
        if isinstance(event, Join | Refill):
            chips += event.purse
        elif isinstance(event, Leave):
            chips -= event.purse
        assert sum(after.holdings().values()) == chips


def check_order_of_stakes(saved):
    """People stake from the banker's left, and the bots after them."""
    for before, (event, *_), _after in saved.steps():
        if isinstance(event, Stake):
            waiting = [p for p in before.left_of(before.banker) if p in before.unstaked]
            assert event.player == min(waiting, key=before.bots.__contains__)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CROWD_SEEDS", 2))))
async def test_the_clubs_rules_hold_whatever_people_do(
    start_club, database, time_passes, monkeypatch, seed
):
    monkeypatch.setattr(limits, "CHANGES", limits.Rate(10**6, 1))
    crowd = Crowd(Random(seed), start_club)
    for turn in range(1, 1601):
        for _ in range(4):
            with suppress(Refusal):
                crowd.act()
        await asyncio.sleep(0)
        if turn % 10 == 0:
            crowd.check_views()
        if turn % 100 == 0:
            await time_passes(CLOCK + 1)
        if turn % 600 == 0:
            crowd.restart()

    rooms = crowd.club.rooms
    for session in crowd.here.values():
        session.close()
    for room in list(rooms.values()):
        for seat in room.seats.players:
            room.stand(seat.identity)
    await until(lambda: not rooms)

    games = History(database).summaries()
    assert sum(each.winners is not None for each in games) > 4
    assert crowd.owners_acts > 4
    assert database.read("SELECT 1 FROM rooms WHERE evening != game")
    assert not database.read("SELECT 1 FROM rooms WHERE NOT closed")
    two_seats = "SELECT 1 FROM places JOIN seats USING (game, name) GROUP BY game, identity"
    assert not database.read(f"{two_seats} HAVING count(*) > 1")
    for each in games:
        check_chips(SavedGame(database, each.number))
        check_order_of_stakes(SavedGame(database, each.number))
