"""A table that people share for an evening: game after game, with one code and one chat."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from thirteen_tui.club import quotas
from thirteen_tui.club.access import TableAccess
from thirteen_tui.club.chat import Chat
from thirteen_tui.club.clock import now
from thirteen_tui.club.house import House
from thirteen_tui.club.loop import SharedLoop
from thirteen_tui.club.names import as_a_bot
from thirteen_tui.club.rating import rate
from thirteen_tui.club.seats import Seats
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import Host, lay_table
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.past_games import Score
from thirteen_tui.store.room_journal import RoomJournal

log = logging.getLogger(__name__)


class Room(SharedLoop):
    """What people can do at a shared table, and its life from one game to the next."""

    def __init__(self, journal: RoomJournal, house: House, gone: Callable[["Room"], None]) -> None:
        saved = house.rooms.read(journal.number)
        super().__init__(Host.of(journal), house, saved.terms, saved.address)
        self.evening, self.visited = saved.evening, saved.visited
        self.seats, self.access = (
            Seats(self, journal.number),
            TableAccess(self, journal.number, saved),
        )
        self.chat = Chat()
        self.votes: set[str] = set()
        """The identities of those who want a rematch."""
        self.score: list[Score] = house.past_games.score(self.evening)
        self.closed = False
        self._journal, self._gone = journal, gone
        self.access.pass_on()
        # In a context of its own, so that the room keeps no player's app alive.
        self._task = asyncio.create_task(self._serve(), context=Context())

    @property
    def number(self) -> int:
        """Of the game now at the table."""
        return self._journal.number

    @property
    def watchers(self) -> list[str]:
        return sorted({viewer.name for viewer in self.viewers} - set(self.players))

    def watch(self, viewer: Viewer) -> None:
        if viewer.name in self.players and not self.present:
            self.seats.resume()
        self.viewers.append(viewer)
        self.stirred_by(viewer.name)
        self._visited_by(viewer.name)

    def unwatch(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            knocking, watchers = self.access.knocking.items(), self.watchers
            self.access.knocking = {key: who for key, who in knocking if who.name in watchers}
            self._visited_by(viewer.name)

    def sit(self, visitor: Visitor) -> None:
        """Take a seat, which is given between runs, or ask the owner if it is theirs to give."""
        if self.closed:
            raise Refusal(N_("that table has closed"))
        self.access.check_entry(visitor)
        if visitor.name in self.players:
            return
        self.house.quotas.seats.charge(visitor.address)
        if visitor.name not in self.people:
            self.check_seat_for(visitor)
            if self._is_under_way() or self.access.locked or self.access.suspects(visitor):
                self.access.knocking[visitor.identity] = visitor
                self.changed()
                return
        self.seats.take(visitor)
        self.changed()

    def stand(self, name: str) -> None:
        """Give up a seat, as soon as the rules allow."""
        if name in self.players:
            self.seats.give_up(name)
            self.changed()

    def start(self, by: Visitor) -> None:
        self.access.check_owner(by)
        if not self.started:
            self._begin(self.present)

    def say(self, visitor: Visitor, text: str) -> None:
        self.access.check_entry(visitor)
        if self.access.suspects(visitor):
            raise Refusal(N_("you can chat once the owner has let you in"))
        self.chat.say(visitor, text)
        self.wake_viewers()

    def vote(self, visitor: Visitor) -> None:
        """For a rematch, or no longer for one. A watcher who votes takes a seat for it."""
        if self.game.ended:
            self.house.check_space()
            self.sit(visitor)
            self.votes &= {sitter.identity for sitter in self.people.values()}
            self.votes ^= {visitor.identity}
            self.changed()

    def voters(self) -> list[str]:
        return [name for name in self.present if self.people[name].identity in self.votes]

    def check_seat_for(self, visitor: Visitor) -> None:
        self.house.check_space()
        if not self.seats.has_room:
            raise Refusal(N_("that table is full, but you can watch"))
        if self._is_under_way() and as_a_bot(visitor.name) in map(fold, self.game.bots):
            raise Refusal(N_("a bot in that game has your name: change yours, or watch"))

    def announce(self, template: str, name: str) -> None:
        self.chat.announce(template, name)
        self.changed()

    def changed(self) -> None:
        """Let the loop, the table's screens and the lobby all look again."""
        self.wake()
        self.wake_viewers()
        self.house.changed()

    def close(self) -> None:
        """For good. The record stays."""
        self.house.rooms.close(self.number)
        self.halt()
        self._gone(self)
        self.changed()

    def halt(self) -> None:
        """Stop where the game stands."""
        self.closed = True
        self._journal.close()
        self._task.cancel()

    def is_held(self) -> bool:
        return self.closed or super().is_held()

    def change_seats(self) -> Step | None:
        self._tidy()
        step, game = super().change_seats(), self.game
        unsettled = game.stakes or game.decided or (game.capital and game.banker not in game.bots)
        if not step and (game.length >= quotas.LONGEST_GAME or not (self.players or unsettled)):
            self.close()
        return step

    async def _serve(self) -> None:
        try:
            while not self.closed:
                await self.run()
                await self._until_rematch()
        except Exception:
            log.exception("table %d has crashed, and is set aside until a restart", self.number)
            self.halt()
            self._gone(self)
            self.changed()

    async def _until_rematch(self) -> None:
        rated = False
        while self.game.ended and not self.closed:
            self._woken.clear()
            try:
                if not rated:
                    rate(self.house.ratings, self.number, self.game, self.access.removed)
                    self.score, rated = self.house.past_games.score(self.evening), True
                self._tidy()
                if not self.seats.expected():
                    self.close()
                elif self._rematch_is_due():
                    self._rematch()
            except StoreError as error:
                self.cannot_save(error)
            self.wake_viewers()
            await self.until_woken()

    def _rematch_is_due(self) -> bool:
        """At once if all want it. Most of them, or the owner, need only wait out the clock."""
        voters, present = self.voters(), self.present
        if 2 * len(voters) > len(present) or self.access.owner in voters:
            self.clock.start(self.game)
            return voters == present or self.clock.overdue
        self.clock.stop()
        return False

    def _rematch(self) -> None:
        old, people, voters = self.game.table, self.players, self.voters()
        bots = max(0, self.terms.fill - len(people))
        table = lay_table(
            *(people, bots, translator("en"), old.purse, old.minimum, old.circuits),
            taken=self.house.names_in_use(people),
            cast=self.terms.cast[:bots],
        )
        journal = self.house.rooms.rematch(self.number, table, self.seats.company())
        self._journal.close()
        self._journal, self.host, self.access.number = journal, Host.of(journal), journal.number
        self.seats.load(journal.number)
        self.votes.clear()
        self.clock.stop()
        self._begin(voters)

    def _begin(self, entrants: list[str]) -> None:
        if self.game.table.circuits:
            self.house.ratings.enter(self.number, entrants)
        self.started = True
        self.changed()

    def _tidy(self) -> None:
        self.seats.release()
        if heir := self.access.pass_on():
            self.announce(N_("{name} now owns the table."), heir)

    def _is_under_way(self) -> bool:
        return bool(self.game.table.circuits) and self.started and not self.game.ended

    def _visited_by(self, name: str) -> None:
        if name in self.people:
            self.people[name].last_seen, self.visited = now(), time.time()
            with suppress(StoreError):  # It only decides which table has been left longest.
                self.house.rooms.mark_visited(self.number)
        self.changed()
