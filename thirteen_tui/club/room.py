"""A table that several people share: it keeps the pace, and the clock on each question."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from thirteen_tui.bots import characters
from thirteen_tui.club.clock import Clock, now
from thirteen_tui.club.seating import MISSES_TO_SIT_OUT, Sitter, is_seated, seating_due
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Join, Refill, Seating
from thirteen_tui.engine.names import plain
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import Host
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.play.pace import duration
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.roster import RoomJournal, Roster, Terms

WALK_IN_SEATS = 8
MOST_PEOPLE = 100
LONGEST_REMARK = 120
SEAT_KEPT_FOR = 3600.0
"""Seconds, for a member who is not connected while others are."""

_REMARKS_KEPT = 100
_RETRY_AFTER = 2.0

log = logging.getLogger(__name__)


class Room(GameLoop):
    """The game loop, with seats that change and a clock that answers for the absent."""

    def __init__(
        self,
        journal: RoomJournal,
        terms: Terms,
        roster: Roster,
        clock: float,
        changed: Callable[["Room"], None],
    ) -> None:
        super().__init__(Host.of(journal))
        self.number, self.terms = journal.number, terms
        self.chat: tuple[tuple[str, str], ...] = ()
        self.clock = Clock(clock)
        self.stalled = self.halted = self.closed = False
        self.started = bool(terms.walk_in or self.game.banker or self.game.tied)
        self._journal, self._roster, self._changed = journal, roster, changed
        self._shown_by = self.last_visited = now()

        # After a restart a guest cannot be recognised, so only members keep their seats.
        members = roster.seated(self.number)
        self.people = {
            name: Sitter(leaving=name not in members) for name in (*self.host.people, *members)
        }
        for name in self.game.away:
            self.people[name].misses = MISSES_TO_SIT_OUT
        # In a context of its own, so that the room keeps no player's app alive.
        self._task = asyncio.create_task(self._serve(), context=Context())

    @property
    def deadline(self) -> float | None:
        return self.clock.deadline

    @property
    def pace(self) -> str:
        """Bots left alone at an endless table must not play flat out for ever."""
        game = self.game
        alone = not any(is_seated(game, name) for name in (game.banker, *game.punters))
        endless = not game.table.circuits
        return "fast" if self.terms.pace == "instant" and alone and endless else self.terms.pace

    @property
    def players(self) -> list[str]:
        return [name for name, sitter in self.people.items() if not sitter.leaving]

    @property
    def has_room(self) -> bool:
        if self.terms.walk_in:
            return sum(not sitter.absent for sitter in self.people.values()) < WALK_IN_SEATS
        return len(self.players) < MOST_PEOPLE

    @property
    def paused(self) -> bool:
        """With nobody connected. If all have left for good, their last bank is played out."""
        return not self.viewers and bool(self.players)

    def watch(self, viewer: Viewer) -> None:
        if not self.viewers:
            for sitter in self.people.values():
                sitter.last_seen = now()
        self.viewers.append(viewer)
        self.wake()

    def unwatch(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            self.last_visited = now()
            if viewer.name in self.people:
                self.people[viewer.name].last_seen = self.last_visited
            self.wake()

    def sit(self, visitor: Visitor) -> None:
        """Ask for a seat. It is given between runs."""
        if self.halted:
            raise Refusal(N_("that table has closed"))
        if visitor.name not in self.people:
            if not self.has_room:
                raise Refusal(N_("that table is full, but you can watch"))
            finite = self.game.table.circuits and self.started
            if finite and self._roster.gave_up_seat(self.number, visitor.key):
                raise Refusal(N_("you have left that game, but you can watch"))
        self._roster.mark_seat(self.number, visitor.name, given_up=False)
        self.people.setdefault(visitor.name, Sitter(last_seen=now())).leaving = False
        self.wake()

    def stand(self, name: str) -> None:
        """Give up a seat, as soon as the rules allow."""
        if name in self.people:
            self.people[name].leaving = True
            self.wake()
            self._roster.mark_seat(self.number, name, given_up=True)

    def start(self) -> None:
        self.started = True
        self.wake()

    def stirred_by(self, name: str) -> None:
        """A key has been pressed, which brings back a player who was sitting out."""
        if name in self.people and self.people[name].idle:
            self.people[name].misses = 0
            self.wake()

    def ask_for_purse(self, name: str) -> None:
        self.people[name].wants_purse = True
        self.wake()

    def question_for(self, player: str) -> Question | None:
        playing = player in self.people and not self.people[player].absent
        return super().question_for(player) if playing else None

    def answer(self, question: Question, amount: int = 0) -> None:
        super().answer(question, amount)
        self.people[question.player].misses = 0

    def say(self, visitor: Visitor, text: str) -> None:
        if not (text := " ".join(plain(text).split())[:LONGEST_REMARK]):
            return
        if not visitor.remarks.spend():
            raise Refusal(N_("not so fast: wait a moment, then press Enter"))
        self.chat = (*self.chat, (visitor.name, text))[-_REMARKS_KEPT:]
        self.wake_viewers()

    def close(self) -> None:
        """For good. The record stays."""
        self._roster.close_room(self.number)
        self.closed = True
        self.halt()
        self._changed(self)
        self.wake_viewers()

    def halt(self) -> None:
        """Stop where the game stands."""
        self.halted = True
        self._journal.close()
        self._task.cancel()

    async def until_seen(self) -> None:
        await asyncio.sleep(0)  # Even at the instant pace, others get the core between steps.
        while self.paused or now() < self._shown_by:
            if self.paused:
                self.clock.stop()
                self._woken.clear()
                await self._woken.wait()
            await asyncio.sleep(self._shown_by - now())

    async def until_woken(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self.deadline or now() + _RETRY_AFTER):
                await super().until_woken()

    def cannot_save(self, error: StoreError) -> None:
        if not self.stalled:
            log.error("table %d waits: %s", self.number, error)
        self.stalled = True
        self.clock.stop()

    def is_held(self) -> bool:
        return not self.started or self.halted

    def change_seats(self) -> Step | None:
        self._release_seats()
        if not self.people:
            self.close()
            return None
        seating = seating_due(self.game, self.people, self.terms.fill, self._new_bot)
        return self.host.play(seating) if seating else None

    def stand_in(self, question: Question) -> Step | None:
        sitter, overdue = self.people[question.player], self.clock.overdue
        if not (overdue or sitter.absent):
            self.clock.start(self.game)
            return None
        step = self.host.answer(question, question.default)
        sitter.misses += overdue
        return step

    def publish(self, step: Step) -> None:
        event, self.stalled = step.event, False
        self.clock.note(step)
        if self.deadline is None:  # Nobody who is still deciding waits to see another's stake.
            self._shown_by = now() + duration(step, self.pace)
        if isinstance(event, Refill) and event.player in self.people:
            self.people[event.player].wants_purse = False
        super().publish(step)
        if isinstance(event, Seating):
            self._changed(self)

    async def _serve(self) -> None:
        await self.run()
        await asyncio.sleep(self._shown_by - now())
        while not self.closed:
            try:
                self.close()
            except StoreError as error:
                self.cannot_save(error)
                await asyncio.sleep(_RETRY_AFTER)

    def _release_seats(self) -> None:
        here = {viewer.name for viewer in self.viewers}
        long_ago = now() - SEAT_KEPT_FOR
        for name, sitter in list(self.people.items()):
            if sitter.leaving and not is_seated(self.game, name):
                del self.people[name]
            elif not sitter.leaving and name not in here:
                if sitter.last_seen < long_ago:
                    self.stand(name)
                elif is_seated(self.game, name) and not self.game.chips(name):
                    sitter.misses = MISSES_TO_SIT_OUT  # No question will come to sit them out.

    def _new_bot(self) -> Join:
        seated = (*self.game.purses, *self.people)
        name, character = next(characters.company(seated, translator("en"), self._roster.is_known))
        return Join(name, self.game.table.purse, character)
