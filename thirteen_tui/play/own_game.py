"""A game of one's own, at home or on a server: against bots, or with friends at one keyboard."""

import asyncio
from collections.abc import Sequence

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play import guide
from thirteen_tui.play.amounts import offer_for
from thirteen_tui.play.endgames import SecondTry
from thirteen_tui.play.handle import Actions, GameHandle
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.play.place import note_leaving, note_place
from thirteen_tui.play.replay import Recording
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.series import Series
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.store.database import StoreError


class OwnLoop(GameLoop):
    """The loop of a game of one's own. It waits after each step until its one front has seen it."""

    def __init__(self, series: Series, viewer: Viewer) -> None:
        super().__init__(series.host)
        self.viewers.append(viewer)
        self.trouble: StoreError | None = None
        """Why the last move could not be saved, until the front has been told."""
        self._profile, self._seen = series.profile, asyncio.Event()
        self._unpaid: list[Step] = []
        """The steps that have yet to be counted against a server's limits."""

    def seen(self) -> None:
        self._seen.set()

    def publish(self, step: Step) -> None:
        self._seen.clear()
        self._unpaid.append(step)
        super().publish(step)

    async def until_seen(self) -> None:
        while self._unpaid:
            if rest := self._profile.rest_after(self._unpaid.pop(0)):
                await asyncio.sleep(rest)
        await self._seen.wait()

    def cannot_save(self, error: StoreError) -> None:
        """Keep the error for the front to show, and try the move again once it has been shown."""
        self.trouble = error
        self._seen.clear()
        self.wake()


class GuidedLoop(OwnLoop):
    """The loop of the guided game. It asks for an amount only once it has a sound one to offer."""

    def __init__(self, series: Series, viewer: Viewer) -> None:
        super().__init__(series, viewer)
        self.offers: dict[Question, int] = {}

    def question_for(self, player: str) -> Question | None:
        question = super().question_for(player)
        is_weighed = question and question.phase in WEIGHED
        return None if is_weighed and question not in self.offers else question

    async def _next_step(self) -> Step | None:
        game = self.game
        for question in filter(None, map(super().question_for, self.host.people)):
            if question.phase in WEIGHED:
                usual = offer_for(question, game, self.host.ledger)
                advice = await think(advise, game, question, usual)
                assert advice
                self.offers[question] = advice.best if advice.is_mistake else usual
        return await super()._next_step()


