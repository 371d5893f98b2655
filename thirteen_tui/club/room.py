"""A table that people share for an evening: game after game, with one code and one chat."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import replace

from thirteen_tui import limits
from thirteen_tui.bots import characters
from thirteen_tui.club.access import Access
from thirteen_tui.club.chat import Chat
from thirteen_tui.club.clock import Clock, now, sleep_until
from thirteen_tui.club.evening import Evening
from thirteen_tui.club.loop import RETRY_SECONDS, SharedLoop
from thirteen_tui.club.quotas import Quotas
from thirteen_tui.club.rating import rate
from thirteen_tui.club.reception import Reception
from thirteen_tui.club.seating import RoomSeat, namesake
from thirteen_tui.club.seats import RoomSeats
from thirteen_tui.club.views import Notice
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Join
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import may_refill
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import Host
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.journal import SeriesTerms
from thirteen_tui.store.ratings import Ratings
from thirteen_tui.store.room_journal import RoomJournal
from thirteen_tui.store.rooms import Rooms, SavedSeat
from thirteen_tui.token_bucket import TokenBucket

REMOVED = N_("The owner has removed you from table {number}.")
_EXPELLED = N_("The server's operator has removed you from table {number}.")
_CLOSED = N_("Table {number} has closed.")

_LOOK_AGAIN = 2.0
"""Seconds between looks at whether a seat has been kept, or an owner awaited, long enough."""

log = logging.getLogger(__name__)


class Room:
    """A shared table. Nothing but the room and its own parts changes it.

    Each public method is one change that a person can ask for, and wakes whoever must know of it.
    The parts (`seats`, `access`, `chat`, `evening` and `loop`) are public only so that views can
    be read from them. A loop plays each game; the room frees seats, deals the next and closes.
    """

    def __init__(
        self,
        store: Rooms,
        journal: RoomJournal,
        reception: Reception,
        quotas: Quotas,
        clock: float,
        on_change: Callable[["Room"], None],
    ) -> None:
        self._store, self._reception, self._quotas = store, reception, quotas
        self._clock, self._on_change = clock, on_change
        saved = store.read(journal.number)
        self.id, self.code = saved.evening, saved.code
        host = Host.of(journal)
        self.terms = Terms.of(host.game.table, saved.terms)
        self.address, self.visited = saved.address, saved.visited
        self.closed = self.stalled = False
        self.version = 0
        """Counts changes, so that a view is built again only after one."""
        self._lines = TokenBucket(limits.TABLE_LINES)
        self._woken = asyncio.Event()
        self.seats = RoomSeats(store, self.terms.walk_in)
        self._take_up(journal, host)
        self.access = Access(store, self.seats, saved, clock)
        self.chat = Chat(store, self.id)
        self.evening = Evening(store, self.seats, self.terms, clock)
        self._owner_announced = self.access.owner
        # In a context of its own, so that the room keeps no player's app alive.
        self._task = asyncio.create_task(self._serve(), context=Context())

    @property
    def number(self) -> int:
        """The number of the game now at the table."""
        return self._journal.number

    @property
    def game(self) -> Game:
        return self.loop.game

    @property
    def is_in_play(self) -> bool:
        """Whether a game or a series has begun, and is not over."""
        return self.loop.started and (not self.game.ended or self.evening.is_mid_series)

    @property
    def _guards_standings(self) -> bool:
        """Whether a seat needs the owner's consent, as a newcomer would upset a game or
        a series."""
        return bool(self.game.table.circuits) and self.is_in_play and not self.terms.walk_in

    def arrive(self, visitor: Visitor) -> None:
        """Show someone the table, in place of any earlier connection of theirs."""
        if self.seats.of(visitor.identity) and not self.seats.present:
            self.seats.resume()
        if (earlier := self.seats.visitors.get(visitor.identity)) not in (None, visitor):
            self._send_away(earlier)
        self.seats.visitors[visitor.identity] = visitor
        self.stir(visitor)
        self.note_visit(visitor)

    def depart(self, visitor: Visitor) -> None:
        """Stop showing someone the table. Any seat is kept, and any request for one stands."""
        self._send_away(visitor)
        self.note_visit(visitor)

    def note_visit(self, visitor: Visitor) -> None:
        """Note that someone has come or gone, or that their link is down or back."""
        if seat := self.seats.of(visitor.identity):
            seat.last_seen, self.visited = now(), time.time()
            with suppress(StoreError):  # It only decides which table has been left longest.
                self._store.mark_visited(self.number)
        self._changed()

    def note_name(self, visitor: Visitor) -> None:
        if seat := self.seats.held.get(visitor.identity):
            self.seats.rename(seat, visitor.name, self.game)
        if seat or visitor.identity in self.seats.visitors:
            self._changed()

    def tells_apart(self, one: str, other: str) -> bool:
        """Whether two identities must stay two people at this table.

        They must if one has a seat or asks for one, and the other does too or has been removed.
        """
        both, seated = {one, other}, {*self.seats.held, *self.seats.asking}
        return bool(both & seated) and both <= {*seated, *self.access.removed}

    def merge(self, goes: str, stays: str) -> None:
        """Take in that two members have been made one in the store: `goes` has become `stays`.

        If either has the table before them, they are taken away from it.
        """
        for visitor in filter(None, map(self.seats.visitors.get, (goes, stays))):
            self.depart(visitor)
        self.seats.merge(goes, stays)
        self.access = Access(self._store, self.seats, self._store.read(self.number), self._clock)
        self.chat.load_mutes()
        self.evening.load()
        if stays in {*self.seats.held, *self.seats.asking}:
            self._changed()

    def stir(self, visitor: Visitor) -> bool:
        """Note a key press, and say whether it brought back a player who was sitting out."""
        if not (seat := self.seats.of(visitor.identity)):
            return False
        seat.last_seen = now()
        if was_idle := seat.idle:
            seat.misses = 0
            self._changed()
        return was_idle

    def sit(self, visitor: Visitor) -> None:
        """Give someone a seat or, if it is the owner's to give, note that they ask for one."""
        if self.seats.of(visitor.identity):
            return
        self._quotas.charge(limits.CHANGES, visitor.address)
        if newcomer := visitor.identity not in self.seats.held:
            self._check_seat_for(visitor.name)
        guarded = self._guards_standings or self.access.locked or self.access.suspects(visitor)
        if newcomer and guarded:
            self.seats.ask(visitor)
        else:
            self.seats.take(visitor)
        self._changed()

    def withdraw(self, identity: str) -> None:
        """End someone's request for a seat, since they have chosen to go."""
        if identity in self.seats.asking:
            with suppress(StoreError):  # It then stands, as for anyone who drops.
                self.seats.withdraw(identity)
            self._changed()

    def let_in(self, identity: str) -> None:
        """Give a seat to someone who has asked for one."""
        if identity in self.seats.asking:
            visitor = self.seats.visitors[identity]
            self._check_seat_for(visitor.name)
            self.seats.take(visitor)
            news, to_them = N_("{name} has been let in."), N_("You have been let in.")
            self._announce(news, visitor.name, identity, to_them)

    def stand(self, identity: str) -> None:
        """Give up a seat, as soon as the rules allow."""
        if seat := self.seats.of(identity):
            self.seats.give_up(seat, self.game, told=True)
            self._changed()

    def remove(self, identity: str, *, by_owner: bool) -> None:
        """Put out a player or a watcher, for as long as the table lasts. They can win nothing more.

        Only the owner's removal casts doubt on an address, since the operator has bans for that.
        """
        seat, visitor = self.seats.held.get(identity), self.seats.visitors.get(identity)
        name = visitor.name if visitor else self.seats.held[identity].known_as
        address = (visitor or self.seats.held[identity]).address
        told = not by_owner or bool(self._reception.visits_of(identity))
        with self._store.database.transaction():
            self.access.bar(identity, address if by_owner else "")
            self.seats.withdraw(identity)
            if seat:
                self.seats.give_up(seat, self.game, told=told)
                seat.removed = True
        self.evening.load()
        self._put_out(identity, REMOVED if by_owner else _EXPELLED)
        self._announce(N_("{name} has been removed."), name)
        log.info("table %d: %s is removed", self.number, name)

    def lock(self, by: Visitor, on: bool) -> None:
        if on != self.access.locked:
            self._quotas.charge(limits.CHANGES, by.address)
            self.access.lock(on)
            locked = N_("{name} has locked the table.")
            self._announce(locked if on else N_("{name} has unlocked the table."), by.name)

    def start(self) -> None:
        """End the wait for friends, and begin the first game."""
        if not self.loop.started:
            self._store.enter_for_rating(self.number, [s.identity for s in self.seats.active])
            self.loop.started = True
            self._changed()

    def vote(self, visitor: Visitor, on: bool) -> None:
        """Vote for the next game. A watcher thereby takes a seat for it, or asks for one."""
        if not self.game.ended:
            return
        if on:
            self._quotas.check_space()
            self.stir(visitor)
            self.sit(visitor)
        self.evening.vote(visitor.identity, on)
        if not on:
            self.seats.withdraw(visitor.identity)
        self._changed()

    def answer(self, seat: RoomSeat, question: Question, amount: int) -> None:
        self.loop.answer(question, amount)
        seat.misses = 0

    def seen(self, visitor: Visitor) -> None:
        self.loop.seen(visitor.identity)

    def set_auto(self, visitor: Visitor, on: bool) -> None:
        visitor.auto = on
        self.loop.wake()

    def ask_for_purse(self, identity: str) -> None:
        if not ((seat := self.seats.of(identity)) and may_refill(self.game, seat.name)):
            raise Refusal(N_("a fresh purse is for a player with no chips, at an endless table"))
        seat.wants_purse = True
        self._changed()

    def mark_hinted(self) -> None:
        self.loop.host.mark_hinted()

    def say(self, visitor: Visitor, text: str) -> None:
        if self.access.suspects(visitor):
            raise Refusal(N_("you can chat once the owner has let you in"))
        self.chat.say(visitor, text)
        self._show_change()

    def mute(self, listener: Visitor, speaker: str, on: bool) -> None:
        self._quotas.charge(limits.CHANGES, listener.address)
        self.chat.mute(listener.identity, speaker, on)
        self._show_change()

    def close(self) -> None:
        """Close the table for good. Its records stay."""
        players = [seat.identity for seat in self.seats.players]
        told = [] if self.game.ended else list(filter(self._reception.visits_of, players))
        self._store.close(self.number, told)
        self._set_aside(told)

    def halt(self) -> None:
        """Stop where the game stands."""
        self._journal.close()
        self.loop.halt()
        self._task.cancel()

    async def _serve(self) -> None:
        try:
            while not self.closed:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self.loop.run())
                    await self._tend_until_next_game()
        except Exception:
            log.exception("table %d has crashed, and is set aside until a restart", self.number)
            self._set_aside([])

    async def _tend_until_next_game(self) -> None:
        number = self.number
        while self.number == number and not self.closed:
            self._woken.clear()
            before = self.stalled, self.evening.next_game_at
            try:
                self._tend()
                self.stalled = False
            except StoreError as error:
                if not self.stalled:
                    log.error("a table waits: %s", error)
                self.stalled = True
            if before != (self.stalled, self.evening.next_game_at):
                self.loop.wake_viewers()
            due = self.evening.next_game_at or now() + _LOOK_AGAIN
            await sleep_until(now() + RETRY_SECONDS if self.stalled else due, self._woken)

    def _tend(self) -> None:
        """Do what time or a change has made due: free seats, pass the table on, deal or close."""
        if self.seats.release(self.game):
            self._changed()
        self.access.choose_owner()
        owner, before = self.access.owner, self._owner_announced
        self._owner_announced = owner
        if owner and before and owner.identity != before.identity:
            news, to_them = N_("{name} now owns the table."), N_("You now own the table.")
            self._announce(news, owner.known_as, owner.identity, to_them)
        self.access.pass_on()
        if not self.game.ended:
            if self.loop.is_spent:
                self.close()
        elif not (self.seats.players if self.is_in_play else self.seats.expected):
            self.close()
        elif self._quotas.disk_is_full:
            self.evening.next_game_at = None
        elif self.evening.next_game_is_due(owner):
            self._deal_next_game()

    def _deal_next_game(self) -> None:
        """Start the next game. A walk-in table leaves out those who sit out or are long gone."""
        seats, walk_in = self.seats, self.terms.walk_in
        company = seats.expected if walk_in else seats.players
        dealt_in = [seat.known_as for seat in company if not (walk_in and seat.idle)]
        bots = max(0, self.terms.seats - len(dealt_in))
        table = self._reception.lay_table(dealt_in, replace(self.terms, bots=bots))
        saved = [SavedSeat(seat.known_as, seat.identity, seat.address) for seat in company]
        goes_on = self.evening.is_mid_series
        series = self._journal.terms if goes_on else SeriesTerms(self.terms.wins)
        with self._store.database.transaction():
            self._store.close(self.number, told=seats.visitors)
            journal = self._store.follow(self.number, table, saved, series)
            self._store.enter_for_rating(journal.number, [s.identity for s in seats.active])
            host = Host.of(journal)
        self._journal.close()
        self._take_up(journal, host)
        self.evening = Evening(self._store, seats, self.terms, self._clock)
        for visitor in seats.visitors.values():
            visitor.viewer.steps.clear()
        self._changed()

    def _take_up(self, journal: RoomJournal, host: Host) -> None:
        """Make this the game at the table, with its saved seats and a loop of its own."""
        self._journal = journal
        journal.at_end = self._note_result
        self.seats.load(journal.number, host.game)
        # The server sets the terms of a walk-in table, so whoever came first is not charged.
        payer = "" if self.terms.walk_in else self.address
        self.loop = SharedLoop(
            host,
            self.seats,
            self.terms,
            Clock(self._clock),
            new_bot=self._new_bot,
            rest_after=lambda step: self._quotas.rest_after(step, self._lines, payer),
            on_change=self._changed,
        )
        self.loop.started |= self.terms.walk_in or journal.number != self.id

    def _note_result(self, _game: Game) -> None:
        rate(Ratings(self._store.database), self.number)
        self.evening.load()

    def _new_bot(self) -> Join:
        game, cast, people = self.game, self.terms.characters, self.seats.by_name()
        next_in_cast = cast and [cast[len(game.bots) % len(cast)]]
        seated, taken = (*game.purses, *people), self._reception.names_no_bot_may_have(people)
        name, character = next(characters.company(seated, translator("en"), taken, next_in_cast))
        return Join(name, game.table.purse, character)

    def _check_seat_for(self, name: str) -> None:
        self._quotas.check_space()
        if not self.seats.has_room:
            raise Refusal(N_("that table is full, but you can watch"))
        if self._guards_standings and namesake(self.game, name) in self.game.bots:
            raise Refusal(N_("a bot in that game has your name: change yours, or watch"))

    def _changed(self) -> None:
        """Wake the loop, the table's fronts and the lobby, after any change at the table."""
        self.access.choose_owner()
        self._woken.set()
        self.loop.wake()
        self._show_change()
        self._on_change(self)

    def _show_change(self) -> None:
        """Tell the table's fronts that their views are out of date."""
        self.version += 1
        self.loop.wake_viewers()

    def _announce(self, template: str, name: str, about: str = "", to_them: str = "") -> None:
        """Tell everyone at the table some news. The identity that it is `about` reads `to_them`."""
        self.chat.announce(template, name)
        for identity, visitor in self.seats.visitors.items():
            words = to_them if identity == about else template
            visitor.notices.append(Notice("news", words, {"name": name}))
        self._changed()

    def _put_out(self, identity: str, why: str) -> None:
        """Tell someone that the table is lost to them, whether they are at it or elsewhere."""
        if visitor := self.seats.visitors.get(identity):
            self._send_away(visitor)
        for visitor in self._reception.visits_of(identity):
            visitor.tell(Notice("gone", why, {"number": str(self.number)}))

    def _send_away(self, visitor: Visitor) -> None:
        del self.seats.visitors[visitor.identity]
        visitor.viewer.steps.clear()
        visitor.viewer.wake()

    def _set_aside(self, players: list[str]) -> None:
        self.closed = True
        self.halt()
        for identity in {*players, *self.seats.visitors}:
            self._put_out(identity, _CLOSED)
        self._changed()
