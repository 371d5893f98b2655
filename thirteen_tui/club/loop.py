"""The loop of one game at a shared table: one pace for all, seats that change, and a clock."""

import asyncio
import logging
from collections.abc import Callable

from thirteen_tui import limits
from thirteen_tui.club.clock import Clock, now, sleep_until
from thirteen_tui.club.seating import RoomSeat, seating_due
from thirteen_tui.club.seats import RoomSeats
from thirteen_tui.club.views import Notice
from thirteen_tui.engine.events import End, Join, Refill, Seating, Stake
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.questions import Question, next_person, question_for
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.host import Host
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.play.pace import duration
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.database import StoreError

RETRY_SECONDS = 0.25
"""How often a table tries to save again, since nothing tells it when it can."""

_CLOCK_MOVES = {
    Phase.STAKES: N_("Time ran out: the clock staked {n} for you."),
    Phase.CAPITAL: N_("Time ran out: the clock put {n} in your bank."),
    Phase.CUT: N_("Time ran out: the clock cut for you."),
    Phase.FLIP: N_("Time ran out: the clock turned a card for you."),
}
_CUT_DOWN = N_("Your stake of {held} was cut to {n}: the bank covers no more.")

log = logging.getLogger(__name__)


class SharedLoop(GameLoop):
    """A shared game's loop. It keeps the table's pace, but waits until a lone player has `seen`.

    Punters are all asked at once, and their stakes go down in turn from the banker's left. An early
    answer is held unseen until then, so neither a fast link nor the last second gains anything.
    """

    def __init__(
        self,
        host: Host,
        seats: RoomSeats,
        terms: Terms,
        clock: Clock,
        *,
        new_bot: Callable[[], Join],
        rest_after: Callable[[Step], float],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(host)
        self._seats, self._terms, self.clock = seats, terms, clock
        self._new_bot, self._rest_after, self._on_change = new_bot, rest_after, on_change
        self.started = bool(self.game.banker or self.game.tied)
        self.stalled = False
        """Whether the last move could not be saved."""
        self._halted = False
        self._seen_by: set[str] = set()
        self._shown_at = self._rested_at = now()
        self._unsaved: tuple[Question, int] | None = None
        self.held: dict[str, int] = {}
        """The stakes that wait for their turn, by player. Only its owner may be shown one."""
        self._note_people()

    @property
    def is_spent(self) -> bool:
        """Whether the game can go no further: it is too long, or all have left and are paid."""
        game = self.game
        if game.length >= limits.LONGEST_GAME:
            return True
        owing = game.stakes or game.decided or (game.capital and game.banker not in game.bots)
        return not (self._seats.players or owing or self._seating_due())

    def halt(self) -> None:
        """Make no more moves, even before the task that runs the loop has been cancelled."""
        self._halted = True

    def seen(self, identity: str) -> None:
        if identity not in self._seen_by:
            self._seen_by.add(identity)
            if self.lone:
                self.wake()

    def is_on_the_clock(self, seat: RoomSeat) -> bool:
        return bool(question_for(self.game, seat.name)) and self._seats.keeps_others_waiting(seat)

    def question_for(self, player: str) -> Question | None:
        seat = self._by_name.get(player)
        return super().question_for(player) if seat and not seat.absent else None

    def answer(self, question: Question, amount: int = 0) -> None:
        """Take an answer, or change a held one. One that cannot be saved is tried again."""
        if self._halted or not (question.player in self.held or self.question_for(question.player)):
            raise IllegalMove(N_("too late: that question has passed"))
        if question.phase is not Phase.STAKES:
            super().answer(question, amount)
            self._unsaved = self._answer
            return
        self.host.check(question, amount)
        self.held[question.player] = amount
        try:
            # Seats cannot change once a stake is down, so those that are due change first.
            while step := self.change_seats() or self._lay_held_stake():
                self.publish(step)
        except StoreError as error:
            self.cannot_save(error)
        self.wake()
        self.wake_viewers()

    def wake(self) -> None:
        """Take note of who is at the table now, and look for a move."""
        self._note_people()
        self._stop_idle_clock()
        super().wake()

    def publish(self, step: Step) -> None:
        event, self.stalled, self._unsaved = step.event, False, None
        self.clock.note(step)
        self._stop_idle_clock()
        self._seen_by.clear()
        staking = step.after.unstaked if step.after.turn == step.before.turn else ()
        self.held = {player: self.held[player] for player in staking if player in self.held}
        # Any extra seconds must be on the clock before the next punter is told of their turn.
        punter = next_person(self.game) if self.clock.deadline else None
        if punter and punter not in self.held and (question := self.question_for(punter)):
            self._run_clock(self._by_name[punter], question)
        # While people are answering, the loop does not wait for a stake to be shown.
        more_to_come = isinstance(event, Stake) and staking and next_person(self.game)
        answering = self.clock.deadline or more_to_come
        self._shown_at = now() + (0 if answering else duration(step, self._terms.pace))
        self._rested_at = now() + self._rest_after(step)
        if isinstance(event, Refill) and (seat := self._by_name.get(event.player)):
            seat.wants_purse = False
        super().publish(step)
        if isinstance(event, Seating | End) or self.is_spent:
            self._on_change()

    async def until_seen(self) -> None:
        await asyncio.sleep(0)  # Even at the instant pace, others get the core between steps.
        while True:
            self._woken.clear()
            lone = self.lone if self.started else None
            ready_at = self._rested_at if lone else max(self._rested_at, self._shown_at)
            if self._halted or (lone and lone.identity not in self._seen_by):
                await self._woken.wait()
            elif now() < ready_at:
                await sleep_until(ready_at, self._woken)
            else:
                return

    async def until_woken(self) -> None:
        when = now() + RETRY_SECONDS if self.stalled else self.clock.deadline
        await sleep_until(when, self._woken)

    def cannot_save(self, error: StoreError) -> None:
        if not self.stalled:
            log.error("a table waits: %s", error)
        self.stalled, self._answer = True, self._unsaved
        self.clock.stop()

    def stands_still(self) -> bool:
        return self.is_spent or self.paused or not self.started

    def change_seats(self) -> Step | None:
        seating = None if self.paused and self.started else self._seating_due()
        return self.host.play(seating) if seating else None

    def stand_in(self, question: Question) -> Step | None:
        if step := self._lay_held_stake() or super().stand_in(question):
            return step
        seat = self._by_name.get(question.player)
        if not seat or seat.absent:
            return self.host.answer(question, question.default)
        if not self.is_on_the_clock(seat):
            return None
        self._run_clock(seat, question)
        if not self.clock.overdue:
            return None
        step = self.host.answer(question, question.default)
        seat.misses += 1
        self.clock.silences += self._seats.is_here(seat.identity)
        move = _CLOCK_MOVES[question.phase]
        self._tell(seat.name, Notice("clock", move, {"n": question.default}))
        if seat.idle:
            self._on_change()
        return step

    def _lay_held_stake(self) -> Step | None:
        """Put down the held stake whose turn has come, cut to what the bank still covers."""
        player = next_person(self.game)
        if player not in self.held or not (question := question_for(self.game, player)):
            return None
        held, amount = self.held[player], question.clamp(self.held[player])
        step = self.host.answer(question, amount)
        if amount < held:
            self._tell(player, Notice("news", _CUT_DOWN, {"held": held, "n": amount}))
        return step

    def _tell(self, player: str, notice: Notice) -> None:
        seat = self._by_name.get(player)
        if visitor := seat and self._seats.visitors.get(seat.identity):
            visitor.tell(notice)

    def _note_people(self) -> None:
        """Work out once, at each change, what every move and frame asks about the people."""
        seats, visitors = self._seats, self._seats.visitors
        self._by_name, self.lone = seats.by_name(), seats.lone
        self.paused = bool(seats.players) and not seats.active
        """Whether every player has dropped or sits out. Watchers wake no game."""
        self.viewers = [visitor.viewer for visitor in visitors.values()]
        self.auto_turn = {seat.name for seat in seats.present if visitors[seat.identity].auto}

    def _seating_due(self) -> Seating | None:
        return seating_due(self.game, self._by_name, self._terms, self._new_bot)

    def _run_clock(self, seat: RoomSeat, question: Question) -> None:
        here = self._seats.is_here(seat.identity)
        self.clock.run_for(question, seat.last_seen if here else None)

    def _stop_idle_clock(self) -> None:
        """Stop the clock if the person whose turn it is keeps nobody waiting."""
        if self.clock.deadline is None:
            return
        seat = self._by_name.get(next_person(self.game))
        if self.paused or (seat and not seat.absent and not self.is_on_the_clock(seat)):
            self.clock.stop()