class OwnGame(GameHandle):
    """The handle on a game of one's own, and on the rest of its series or of the ladder."""

    def __init__(self, series: Series, _: Translator) -> None:
        """`_` is the language that the bots of a later rung are named in."""
        super().__init__(series.profile, Viewer())
        self._translator = _
        self._is_open, self._auto = True, False
        self._taught: set[str] = set()
        self._take_up(series)

    @property
    def is_open(self) -> bool:
        return self._is_open

    @property
    def number(self) -> int:
        return self._series.number

    @property
    def game(self) -> Game:
        return self._loop.game

    @property
    def ledger(self) -> Ledger:
        return self._loop.host.ledger

    @property
    def people(self) -> tuple[str, ...]:
        return self._people

    @property
    def expects_step(self) -> bool:
        return not self.game.ended and (self.skipping or not self._loop.waiting)

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left to resume."""
        return self._series.over

    @property
    def is_first_sight(self) -> bool:
        return self._series.guided

    async def changed(self) -> None:
        await super().changed()
        if trouble := self._loop.trouble:
            self._loop.trouble = None
            raise trouble
        if self._task.done() and not self._task.cancelled() and (error := self._task.exception()):
            self.close()  # The game has outgrown a server's limit.
            raise error

    def seen(self) -> None:
        if not self._loop.trouble:
            self._loop.seen()

    def score(self, shown: Game) -> Score:
        return self._series.shown_score(shown)

    def recordings(self) -> Sequence[Recording]:
        series = self._series
        return self._profile.recordings(series.numbers if series.over else [self.number])

    def offer(self, question: Question) -> int:
        offers = self._loop.offers if isinstance(self._loop, GuidedLoop) else {}
        return offers.get(question) or super().offer(question)

    def set_auto(self, on: bool) -> None:
        self._auto = on
        self._loop.auto_turn = set(self._people) if on else set()
        self._loop.wake()

    def why_not_coached(self) -> Refusal | None:
        if self.is_first_sight and not (self.game.runs_done or guide.ON_STAKES in self._taught):
            return Refusal(N_("the guide will come to chances with your first stake"))
        return super().why_not_coached()

    def hint_warning(self, _: Translator) -> str:
        series = self._series
        at_stake = series.rung is not None and series.rung >= self._profile.rungs_climbed()
        if at_stake and not (series.guided or series.hinted):
            return _("With a hint, this series will not climb the rung. Show it?")
        return ""

    async def second_try(self) -> SecondTry | None:
        winner = self.score(self.game).winner
        if not (winner and self.me) or winner == self.me:
            return None
        return await SecondTry.find(self._profile, self._series.numbers)

    def take_lesson(self, scene: Scene, question: Question | None, _: Translator) -> str:
        guided = guide.lessons(scene, question) if self._series.guided else ()
        for lesson in (*self._opening_lessons, *guided):
            if lesson not in self._taught:
                self._taught.add(lesson)
                return _(lesson)
        return ""

    def title(self, _: Translator) -> tuple[str, ...]:
        rung = self._series.rung
        return (_("Thirteen") if rung is None else _(RUNGS[rung].title),)

    def leave(self) -> None:
        self.close()
        note_leaving(self._profile)

    def close(self) -> None:
        self._is_open = False
        self._task.cancel()
        self._series.close()
        self._viewer.wake()

    def _ways_on(self) -> Actions:
        series = self._series
        if not series.over:
            return {"next_game": self._deal_next}
        if series.rung is None:
            return {"rematch": self._deal_next}
        return {"next_rung": self._climb_on if series.climbed else self._deal_next}

    def _what_comes_next(self, _: Translator) -> str:
        series, rung = self._series, self._series.rung
        if not series.over:
            wins = series.wins
            return _.plural("The series goes to {n} win.", "The series goes to {n} wins.", wins)
        if rung is None:
            return ""
        if series.climbed and rung == len(RUNGS) - 1:
            return _("You have climbed the whole ladder.")
        if series.climbed:
            return _("On to rung {n}: {title}.", n=rung + 2, title=_(RUNGS[rung + 1].title))
        if series.score.winner == self.me:
            return _("A series with hints climbs no rung. Now try it without.")
        return _("The review shows where the chances went. Then try this rung again.")

    def _open_question(self) -> Question | None:
        return self._loop.next_question()

    def _give(self, question: Question, amount: int) -> None:
        self._loop.answer(question, amount)

    def _mark_hinted(self) -> None:
        self._loop.host.mark_hinted()

    def _deal_next(self) -> None:
        self._take_up(self._series.next_game())

    def _climb_on(self) -> None:
        done, profile = self._series, self._profile
        assert done.rung is not None
        above = min(done.rung + 1, len(RUNGS) - 1)
        self._take_up(Series.begin_rung(profile, self.me, self._translator, above))
        done.close()

    def _take_up(self, series: Series) -> None:
        """Make this series' open game the one in play."""
        self._series, self._people = series, tuple(series.host.people)
        self._loop = (GuidedLoop if series.guided else OwnLoop)(series, self._viewer)
        self._opening_lessons = _opening_lessons(series)
        self._task = asyncio.create_task(self._loop.run())
        self._task.add_done_callback(lambda _task: self._viewer.wake())
        self._viewer.steps.clear()
        self._viewer.wake()
        self.set_auto(self._auto)
        note_place(self._profile, str(self.number))


def _opening_lessons(series: Series) -> list[str]:
    """What is taught before the first card of a rung, untranslated."""
    game = series.host.game
    if series.rung is None or game.length or series.score.games:
        return []
    rung = RUNGS[series.rung]
    return list(guide.lessons(Scene(game), None)) if rung.guided else [rung.lesson, rung.example]
