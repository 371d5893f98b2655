"""The loop that moves a game on, whether it is one's own or at a shared table."""

import asyncio
from abc import ABC, abstractmethod

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question, asked, next_person, question_for
from thirteen_tui.engine.rules import reveal_is_due
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.bots import Answers, needs_thought
from thirteen_tui.play.host import Host
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError


def is_forced(question: Question) -> bool:
    """Whether an amount is asked for, but only one is legal."""
    return question.phase is not Phase.FLIP and question.least == question.most


class GameLoop(ABC):
    """Makes each move once the last has been seen, and otherwise waits for an answer.

    A subclass says when a step counts as seen. A shared table also adds its seats and its clock.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.viewers: list[Viewer] = []
        self.auto_turn: set[str] = set()
        """The people for whom the deck is cut and the cards are turned."""
        self.waiting = False
        """Whether no step will come until someone acts."""
        self._answer: tuple[Question, int] | None = None
        self._thought: tuple[Game, Answers] | None = None
        self._woken = asyncio.Event()

    @property
    def game(self) -> Game:
        return self.host.game

    async def run(self) -> None:
        """Make move after move, until the game ends."""
        while not self.game.ended:
            await self.until_seen()
            self._woken.clear()
            try:
                step = await self._next_step()
            except StoreError as error:
                self.cannot_save(error)
                step = None
            if step:
                self.publish(step)
            else:
                self.waiting = True
                self.wake_viewers()
                await self.until_woken()

    def question_for(self, player: str) -> Question | None:
        """What a person has to decide now, if anything."""
        game = self.game
        if self._answer or player in game.bots or not (question := question_for(game, player)):
            return None
        if reveal_is_due(game):
            return None  # The reveal begins a new turn, so an answer given now would come too late.
        return None if self.answers_itself(question) else question

    def next_question(self) -> Question | None:
        """The first open question, for people who share a keyboard and so answer in turn."""
        return next(filter(None, map(self.question_for, asked(self.game))), None)

    def answer(self, question: Question, amount: int = 0) -> None:
        """Take an answer. A stake is played at once, and any other once the last step is seen."""
        self.host.check(question, amount)
        if question.phase is Phase.STAKES:
            self.publish(self.host.answer(question, amount))
        else:
            self._answer, self.waiting = (question, amount), False
        self.wake()

    def wake(self) -> None:
        """Make the loop look for a move again, since something has changed."""
        self._woken.set()

    def publish(self, step: Step) -> None:
        self.waiting = False
        for viewer in self.viewers:
            viewer.tell(step)

    def wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.wake()

    @abstractmethod
    async def until_seen(self) -> None:
        """Return once the last step has been shown, and the game is not paused."""

    @abstractmethod
    def cannot_save(self, error: StoreError) -> None:
        """Deal with a move that could not be saved, and so was not made. The loop then waits."""

    async def until_woken(self) -> None:
        await self._woken.wait()

    def change_seats(self) -> Step | None:
        """Make the next change of seats that is due."""
        return None

    def stands_still(self) -> bool:
        """Whether only seats may change, as before a table has been started."""
        return False

    def answers_itself(self, question: Question) -> bool:
        """Whether a person is spared this question, and its default is played for them."""
        auto = question.player in self.auto_turn and question.phase in (Phase.CUT, Phase.FLIP)
        return auto or is_forced(question)

    def stand_in(self, question: Question) -> Step | None:
        """Answer for a person who is not going to."""
        spared = self.answers_itself(question)
        return self.host.answer(question, question.default) if spared else None

    async def _next_step(self) -> Step | None:
        if self._answer:
            (answered, amount), self._answer = self._answer, None
            return self.host.answer(answered, amount)
        if (step := self.change_seats()) or self.stands_still():
            return step
        question = question_for(self.game, next_person(self.game))
        if question and (step := self.stand_in(question)):
            return step
        if not needs_thought(self.game):
            return self.host.advance()
        return await self._masters_step()

    async def _masters_step(self) -> Step | None:
        """Play the masters' answers, unless the game changed or was paused while they thought."""
        game = self.game
        if self._thought and self._thought[0] is game:
            return self.host.play_for_bots(self._thought[1])
        self._thought = game, await self.host.consult_bots()
        await self.until_seen()
        return await self._next_step()
