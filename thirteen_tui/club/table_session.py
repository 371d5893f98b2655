"""The half of a `Session` that is about the table its person is at."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from thirteen_tui import limits
from thirteen_tui.club import viewing
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.room import Room
from thirteen_tui.club.seating import namesake
from thirteen_tui.club.tables import Tables
from thirteen_tui.club.views import RoomView, Turn
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import may_refill
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.database import StoreError

REMOVED = N_("The owner has removed you from table {number}.")

log = logging.getLogger(__name__)


@contextmanager
def uses_store() -> Iterator[None]:
    """Decorates a command, turning a store's error into a refusal that names no file."""
    try:
        yield
    except StoreError as error:
        raise TableSession.for_visitor(error) from None


class TableSession:
    """What one person sees and does at a table. Each command checks who is asking."""

    def __init__(self, tables: Tables, invitations: Invitations, visitor: Visitor) -> None:
        self._tables, self._invitations, self._visitor = tables, invitations, visitor
        self._quotas, self._viewer = tables.quotas, visitor.viewer
        self._room: Room | None = None
        self._view: RoomView | None = None
        self._viewed: tuple[int, int] | None = None

    @staticmethod
    def for_visitor(refusal: Refusal) -> Refusal:
        """What a visitor may be told. A store's error names files, so it goes to the log."""
        if not isinstance(refusal, StoreError):
            return refusal
        log.error("%s", refusal)
        return Refusal(N_("the server cannot save just now"))

    @property
    def steps_waiting(self) -> int:
        return len(self._viewer.steps)

    def room(self) -> RoomView | None:
        """The table that I am at. It is the same object until something in it changes."""
        if not (room := self._current_room()):
            return None
        if self._viewed != (room.id, room.version):
            self._viewed = room.id, room.version
            if (view := viewing.room_view(room, self._visitor, self._invitations)) != self._view:
                self._view = view
        return self._view

    def turn(self) -> Turn:
        return viewing.turn(self._here(), self._visitor)

    def next_step(self) -> Step | None:
        return self._viewer.steps.popleft() if self._viewer.steps else None

    def starting_game(self) -> Game:
        """The position before the first step that is waiting, or else the present one."""
        return self._viewer.steps[0].before if self._viewer.steps else self._here().game

    def seen(self) -> None:
        """Report that every step has been shown. A table at which I am alone waits for this."""
        if room := self._current_room():
            room.loop.seen(self._visitor.identity)

    def stir(self) -> bool:
        """Note a key press, and say whether it brought me back from sitting out."""
        room = self._current_room()
        return room is not None and room.stir(self._visitor)

    @uses_store()
    def sit(self) -> None:
        """Take a seat, or ask for one if it is the owner's to give."""
        room, visitor = self._here(), self._visitor
        if room.seats.of(visitor.identity):
            return
        self._quotas.charge(limits.CHANGES, visitor.address)
        newcomer = visitor.identity not in room.seats.held
        if newcomer:
            self._check_seat_for(visitor)
        needs_leave = room.guards_standings or room.access.locked or room.access.suspects(visitor)
        if newcomer and needs_leave:
            room.seats.asking.add(visitor.identity)
        else:
            room.seats.take(visitor)
        room.changed()

    @uses_store()
    def leave(self) -> None:
        """Give up my seat, and go."""
        if room := self._current_room():
            room.stand(self._visitor.identity)
        self.step_away()

    def step_away(self) -> None:
        """Go, but keep my seat."""
        if room := self._current_room():
            room.depart(self._visitor)
        self._room = None

    def set_connected(self, on: bool) -> None:
        """Note that my link is down or back. Meanwhile I stay here, but count as dropped."""
        self._visitor.connected = on
        if room := self._current_room():
            room.note_visit(self._visitor)

    def answer(self, question: Question, amount: int = 0) -> None:
        room = self._here()
        seat = room.seats.of(self._visitor.identity)
        if not seat or question.player != seat.name:
            raise Refusal(N_("that is not your question"))
        room.loop.answer(question, amount)
        seat.misses = 0

    def set_auto(self, on: bool) -> None:
        """Have the deck cut and my cards turned for me."""
        self._visitor.auto = on
        self._here().loop.wake()

    def ask_for_purse(self) -> None:
        room = self._here()
        seat = room.seats.of(self._visitor.identity)
        if not (seat and may_refill(room.game, seat.name)):
            raise Refusal(N_("a fresh purse is for a player with no chips, at an endless table"))
        seat.wants_purse = True
        room.changed()

    @uses_store()
    def mark_hinted(self) -> None:
        if not ((view := self.room()) and view.coached):
            raise Refusal(N_("hints are not allowed at this table"))
        if view.seat_name:
            self._here().loop.host.mark_hinted()

    def say(self, text: str) -> None:
        room = self._here()
        if room.access.suspects(self._visitor):
            raise Refusal(N_("you can chat once the owner has let you in"))
        room.chat.say(self._visitor, text)
        room.show_change()

    @uses_store()
    def mute(self, person_id: str, on: bool) -> None:
        room, speaker = self._here(), self._identity_of(person_id)
        self._quotas.charge(limits.CHANGES, self._visitor.address)
        room.chat.mute(self._visitor.identity, speaker, on)
        room.show_change()

    @uses_store()
    def vote(self, on: bool) -> None:
        """Vote for the next game. A watcher thereby takes a seat for it, or asks for one."""
        room, identity = self._here(), self._visitor.identity
        if not room.game.ended:
            return
        if on:
            self._quotas.check_space()
            self.stir()
            self.sit()
        room.evening.vote(identity, on)
        if not on:
            room.seats.asking.discard(identity)
        room.changed()

    @uses_store()
    def start(self) -> None:
        room = self._my_own_room()
        if not room.loop.started:
            entrants = [seat.identity for seat in room.seats.active]
            self._tables.store.enter_for_rating(room.number, entrants)
            room.loop.started = True
            room.changed()

    @uses_store()
    def let_in(self, person_id: str) -> None:
        room, identity = self._my_own_room(), self._identity_of(person_id)
        if identity in room.seats.asking:
            visitor = room.seats.visitors[identity]
            self._check_seat_for(visitor)
            room.seats.take(visitor)
            news, to_them = N_("{name} has been let in."), N_("You have been let in.")
            room.announce(news, visitor.name, identity, to_them)

    @uses_store()
    def lock(self, on: bool) -> None:
        room, name = self._my_own_room(), self._visitor.name
        if on != room.access.locked:
            self._quotas.charge(limits.CHANGES, self._visitor.address)
            room.access.lock(on)
            if on:
                room.announce(N_("{name} has locked the table."), name)
            else:
                room.announce(N_("{name} has unlocked the table."), name)

    @uses_store()
    def remove(self, person_id: str) -> None:
        """Put out a player or a watcher, for as long as the table lasts."""
        room, identity = self._my_own_room(), self._identity_of(person_id)
        seat, visitor = room.seats.held.get(identity), room.seats.visitors.get(identity)
        name = visitor.name if visitor else room.seats.held[identity].known_as
        with self._tables.store.database.transaction():
            room.access.bar(identity, (visitor or room.seats.held[identity]).address)
            if seat:
                connected = bool(self._tables.reception.visits_of(identity))
                room.seats.give_up(seat, room.game, told=connected)
                seat.removed = True
        room.evening.load()
        room.put_out(identity, REMOVED)
        room.announce(N_("{name} has been removed."), name)
        log.info("table %d: %s removes %s", room.number, self._visitor.name, name)

    def _go_to(self, room: Room) -> None:
        if room is not self._current_room():
            self.step_away()
            self._room = room
            room.arrive(self._visitor)

    def _current_room(self) -> Room | None:
        room, visitor = self._room, self._visitor
        return room if room and room.seats.visitors.get(visitor.identity) is visitor else None

    def _here(self) -> Room:
        if not (room := self._current_room()):
            raise Refusal(N_("you are not at a table"))
        return room

    def _my_own_room(self) -> Room:
        if not self._here().access.is_owner(self._visitor):
            raise Refusal(N_("only the table's owner can do that"))
        return self._here()

    def _identity_of(self, person_id: str) -> str:
        seats = self._here().seats
        for identity in (*seats.held, *seats.visitors):
            if viewing.alias(identity) == person_id:
                return identity
        raise Refusal(N_("that person has left the table"))

    def _check_seat_for(self, visitor: Visitor) -> None:
        room = self._here()
        self._quotas.check_space()
        if not room.seats.has_room:
            raise Refusal(N_("that table is full, but you can watch"))
        if room.guards_standings and namesake(room.game, visitor.name) in room.game.bots:
            raise Refusal(N_("a bot in that game has your name: change yours, or watch"))
