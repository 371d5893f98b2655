"""People at shared tables, with no screen and no network."""

import asyncio

from tests.support.apps import until
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.journal import SavedGame

NEVER = 600


class Person:
    """A visitor, and the one table that they are looking at."""

    def __init__(self, club, name, key=True, address="", **options):
        key = f"key of {name}" if key is True else key or None
        self.club, self.visitor = club, club.admit(name, key, address, **options)
        self.room = self.viewer = None

    @property
    def name(self):
        return self.visitor.name

    def open(self, seats=4, purse=1000, minimum=10, circuits=1, private=False, cast=()):
        table = self.club.lay_table(self.visitor, seats, purse, minimum, circuits, cast=cast)
        return self.watch(self.club.open_room(self.visitor, table, "instant", private=private))

    def play_now(self):
        return self.watch(self.club.play_now(self.visitor))

    def join(self, room):
        room.sit(self.visitor)
        return self.watch(room)

    def watch(self, room):
        self.look_away()
        room.access.check_entry(self.visitor)
        self.room, self.viewer = room, Viewer(self.name, lambda: None)
        room.watch(self.viewer)
        return self

    def start(self):
        self.room.start(self.visitor)
        return self

    def look_away(self):
        if self.room:
            self.room.unwatch(self.viewer)

    def leave(self):
        self.room.stand(self.name)
        self.look_away()

    def drop(self):
        self.look_away()
        self.club.release(self.visitor)


async def play(people, condition, amount=lambda question: question.default):
    """These people answer until the condition holds."""
    room = people[0].room
    deadline = asyncio.get_running_loop().time() + 30
    while not condition():
        assert asyncio.get_running_loop().time() < deadline, room.game
        for person in people:
            if question := room.question_for(person.name):
                room.answer(question, amount(question))
        await asyncio.sleep(0)


async def finish(*people):
    await play(people, lambda: people[0].room.game.ended)


async def rematch(*people):
    room = people[0].room
    number = room.number
    for person in people:
        room.vote(person.visitor)
    await until(lambda: room.number != number)


async def settle():
    """Let every table make the moves that it can."""
    for _ in range(50):
        await asyncio.sleep(0)


def events(room):
    return SavedGame(room.house.database, room.number).recording()[1]


def run_out_the_clock(room):
    room.clock.deadline = asyncio.get_running_loop().time()
    room.wake()
