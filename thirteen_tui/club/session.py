"""One admitted person's handle on the club: commands go in, and views and steps come out."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from thirteen_tui import limits
from thirteen_tui.club import viewing
from thirteen_tui.club.codes import PASS_LENGTH, as_pass, typed_letters
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.names import visible_name
from thirteen_tui.club.profile import VisitorProfile
from thirteen_tui.club.quotas import check_seats
from thirteen_tui.club.room import REMOVED, Room
from thirteen_tui.club.tables import Tables
from thirteen_tui.club.views import Leader, Lobby, Me, Notice, RoomView, SharedResult, Turn
from thirteen_tui.club.visitor import WEB_KEY, Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.ratings import Ratings
from thirteen_tui.store.rooms import Terms

_LEADERS_LISTED = 100
_CLOSED_MEANWHILE = N_("Table {number} was closed while you were away.")

log = logging.getLogger(__name__)


@contextmanager
def _command() -> Iterator[None]:
    """Marks a method that may write, whose troubles with the store a visitor must not read."""
    try:
        yield
    except StoreError as error:
        raise Session.for_visitor(error) from None


class Session:
    """All that a front can do or see. Each command checks who asks, and raises a `Refusal`."""

    def __init__(
        self,
        tables: Tables,
        invitations: Invitations,
        offered: str,
        key: str | None,
        address: str,
        only_table: str | None,
    ) -> None:
        self.on_room_change: Callable[[], None] = lambda: None
        self.on_lobby_change: Callable[[], None] = lambda: None
        """Both are called at once, maybe in another visitor's context, and must not raise."""
        self.dismiss: Callable[[Refusal], None] = lambda _why: None
        """Ends the visit. It is set by the way in."""
        self.key = key
        self._tables, self._reception, self._invitations = tables, tables.reception, invitations
        self._database = tables.store.database
        self._past = PastGames(self._database)
        self._viewer = Viewer(offered, lambda: self.on_room_change())
        self._visitor = Visitor(
            key,
            address,
            only_table,
            self._viewer,
            lobby_changed=lambda: self.on_lobby_change(),
            dismiss=lambda why: self.dismiss(why),
        )
        self._view: RoomView | None = None
        self._viewed: tuple[int, int] | None = None
        self._room: Room | None = None
        self._reception.admit(self._visitor, offered)
        self._take_up_identity()

    @staticmethod
    def for_visitor(refusal: Refusal) -> Refusal:
        """What a visitor may be told. A store's error names files, so it goes to the log."""
        if not isinstance(refusal, StoreError):
            return refusal
        log.error("%s", refusal)
        return Refusal(N_("the server cannot save just now"))

    # What there is to see.

    @property
    def name(self) -> str:
        return self._visitor.name

    @property
    def table_number(self) -> int | None:
        """Of the table where a seat is kept."""
        room = self._tables.seat_of(self._visitor)
        return room.number if room else None

    @property
    def steps_waiting(self) -> int:
        return len(self._viewer.steps)

    def me(self) -> Me:
        visitor = self._visitor
        by_browser = visitor.identity.startswith(WEB_KEY)
        return Me(
            name=visitor.name,
            kept_by="" if not visitor.member else "browser" if by_browser else "key",
            guest_pass=visitor.guest_pass,
            wanted=visitor.wanted,
            invited=bool(visitor.only_table),
            may_be_returning=self._reception.may_be_returning(visitor),
            pace=self._tables.pace,
            has_seat=self.table_number is not None,
        )

    def lobby(self) -> Lobby:
        visitor = self._visitor
        here = {
            each.name for each in ([visitor] if visitor.only_table else self._reception.visitors)
        }
        rooms = tuple(map(viewing.listing, self._tables.listed_for(visitor)))
        return Lobby(rooms, tuple(sorted(here, key=str.casefold)))

    @_command()
    def leaderboard(self) -> list[Leader]:
        return Ratings(self._database).leaderboard(_LEADERS_LISTED)

    @_command()
    def shared_results(self) -> Mapping[int, SharedResult]:
        """How each game at a shared table went for me, by its number."""
        return self._past.results(self._visitor.identity)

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

    def notices(self) -> list[Notice]:
        """Those not yet given. A seat lost at another table than the one I am at is mere news."""
        notices, seated = list(self._visitor.notices), self._current_room()
        self._visitor.notices.clear()
        return [n._replace(kind="news") if seated and n.kind == "gone" else n for n in notices]

    def missed_game(self) -> int | None:
        """The latest game that ended while I was away. It is given once."""
        with suppress(StoreError):
            return self._past.take_missed_game(self._visitor.identity)
        return None

    def standings_seen(self) -> None:
        if (room := self._current_room()) and room.game.ended:
            with suppress(StoreError):  # At worst the result is shown again.
                self._past.mark_told(room.number, self._visitor.identity)

    def parting(self) -> Refusal | None:
        """What a guest must know in order to come back to their seat."""
        if not (self._visitor.guest_pass and self.table_number):
            return None
        line = self._invitations.to(self._visitor.guest_pass).ssh_line("guest")
        return Refusal(N_("your seat is kept; to come back: {line}"), line=line)

    # Finding a table.

    @_command()
    def play_now(self) -> None:
        self._enter(self._tables.walk_in_for(self._visitor), sit=True)

    @_command()
    def open_room(
        self,
        seats: int,
        purse: int,
        minimum: int,
        circuits: int,
        *,
        wins: int = 0,
        cast: Sequence[str] = (),
        pace: str = "",
        private: bool = False,
        advice: bool = False,
    ) -> None:
        check_seats(seats)
        terms = Terms("", pace or self._tables.pace, seats, False, private, advice, (*cast,), wins)
        stakes = Table((), purse, minimum, circuits)
        self._enter(self._tables.open(self._visitor, stakes, terms), sit=False)

    @_command()
    def enter(self, listing_id: int, *, sit: bool) -> None:
        room = self._tables.rooms.get(listing_id)
        if not room or room not in self._tables.listed_for(self._visitor):
            raise Refusal(N_("that table has closed"))
        self._enter(room, sit=sit)

    @_command()
    def join(self, typed: str, *, sit: bool = True) -> None:
        """Go by a table's code or a pasted invitation, or by a pass to a guest's own seat."""
        quotas, visitor, letters = self._tables.quotas, self._visitor, typed_letters(typed)
        quotas.check(limits.WRONG_CODES, visitor.address)
        try:
            if len(letters) == PASS_LENGTH:
                return self._reclaim(letters, self._reception.name_for_pass(visitor, letters))
            room = self._tables.with_code(typed)
        except Refusal:
            quotas.charge(limits.WRONG_CODES, visitor.address)
            raise
        return self._enter(room, sit=sit)

    def return_to_seat(self) -> None:
        """Go to the table where my seat is kept, if there is one."""
        if room := self._tables.seat_of(self._visitor):
            self._enter(room, sit=False)

    @_command()
    def rename(self, text: str) -> None:
        """A game that I have been dealt into keeps my old name, which is in its record."""
        if (name := visible_name(text)) != self.name:
            with self._database.transaction():
                self._reception.rename(self._visitor, name)
                self._tables.note_name(self._visitor)

    # At a table.

    @_command()
    def sit(self) -> None:
        self._here().sit(self._visitor)

    @_command()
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
        """While it is off, others take me for dropped, but I stay at the table."""
        self._visitor.connected = on
        if room := self._current_room():
            room.note_visit(self._visitor)

    @_command()
    def start(self) -> None:
        self._here().start(self._visitor)

    @_command()
    def answer(self, question: Question, amount: int = 0) -> None:
        self._here().answer(self._visitor, question, amount)

    def set_auto(self, on: bool) -> None:
        """Have the deck cut and my cards turned for me."""
        self._visitor.auto = on
        self._here().loop.wake()

    def ask_for_purse(self) -> None:
        self._here().ask_for_purse(self._visitor)

    @_command()
    def mark_hinted(self) -> None:
        if not ((view := self.room()) and view.coached):
            raise Refusal(N_("hints are not allowed at this table"))
        if view.seat_name:
            self._here().loop.host.mark_hinted()

    def stir(self) -> bool:
        """Note a key press, and say whether it brought me back from sitting out."""
        room = self._current_room()
        return room is not None and room.stir(self._visitor)

    def seen(self) -> None:
        """Every step has been shown. A table at which I am alone waits for this."""
        if room := self._current_room():
            room.loop.seen(self._visitor.identity)

    def say(self, text: str) -> None:
        self._here().say(self._visitor, text)

    @_command()
    def mute(self, person_id: str, on: bool) -> None:
        self._here().mute(self._visitor, self._identity_of(person_id), on)

    @_command()
    def vote(self, on: bool) -> None:
        self._here().vote(self._visitor, on)

    @_command()
    def let_in(self, person_id: str) -> None:
        self._here().let_in(self._visitor, self._identity_of(person_id))

    @_command()
    def remove(self, person_id: str) -> None:
        self._here().remove(self._visitor, self._identity_of(person_id))

    @_command()
    def lock(self, on: bool) -> None:
        self._here().lock(self._visitor, on)

    # The end of the visit.

    def evict(self) -> None:
        """Give up every seat."""
        self.step_away()
        for room in list(self._tables.rooms.values()):
            with suppress(StoreError):  # The seat is then kept, as for anyone who drops.
                room.stand(self._visitor.identity)

    def close(self) -> None:
        """End the visit. Seats are kept, and so is a member's profile."""
        self.on_room_change = self.on_lobby_change = lambda: None
        self.step_away()
        self._reception.enrol(self._visitor)  # The database may have been held at the start.
        self._reception.release(self._visitor)
        if not (self._visitor.member or self._reception.visits_of(self._visitor.identity)):
            self._forget_profile()

    def _current_room(self) -> Room | None:
        room, visitor = self._room, self._visitor
        return room if room and room.seats.visitors.get(visitor.identity) is visitor else None

    def _here(self) -> Room:
        if not (room := self._current_room()):
            raise Refusal(N_("you are not at a table"))
        return room

    def _identity_of(self, person_id: str) -> str:
        seats = self._here().seats
        for identity in (*seats.held, *seats.visitors):
            if viewing.alias(identity) == person_id:
                return identity
        raise Refusal(N_("that person has left the table"))

    def _enter(self, room: Room, *, sit: bool) -> None:
        """Someone who may look but cannot sit watches, and is told why."""
        room.access.check_entry(self._visitor)
        if room is not self._current_room():
            self.step_away()
            self._room = room
            room.arrive(self._visitor)
        try:
            if sit:
                self.sit()
        except Refusal as why:
            self._visitor.tell(Notice("news", why.template, why.facts))

    def _reclaim(self, letters: str, name: str) -> None:
        if as_pass(letters) != self._visitor.guest_pass:
            self.evict()
            self._forget_profile()
            self._reception.reclaim(self._visitor, letters, name)
            self._take_up_identity()
        self.return_to_seat()

    def _take_up_identity(self) -> None:
        """Open this identity's profile, and tell of any seat that it lost while it was away."""
        self.profile = VisitorProfile(self._database, self._visitor, self._tables.quotas)
        with suppress(StoreError):
            self._tables.note_name(self._visitor)
            for number, removed in self._past.take_lost_seats(self._visitor.identity):
                why = REMOVED if removed else _CLOSED_MEANWHILE
                self._visitor.tell(Notice("gone", why, {"number": str(number)}))

    def _forget_profile(self) -> None:
        with suppress(StoreError):  # It is then forgotten when the server next starts.
            self.profile.forget()
