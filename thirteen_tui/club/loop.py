"""The game loop at a shared table: one pace for all, seats that change, and a clock."""

import asyncio
import logging
from contextlib import suppress

from thirteen_tui.bots import characters
from thirteen_tui.club import quotas
from thirteen_tui.club.clock import Clock, now
from thirteen_tui.club.house import House
from thirteen_tui.club.seating import Sitter, is_seated, seating_due
from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.engine.events import Join, Refill, Seating
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import Host
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.play.pace import duration
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.rooms import Terms

_LOOK_AGAIN = 2.0
"""Seconds. Nothing wakes the loop when the disk has room again, or a seat's time runs out."""

log = logging.getLogger(__name__)


class SharedLoop(GameLoop):
    """Plays for the `people`. It waits for no viewer, and runs only while a player attends."""

    def __init__(self, host: Host, house: House, terms: Terms, address: str) -> None:
        super().__init__(host)
        self.house, self.terms = house, terms
        self.address = address
        """Whose quota the table's work counts against."""
        self.people: dict[str, Sitter] = {}
        self.clock = Clock(house.clock)
        self.started = bool(terms.walk_in or self.game.banker or self.game.tied)
        self.stalled = False
        """Whether the last move could not be saved."""
        self._seen_by = now()
        self._allowance = TokenBucket(*quotas.TABLE_LINES)
        self._unattended = 0

    @property
    def deadline(self) -> float | None:
        return self.clock.deadline

    @property
    def pace(self) -> str:
        """Bots left alone at an endless table would be a blur to anyone watching."""
        game = self.game
        alone = not any(is_seated(game, name) for name in (game.banker, *game.punters))
        endless = not game.table.circuits
        return "fast" if self.terms.pace == "instant" and alone and endless else self.terms.pace

    @property
    def players(self) -> list[str]:
        return [name for name, sitter in self.people.items() if not sitter.leaving]

    @property
    def present(self) -> list[str]:
        """The players who are connected. The others have dropped."""
        here = {viewer.name for viewer in self.viewers}
        return [name for name in self.players if name in here]

    @property
    def paused(self) -> bool:
        """Watchers wake no game. If all have left for good, their last bank is played out."""
        attended = self.present and self._unattended < quotas.UNATTENDED_LINES
        return bool(self.players) and not attended

    def stirred_by(self, name: str) -> None:
        """A key has been pressed, which brings back a player who was sitting out."""
        if (sitter := self.people.get(name)) and not sitter.leaving:
            if sitter.idle or self._unattended >= quotas.UNATTENDED_LINES:
                sitter.misses = 0
                self.wake()
            self._unattended, sitter.last_seen = 0, now()

    def ask_for_purse(self, name: str) -> None:
        self.people[name].wants_purse = True
        self.wake()

    def question_for(self, player: str) -> Question | None:
        playing = player in self.people and not self.people[player].absent
        return super().question_for(player) if playing else None

    def answer(self, question: Question, amount: int = 0) -> None:
        super().answer(question, amount)
        self.people[question.player].misses = self._unattended = 0

    async def until_seen(self) -> None:
        await asyncio.sleep(0)  # Even at the instant pace, others get the core between steps.
        while now() < self._seen_by:
            await asyncio.sleep(self._seen_by - now())

    async def until_woken(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self.deadline or now() + _LOOK_AGAIN):
                await super().until_woken()

    def cannot_save(self, error: StoreError) -> None:
        if not self.stalled:
            log.error("a table waits: %s", error)
        self.stalled = True
        self.clock.stop()

    def is_held(self) -> bool:
        if held := self.paused or not self.started:
            self.clock.stop()
        return held

    def change_seats(self) -> Step | None:
        if self.paused and self.started:
            return None
        seating = seating_due(self.game, self.people, self.terms.fill, self._new_bot)
        return self.host.play(seating) if seating else None

    def stand_in(self, question: Question) -> Step | None:
        sitter, overdue = self.people[question.player], self.clock.overdue
        if not (overdue or sitter.absent):
            self.clock.start(self.game)
            return None
        step = self.host.answer(question, question.default)
        if overdue:
            sitter.misses += 1
            sitter.clock_move = step.event
        return step

    def publish(self, step: Step) -> None:
        event, self.stalled = step.event, False
        self.clock.note(step)
        # Nobody who is still deciding waits to see another's stake.
        showing = duration(step, self.pace) if self.deadline is None else 0
        self._seen_by = now() + max(showing, self._charge(step))
        if isinstance(event, Refill) and event.player in self.people:
            self.people[event.player].wants_purse = False
        super().publish(step)
        if isinstance(event, Seating):
            self.house.changed()

    def _charge(self, step: Step) -> float:
        """Count a step's work, and say how long the table must rest to pay for it."""
        lines = quotas.lines_of_work(step)
        self._unattended += lines
        # The server sets the terms of "Play now", so whoever came first is not charged for them.
        payer = "" if self.terms.walk_in else self.address
        return max(self._allowance.borrow(lines), self.house.quotas.lines.borrow(payer, lines))

    def _new_bot(self) -> Join:
        game, cast = self.game, self.terms.cast
        next_in_cast = cast and (cast[len(game.bots) % len(cast)],)
        seated, taken = (*game.purses, *self.people), self.house.names_in_use(self.people)
        name, character = next(characters.company(seated, translator("en"), taken, next_in_cast))
        return Join(name, game.table.purse, character)
