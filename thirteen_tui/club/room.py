"""A table that several people share: it keeps the pace, and the clock on each question."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from thirteen_tui.bots import characters
from thirteen_tui.club.seating import MISSES_TO_SIT_OUT, Sitter, is_seated, seating_due
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.events import Join, Refill, Seating
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.names import plain
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import Host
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


class Room:
    def __init__(
        self,
        journal: RoomJournal,
        terms: Terms,
        roster: Roster,
        clock: float,
        changed: Callable[["Room"], None],
    ) -> None:
        self.host = Host.of(journal)
        self.number, self.terms = journal.number, terms
        self.viewers: list[Viewer] = []
        self.chat: tuple[tuple[str, str], ...] = ()
        self.deadline: float | None = None
        """When the clock runs out on the questions now open, in the event loop's time."""
        self.stalled = self.halted = self.closed = False
        self.started = bool(terms.walk_in or self.game.banker or self.game.tied)
        self._journal, self._roster, self._clock, self._changed = journal, roster, clock, changed
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._answer: tuple[Question, int] | None = None
        self._shown_by = self.last_visited = self._loop.time()

        # After a restart a guest cannot be recognised, so only members keep their seats.
        members = roster.seated(self.number)
        self.people = {
            name: Sitter(leaving=name not in members) for name in (*self.host.people, *members)
        }
        for name in self.game.away:
            self.people[name].misses = MISSES_TO_SIT_OUT
        self._stir()

    @property
    def game(self) -> Game:
        return self.host.game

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
                sitter.last_seen = self._loop.time()
        self.viewers.append(viewer)
        self._stir()

    def unwatch(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            self.last_visited = self._loop.time()
            if viewer.name in self.people:
                self.people[viewer.name].last_seen = self.last_visited
            self._stir()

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
        self.people.setdefault(visitor.name, Sitter(last_seen=self._loop.time())).leaving = False
        self._stir()

    def stand(self, name: str) -> None:
        """Give up a seat, as soon as the rules allow."""
        if name in self.people:
            self.people[name].leaving = True
            self._stir()
            self._roster.mark_seat(self.number, name, given_up=True)

    def start(self) -> None:
        self.started = True
        self._stir()

    def stirred_by(self, name: str) -> None:
        """A key has been pressed, which brings back a player who was sitting out."""
        if name in self.people and self.people[name].idle:
            self.people[name].misses = 0
            self._stir()

    def ask_for_purse(self, name: str) -> None:
        self.people[name].wants_purse = True
        self._stir()

    def question_for(self, name: str) -> Question | None:
        if name not in self.people or self.people[name].absent or self._answer:
            return None
        return question_for(self.game, name) if is_seated(self.game, name) else None

    def answer(self, question: Question, amount: int) -> None:
        """Stakes go down at once. Any other answer waits until the table has seen the last step."""
        self.host.check(question, amount)
        self.people[question.player].misses = 0
        try:
            if question.phase is Phase.STAKES:
                # The first stake closes the door, so those who are coming or going do so before it.
                while step := self._change_seats():
                    self._publish(step)
                self._publish(self.host.answer(question, amount))
            else:
                self._answer = question, amount
        finally:
            self._stir()  # Seats may have changed even if the stake is then refused.

    def say(self, visitor: Visitor, text: str) -> None:
        if not (text := " ".join(plain(text).split())[:LONGEST_REMARK]):
            return
        if not visitor.remarks.spend():
            raise Refusal(N_("not so fast: wait a moment, then press Enter"))
        self.chat = (*self.chat, (visitor.name, text))[-_REMARKS_KEPT:]
        self._wake_viewers()

    def close(self) -> None:
        """For good. The record stays."""
        self._roster.close_room(self.number)
        self.closed = True
        self.halt()
        self._changed(self)
        self._wake_viewers()

    def halt(self) -> None:
        """Stop where the game stands."""
        self.halted = True
        self._journal.close()
        if self._timer:
            self._timer.cancel()

    def _stir(self, at: float = 0.0) -> None:
        if self._timer:
            self._timer.cancel()
        if not self.halted:
            # In a context of its own, so that the room keeps no player's app alive.
            when = max(at, self._shown_by, self._loop.time())
            self._timer = self._loop.call_at(when, self._tick, context=Context())

    def _tick(self) -> None:
        self._timer = None
        if self.paused:
            self.deadline = None
            return
        try:
            self._move_on()
            self.stalled = False
        except StoreError as error:
            if not self.stalled:
                log.error("table %d waits: %s", self.number, error)
            self.stalled, self.deadline = True, None
            self._wake_viewers()
            self._stir(self._loop.time() + _RETRY_AFTER)

    def _move_on(self) -> None:
        self._release_seats()
        if self.game.ended or not self.people:
            self.close()
        elif step := self._next_step():
            self._publish(step)
            self._stir()
        elif asked(self.game):
            if self.deadline is None:
                turning = self.game.phase is Phase.FLIP
                self.deadline = self._loop.time() + self._clock / (2 if turning else 1)
                self._wake_viewers()
            self._stir(self.deadline)
        else:
            self._stir(self._loop.time() + _RETRY_AFTER)  # A seat's time may be running out.

    def _next_step(self) -> Step | None:
        game = self.game
        if self._answer:
            answer, self._answer = self._answer, None
            return self.host.answer(*answer)
        if step := self._change_seats():
            return step
        if not self.started:
            return None
        overdue = self.deadline is not None and self._loop.time() >= self.deadline
        for name in asked(game):
            if is_seated(game, name) and (overdue or self.people[name].absent):
                question = question_for(game, name)
                assert question
                step = self.host.answer(question, question.default)
                self.people[name].misses += overdue
                return step
        return self.host.advance()

    def _change_seats(self) -> Step | None:
        seating = seating_due(self.game, self.people, self.terms.fill, self._new_bot)
        return self.host.play(seating) if seating else None

    def _publish(self, step: Step) -> None:
        event, now = step.event, self._loop.time()
        # Punters stake side by side, against one clock, and nobody waits to see each stake.
        # Only a question that is new to someone starts the clock again.
        waited_for = set(asked(step.after)) - step.after.bots.keys()
        same_turn = step.after.turn == step.before.turn and step.after.phase is step.before.phase
        if not (same_turn and waited_for and waited_for <= set(asked(step.before))):
            self.deadline = None
        if self.deadline is None:
            self._shown_by = now + duration(step, self.pace)
        if isinstance(event, Refill) and event.player in self.people:
            self.people[event.player].wants_purse = False
        for viewer in self.viewers:
            viewer.tell(step)
        if isinstance(event, Seating):
            self._changed(self)

    def _release_seats(self) -> None:
        here = {viewer.name for viewer in self.viewers}
        long_ago = self._loop.time() - SEAT_KEPT_FOR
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

    def _wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.wake()
