"""One admitted person's handle on the club: commands go in, and views and steps come out."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from thirteen_tui import limits
from thirteen_tui.club import viewing
from thirteen_tui.club.clock import sleep_until
from thirteen_tui.club.club import Club
from thirteen_tui.club.codes import DEVICE_CODE_LENGTH, PASS_LENGTH, as_pass, typed_letters
from thirteen_tui.club.devices import MyDevices
from thirteen_tui.club.names import visible_name
from thirteen_tui.club.profile import VisitorProfile
from thirteen_tui.club.room import REMOVED, Room
from thirteen_tui.club.views import Leader, LobbyView, Me, Notice, RoomView, TurnView
from thirteen_tui.club.visitor import WEB_KEY, Visitor
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.terms import Terms
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.ratings import Ratings

_LEADERS_LISTED = 100
_CLOSED_MEANWHILE = N_("Table {number} was closed while you were away.")

log = logging.getLogger(__name__)


@contextmanager
def _uses_store() -> Iterator[None]:
    """Decorates a command, turning a store's error into a refusal that names no file."""
    try:
        yield
    except StoreError as error:
        raise Session.for_visitor(error) from None


class Session:
    """One person's visit to the club, and all that their front can see or do there.

    A command checks who is asking and then calls one method of the club or of a room, or raises
    a `Refusal`. A view holds only what this person may see.
    """

    def __init__(
        self,
        club: Club,
        offered: str,
        key: str | None,
        address: str = "",
        only_table: str | None = None,
    ) -> None:
        """Admit someone by the name `offered`, or one like it. `Visitor` explains the rest."""
        self.viewer = Viewer()
        """Holds the steps of my table's game, and is woken at any change there."""
        self.on_lobby_change: Callable[[], None] = lambda: None
        """The front's callback. It may run in another visitor's task, and must not raise."""
        self.dismiss: Callable[[Refusal], None] = lambda _why: None
        """Ends the visit. The SSH or web server sets it."""
        self.key = key
        self._visitor = Visitor(
            key,
            address,
            only_table,
            self.viewer,
            lobby_changed=lambda: self.on_lobby_change(),
            dismiss=lambda why: self.dismiss(why),
        )
        self._club, self._reception, self._database = club, club.reception, club.database
        self._room: Room | None = None
        self._view: RoomView | None = None
        self._viewed: tuple[int, int] | None = None
        self._past = PastGames(self._database)
        self.devices = MyDevices(club, self._visitor, self._take_up_identity)
        self._reception.admit(self._visitor, offered)
        self._take_up_identity()

    @staticmethod
    def for_visitor(refusal: Refusal) -> Refusal:
        """What a visitor may be told. A store's error names files, so it goes to the log."""
        if not isinstance(refusal, StoreError):
            return refusal
        log.error("%s", refusal)
        return Refusal(N_("the server cannot save just now"))

    @property
    def name(self) -> str:
        return self._visitor.name

    @property
    def identity(self) -> str:
        return self._visitor.identity

    @property
    def table_number(self) -> int | None:
        """The number of the table where my seat is kept or asked for, if any."""
        room = self._club.seat_of(self._visitor)
        return room.number if room else None

    def me(self) -> Me:
        visitor = self._visitor
        by_browser = (visitor.key or "").startswith(WEB_KEY)
        return Me(
            name=visitor.name,
            kept_by="" if not visitor.member else "browser" if by_browser else "key",
            guest_pass=visitor.guest_pass,
            wanted=visitor.wanted,
            invited=bool(visitor.only_table),
            may_be_returning=self._reception.may_be_returning(visitor),
            pace=self._club.pace,
        )

    def lobby(self) -> LobbyView:
        visitor = self._visitor
        visitors = [visitor] if visitor.only_table else self._reception.visitors
        here = {each.name for each in visitors}
        rooms = tuple(map(viewing.listing, self._club.listed_for(visitor)))
        return LobbyView(rooms, tuple(sorted(here, key=str.casefold)))

    @_uses_store()
    def leaderboard(self) -> list[Leader]:
        return Ratings(self._database).leaderboard(_LEADERS_LISTED)

    def notices(self) -> list[Notice]:
        """Take the waiting notices. While I am at a table, a seat lost elsewhere is only news."""
        notices, seated = list(self._visitor.notices), self._current_room()
        self._visitor.notices.clear()
        return [n._replace(kind="news") if seated and n.kind == "gone" else n for n in notices]

    def missed_game(self) -> int | None:
        """The latest game that ended while I was away. It is given once."""
        with suppress(StoreError):
            return self._past.take_missed_game(self.identity)
        return None

    def standings_seen(self) -> None:
        if (room := self._current_room()) and room.game.ended:
            with suppress(StoreError):  # At worst the result is shown again.
                self._past.mark_told(room.number, self.identity)

    def parting(self) -> Refusal | None:
        """What a guest must know in order to come back to their seat."""
        if not (self._visitor.guest_pass and (room := self._club.seat_of(self._visitor))):
            return None
        line = self._club.invitations.to(self._visitor.guest_pass).ssh_line("guest")
        if self.identity in room.seats.asking:
            return Refusal(N_("your request for a seat stands; to come back: {line}"), line=line)
        return Refusal(N_("your seat is kept; to come back: {line}"), line=line)

    @_uses_store()
    def play_now(self) -> None:
        self._enter(self._club.walk_in_for(self._visitor), sit=True)

    @_uses_store()
    def open_room(self, terms: Terms) -> None:
        self._enter(self._club.open(self._visitor, terms), sit=False)

    @_uses_store()
    def enter(self, listing_id: int, *, sit: bool) -> None:
        room = self._club.rooms.get(listing_id)
        if not room or room not in self._club.listed_for(self._visitor):
            raise Refusal(N_("that table has closed"))
        self._enter(room, sit=sit)

    @_uses_store()
    def join(self, typed: str, *, sit: bool = True) -> None:
        """Go by a table's code or a pasted invitation, or by a pass to a guest's own seat."""
        quotas, visitor, letters = self._club.quotas, self._visitor, typed_letters(typed)
        quotas.check(limits.WRONG_CODES, visitor.address)
        try:
            if len(letters) == PASS_LENGTH:
                return self._reclaim(as_pass(letters))
            if len(letters) == DEVICE_CODE_LENGTH:
                raise Refusal(N_("a code for a device is entered in Settings, under Devices"))
            room = self._club.with_code(typed)
        except Refusal:
            quotas.charge(limits.WRONG_CODES, visitor.address)
            raise
        return self._enter(room, sit=sit)

    def return_to_seat(self) -> None:
        """Go to the table where my seat is kept, if there is one."""
        if room := self._club.seat_of(self._visitor):
            self._enter(room, sit=False)

    @_uses_store()
    def rename(self, text: str) -> None:
        """Change my name. A game that I have been dealt into keeps the old one in its record."""
        if (name := visible_name(text)) != self.name:
            with self._database.transaction():
                self._reception.rename(self._visitor, name)
                self._club.note_name(self._visitor)

    def close(self) -> None:
        """End the visit. Seats and a request for one are kept, and so is a member's profile."""
        self.on_lobby_change = lambda: None
        if room := self._current_room():
            room.depart(self._visitor)
        self._reception.enrol(self._visitor)  # The database may have been held at the start.
        self._reception.release(self._visitor)
        if not (self._visitor.member or self._reception.visits_of(self.identity)):
            self._forget_profile()

    def room(self) -> RoomView | None:
        """The table that I am at. It is the same object until something in it changes."""
        if not (room := self._current_room()):
            return None
        if self._viewed != (room.id, room.version):
            self._viewed = room.id, room.version
            view = viewing.room_view(room, self._visitor, self._club.invitations)
            if view != self._view:
                self._view = view
        return self._view

    def turn(self) -> TurnView:
        return viewing.turn(self._here(), self._visitor)

    async def until_change(self, changed: asyncio.Event) -> None:
        """Wait on an event from `viewer.listen`, or until the seconds on the clock next change."""
        turn, next_second = self._current_room() and self.turn(), None
        if turn and turn.deadline and (left := turn.seconds_left or 1) > 1:
            next_second = turn.deadline - left + 1.001
        await sleep_until(next_second, changed)
        changed.clear()

    def seen(self) -> None:
        """Report that every step has been shown. A table at which I am alone waits for this."""
        if room := self._current_room():
            room.seen(self._visitor)

    def stir(self) -> bool:
        """Note a key press, and say whether it brought me back from sitting out."""
        room = self._current_room()
        return room is not None and room.stir(self._visitor)

    @_uses_store()
    def sit(self) -> None:
        """Take a seat, or ask for one if it is the owner's to give."""
        self._here().sit(self._visitor)

    @_uses_store()
    def leave(self) -> None:
        """Give up my seat, and go."""
        if room := self._current_room():
            room.stand(self.identity)
        self.step_away()

    def step_away(self) -> None:
        """Go, but keep my seat."""
        self._move_to(None)

    def set_connected(self, on: bool) -> None:
        """Note that my link is down or back. Meanwhile I stay here, but count as dropped."""
        self._visitor.connected = on
        if room := self._current_room():
            room.note_visit(self._visitor)

    def answer(self, question: Question, amount: int = 0) -> None:
        seat = self._here().seats.of(self.identity)
        if not seat or question.player != seat.name:
            raise Refusal(N_("that is not your question"))
        self._here().answer(seat, question, amount)

    def set_auto(self, on: bool) -> None:
        """Have the deck cut and my cards turned for me."""
        self._here().set_auto(self._visitor, on)

    def ask_for_purse(self) -> None:
        self._here().ask_for_purse(self.identity)

    @_uses_store()
    def mark_hinted(self) -> None:
        if not ((view := self.room()) and view.coached):
            raise Refusal(N_("hints are not allowed at this table"))
        if view.seat_name:
            self._here().mark_hinted()

    def say(self, text: str) -> None:
        self._here().say(self._visitor, text)

    @_uses_store()
    def mute(self, person_id: str, on: bool) -> None:
        self._here().mute(self._visitor, self._identity_of(person_id), on)

    @_uses_store()
    def vote(self, on: bool) -> None:
        self._here().vote(self._visitor, on)

    @_uses_store()
    def start(self) -> None:
        self._my_own_room().start()

    @_uses_store()
    def let_in(self, person_id: str) -> None:
        self._my_own_room().let_in(self._identity_of(person_id))

    @_uses_store()
    def lock(self, on: bool) -> None:
        self._my_own_room().lock(self._visitor, on)

    @_uses_store()
    def remove(self, person_id: str) -> None:
        room, identity = self._my_own_room(), self._identity_of(person_id)
        if room.access.owns_or_holds(identity):
            raise Refusal(N_("the table's owner cannot be removed"))
        room.remove(identity, by_owner=True)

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

    def _enter(self, room: Room, *, sit: bool) -> None:
        """Go to a table. Someone who is refused a seat stays to watch, and is told why."""
        room.access.check_entry(self._visitor)
        self._move_to(room)
        try:
            if sit:
                self.sit()
        except Refusal as why:
            self._visitor.tell(Notice("news", why.template, why.facts))

    def _move_to(self, room: Room | None) -> None:
        """Go to a table or to none, and so stop asking for a seat at any other."""
        if (before := self._club.seat_of(self._visitor)) and before is not room:
            before.withdraw(self.identity)
        if room is not (before := self._current_room()):
            if before:
                before.depart(self._visitor)
            self._room = room
            if room:
                room.arrive(self._visitor)

    def _reclaim(self, guest_pass: str) -> None:
        """Become the guest who was given this pass, and go to their seat."""
        name = self._reception.name_for_pass(self._visitor, guest_pass)
        if guest_pass != self._visitor.guest_pass:
            self.step_away()
            self._club.give_up_seats(self.identity)
            self._forget_profile()
            self._reception.reclaim(self._visitor, guest_pass, name)
            self._take_up_identity()
        self.return_to_seat()

    def _take_up_identity(self) -> None:
        """Open this identity's profile, and tell of any seat that it lost while it was away."""
        self.profile = VisitorProfile(self._database, self._visitor, self._club.quotas)
        with suppress(StoreError):
            self._club.note_name(self._visitor)
            for number, removed in self._past.take_lost_seats(self.identity):
                why = REMOVED if removed else _CLOSED_MEANWHILE
                self._visitor.tell(Notice("gone", why, {"number": str(number)}))

    def _forget_profile(self) -> None:
        with suppress(StoreError):  # It is then forgotten when the server next starts.
            self.profile.forget()
