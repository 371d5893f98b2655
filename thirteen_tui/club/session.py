"""One admitted person's handle on the club: commands go in, and views and steps come out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from thirteen_tui import limits
from thirteen_tui.club import viewing
from thirteen_tui.club.codes import PASS_LENGTH, as_pass, typed_letters
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.names import visible_name
from thirteen_tui.club.profile import VisitorProfile
from thirteen_tui.club.quotas import check_seats
from thirteen_tui.club.room import Room
from thirteen_tui.club.table_session import REMOVED, TableSession, uses_store
from thirteen_tui.club.tables import Tables
from thirteen_tui.club.views import Leader, Lobby, Me, Notice, SharedResult
from thirteen_tui.club.visitor import WEB_KEY, Visitor
from thirteen_tui.engine.events import Table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.past_games import PastGames
from thirteen_tui.store.ratings import Ratings
from thirteen_tui.store.rooms import Terms

_LEADERS_LISTED = 100
_CLOSED_MEANWHILE = N_("Table {number} was closed while you were away.")


class Session(TableSession):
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
        """The front's two callbacks. They may run in another visitor's task, and must not raise."""
        self.dismiss: Callable[[Refusal], None] = lambda _why: None
        """Ends the visit. The SSH or web server sets it."""
        self.key = key
        visitor = Visitor(
            key,
            address,
            only_table,
            Viewer(lambda: self.on_room_change()),
            lobby_changed=lambda: self.on_lobby_change(),
            dismiss=lambda why: self.dismiss(why),
        )
        super().__init__(tables, invitations, visitor)
        self._reception, self._database = tables.reception, tables.store.database
        self._past = PastGames(self._database)
        self._reception.admit(self._visitor, offered)
        self._take_up_identity()

    @property
    def name(self) -> str:
        return self._visitor.name

    @property
    def table_number(self) -> int | None:
        """The number of the table where my seat is kept, if any."""
        room = self._tables.seat_of(self._visitor)
        return room.number if room else None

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
        )

    def lobby(self) -> Lobby:
        visitor = self._visitor
        visitors = [visitor] if visitor.only_table else self._reception.visitors
        here = {each.name for each in visitors}
        rooms = tuple(map(viewing.listing, self._tables.listed_for(visitor)))
        return Lobby(rooms, tuple(sorted(here, key=str.casefold)))

    @uses_store()
    def leaderboard(self) -> list[Leader]:
        return Ratings(self._database).leaderboard(_LEADERS_LISTED)

    @uses_store()
    def shared_results(self) -> Mapping[int, SharedResult]:
        """How each game at a shared table went for me, by its number."""
        return self._past.results(self._visitor.identity)

    def notices(self) -> list[Notice]:
        """Take the waiting notices. While I am at a table, a seat lost elsewhere is only news."""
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

    @uses_store()
    def play_now(self) -> None:
        self._enter(self._tables.walk_in_for(self._visitor), sit=True)

    @uses_store()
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
        pace = pace or self._tables.pace
        terms = Terms(pace, seats, private=private, advice=advice, cast=tuple(cast), wins=wins)
        stakes = Table((), purse, minimum, circuits)
        self._enter(self._tables.open(self._visitor, stakes, terms), sit=False)

    @uses_store()
    def enter(self, listing_id: int, *, sit: bool) -> None:
        room = self._tables.rooms.get(listing_id)
        if not room or room not in self._tables.listed_for(self._visitor):
            raise Refusal(N_("that table has closed"))
        self._enter(room, sit=sit)

    @uses_store()
    def join(self, typed: str, *, sit: bool = True) -> None:
        """Go by a table's code or a pasted invitation, or by a pass to a guest's own seat."""
        quotas, visitor, letters = self._tables.quotas, self._visitor, typed_letters(typed)
        quotas.check(limits.WRONG_CODES, visitor.address)
        try:
            if len(letters) == PASS_LENGTH:
                return self._reclaim(as_pass(letters))
            room = self._tables.with_code(typed)
        except Refusal:
            quotas.charge(limits.WRONG_CODES, visitor.address)
            raise
        return self._enter(room, sit=sit)

    def return_to_seat(self) -> None:
        """Go to the table where my seat is kept, if there is one."""
        if room := self._tables.seat_of(self._visitor):
            self._enter(room, sit=False)

    @uses_store()
    def rename(self, text: str) -> None:
        """Change my name. A game that I have been dealt into keeps the old one in its record."""
        if (name := visible_name(text)) != self.name:
            with self._database.transaction():
                self._reception.rename(self._visitor, name)
                self._tables.note_name(self._visitor)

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

    def _enter(self, room: Room, *, sit: bool) -> None:
        """Go to a table. Someone who is refused a seat stays to watch, and is told why."""
        room.access.check_entry(self._visitor)
        self._go_to(room)
        try:
            if sit:
                self.sit()
        except Refusal as why:
            self._visitor.tell(Notice("news", why.template, why.facts))

    def _reclaim(self, guest_pass: str) -> None:
        """Become the guest who was given this pass, and go to their seat."""
        name = self._reception.name_for_pass(self._visitor, guest_pass)
        if guest_pass != self._visitor.guest_pass:
            self.evict()
            self._forget_profile()
            self._reception.reclaim(self._visitor, guest_pass, name)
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
