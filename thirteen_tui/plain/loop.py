"""One's own game or match, played line by line."""

import asyncio

from thirteen_tui.engine.events import Settle
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.plain import reports
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.plain.seat import Seat
from thirteen_tui.plain.words import Word
from thirteen_tui.play.guide import lessons
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.loop import GameLoop, is_forced
from thirteen_tui.play.profile import Series
from thirteen_tui.play.replay import Recording
from thirteen_tui.play.scene import Scene
from thirteen_tui.store.database import StoreError


class OwnSeat(Seat):
    """The seat of whoever is at the keyboard, from one game of a match to the next."""

    def __init__(self, listener: Listener, series: Series, *words: Word) -> None:
        super().__init__(listener, *words)
        self.series = series
        self._loop = _Loop(self)
        people = series.host.people
        self.commentary.me = people[0] if len(people) == 1 else ""

    @property
    def game(self) -> Game:
        return self.series.host.game

    def answer(self, question: Question, amount: int) -> None:
        self._loop.answer(question, amount)

    def mark_hinted(self) -> None:
        self.series.host.mark_hinted()

    def recording(self) -> Recording:
        return self.series.profile.recording(self.series.numbers[-1])

    async def play(self) -> None:
        """Play game after game, until the match is over."""
        _ = self.translator
        try:
            self._greet()
            await self._play_game()
            while not self.series.over:
                await self.pause(_("Press Enter for the next game."))
                self.series = self.series.next_game()
                self._loop = _Loop(self)
                await self._play_game()
            self.console.say(*reports.after_rung(self.series, _))
            if self.game.table.circuits:
                await self.pause(_("Type review to see how you played. Enter leaves."))
        finally:
            self.series.close()

    async def take_line(self, question: Question) -> None:
        self.pose(question, self.series.host.ledger)
        name = "" if self.me else question.player + ". "
        with self.explaining():
            await self.interpret(await self.console.ask(name + self.prompt(question)))

    async def _play_game(self) -> None:
        await self._loop.run()
        self.question = None
        if self.series.wins and self.series.rung != 0:
            self.console.say(*reports.score(self.series.score, self.game, self.me, self.translator))

    def _greet(self) -> None:
        _, game, series, say = self.translator, self.game, self.series, self.console.say
        if series.rung is not None:
            rung = RUNGS[series.rung]
            say(_("Rung {number}: {title}.", number=series.rung + 1, title=_(rung.title)))
            say(_(rung.lesson))
        say(*reports.introduction(game, _))
        if game.ended:
            say(*reports.final_standings(game, self.me, _))
            return
        if series.rung != 0:
            say(*reports.score(series.score, game, self.me, _))
        say(_(reports.FIRST_WORDS))
        if game.banker:
            say(*reports.position(game, _))


class _Loop(GameLoop):
    """The loop of one game. A step is seen once it is printed, so the prompts set the pace."""

    def __init__(self, seat: OwnSeat) -> None:
        super().__init__(seat.series.host)
        self._seat = seat
        self._skipping = False
        self._standings_due = bool(self.game.banker)
        self._last: Step | None = None
        self._taught: set[str] = set()

    def publish(self, step: Step) -> None:
        super().publish(step)
        self._last, self._standings_due = step, isinstance(step.event, Settle)
        if not self._skipping or step.after.ended:
            self._teach(Scene(step.before, step), None)
            self._seat.console.say(*self._seat.commentary.tell(step))

    async def until_seen(self) -> None:
        if self._standings_due and not (self._skipping or self.game.decided):
            await self._seat.say_standings(self.game, with_chances=True)
        step, self._last, self._standings_due = self._last, None, False
        await asyncio.sleep(self._seat.series.profile.rest_after(step) if step else 0)

    def cannot_save(self, error: StoreError) -> None:
        raise error

    async def until_woken(self) -> None:
        _ = self._seat.translator
        if question := self.next_question():
            self._teach(Scene(self.game), question)
            await self._seat.take_line(question)
        else:
            await self._seat.pause(_("You are out. Enter plays on to the result."))
            self._skipping = True

    def is_held(self) -> bool:
        """Whether all the people are out, and have not yet told the bots to play on."""
        game = self.game
        return not (self._skipping or game.decided or any(map(game.chips, self.host.people)))

    def answers_itself(self, question: Question) -> bool:
        """Whether to skip a question: any card but a run's first, or with `auto` a cut or card."""
        if question.phase is Phase.FLIP and self.game.run:
            return True
        return self._seat.listener.auto and question.phase in (Phase.CUT, Phase.FLIP)

    def stand_in(self, question: Question) -> Step | None:
        if not is_forced(question):
            return None
        _ = self._seat.translator
        self._seat.console.say(_("The only legal amount is {amount}.", amount=question.least))
        return self.host.answer(question, question.least)

    def _teach(self, scene: Scene, question: Question | None) -> None:
        for lesson in lessons(scene, question) if self._seat.series.rung == 0 else ():
            if lesson not in self._taught:
                self._taught.add(lesson)
                self._seat.console.say(self._seat.translator(lesson))
