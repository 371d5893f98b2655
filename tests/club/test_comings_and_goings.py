"""A seeded crowd does everything that people can, in any order, through restarts."""

import asyncio
from contextlib import suppress
from random import Random

import pytest

from tests.support.apps import until
from tests.support.clubs import Person, run_out_the_clock
from thirteen_tui.club import loop, owner, seats
from thirteen_tui.club.names import likeness
from thirteen_tui.engine.events import Join, Leave, Refill
from thirteen_tui.errors import Refusal
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame

NAMES = ["Ann", "ann", "Аnn", "Bea", "Boris", "gleb", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class Crowd:
    def __init__(self, chance, start_club):
        self.chance, self.start_club = chance, start_club
        self.club, self.here, self.passes = start_club(), {}, {}

    def act(self):
        who = self.chance.randrange(len(NAMES))
        if who not in self.here:
            return self.arrive(who)
        person = self.here[who]
        if not person.room or person.room.closed:
            return self.choose_table(person)
        room, visitor = person.room, person.visitor
        if self.chance.random() < 0.85:
            room.stirred_by(person.name)
            if question := room.question_for(person.name):
                room.answer(question, self.chance.randint(question.least, question.most))
            return None
        other = self.chance.choice(list(self.here.values()))
        actions = [
            *[lambda: room.start(visitor), lambda: room.vote(visitor)] * 5,
            *[lambda: owner.let_in(room, visitor, other.visitor.identity)] * 3,
            *[lambda: room.deadline and run_out_the_clock(room)] * 3,
            lambda: person.name in room.players and room.ask_for_purse(person.name),
            lambda: room.sit(visitor),
            lambda: owner.lock(room, visitor, self.chance.random() < 0.2),
            lambda: other.room is room and owner.remove(room, visitor, other.visitor.identity),
            lambda: self.club.reception.rename(visitor, self.chance.choice(NAMES)),
            lambda: self.here.pop(who).drop(),
            lambda: (person.leave(), setattr(person, "room", None)),
        ]
        return self.chance.choice(actions)()

    def arrive(self, who):
        person = self.here[who] = Person(self.club, NAMES[who], f"key {who}" if who % 3 else False)
        remembered = self.passes.pop(who, "")
        with suppress(Refusal):
            if remembered and self.chance.random() < 0.8:
                self.club.find(person.visitor, remembered)
        self.passes[who] = person.visitor.guest_pass
        if room := self.club.room_of(person.visitor):
            person.watch(room)

    def choose_table(self, person):
        roll, rooms = self.chance.random(), list(self.club.rooms.values())
        if roll < 0.1:
            person.play_now()
        elif roll < 0.3 or not rooms:
            terms = [
                self.chance.choice(options) for options in ((2, 3, 5), (20, 200), (10,), (0, 1, 1))
            ]
            person.open(*terms)
        else:
            (person.join if roll < 0.9 else person.watch)(self.chance.choice(rooms))

    def restart(self):
        before = self.seating()
        self.club, self.here = self.start_club(), {}
        assert self.seating() == before

    def seating(self):
        rooms = self.club.rooms.values()
        return {room.number: (room.game, room.terms, set(room.players)) for room in rooms}


def check_chips(saved):
    """Chips come only with a seat or a refill, and once under way no result leaves the game."""
    chips = saved.table.purse * len(saved.table.players)
    for before, (*_, event), after in saved.steps():
        if isinstance(event, Join | Refill):
            chips += event.purse
        elif isinstance(event, Leave):
            assert not (before.table.circuits and before.banker)
            chips -= event.purse
        assert sum(after.holdings().values()) == chips


@pytest.mark.parametrize("seed", range(3))
async def test_every_chip_is_kept_and_every_table_closes(start_club, database, monkeypatch, seed):
    monkeypatch.setattr(loop, "duration", lambda step, pace: 0)
    crowd = Crowd(Random(seed), start_club)
    for turn in range(1, 3001):
        for _ in range(4):
            with suppress(Refusal):
                crowd.act()
        await asyncio.sleep(0)
        assert len({likeness(person.name) for person in crowd.here.values()}) == len(crowd.here)
        if turn % 1100 == 0:
            crowd.restart()

    club = crowd.club
    for person in crowd.here.values():
        person.drop()
    monkeypatch.setattr(seats, "EXPECTED_BACK_FOR", 0)
    rooms = club.rooms.values()
    await until(lambda: not [room.wake() for room in rooms if room.game.ended])
    for room in rooms:
        for name in room.players:
            room.stand(name)
    await until(lambda: not club.rooms)

    games = History(database).summaries()
    assert sum(game.winners is not None for game in games) > 10
    assert database.read("SELECT 1 FROM rooms WHERE evening != game")
    assert not club.house.rooms.open_codes()
    assert database.read("SELECT count(*) FROM places GROUP BY game HAVING sum(net)") == []
    for game in games:
        check_chips(SavedGame(database, game.number))
