"""A game of one's own, against bots or with friends at the same keyboard."""

from collections.abc import Sequence

from thirteen_tui.engine.events import Bank, Stake
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import Refusal
from thirteen_tui.play.guide import lessons
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.loop import is_forced
from thirteen_tui.play.narration import Call
from thirteen_tui.play.profile import Series
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.series import Score
from thirteen_tui.play.solo import SoloLoop
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.table.entries import LedgerView
from thirteen_tui.ui.table.keys import PLAYING_HELP, SOLO_HELP
from thirteen_tui.ui.table.screen import TableScreen
from thirteen_tui.ui.table.source import LiveSource
from thirteen_tui.ui.table.title import Heading


def table_for(app: BaseApp, series: Series) -> TableScreen:
    return TableScreen(SoloSource(app, series))


class SoloSource(LiveSource):
    """Runs the game's loop. On the ladder's first rung it stops for each lesson of the guide."""

    HELP = (*PLAYING_HELP, *SOLO_HELP)

    def __init__(self, app: BaseApp, series: Series) -> None:
        super().__init__(app, series.host.game, series.host.ledger)
        self.series, self._people = series, series.host.people
        self._loop, self._viewer = SoloLoop(series), Viewer(self.playback.wake)
        self._loop.viewers.append(self._viewer)
        self._taught: set[str] = set()
        self._forced = ""
        """What is said of an amount that was put down unasked, until the cards begin to turn."""

    @property
    def people(self) -> Sequence[str]:
        return self._people

    @property
    def game(self) -> Game:
        return self._loop.game

    @property
    def score(self) -> Score:
        return self.series.shown_score(self.scene.game)

    def set_auto(self, on: bool) -> None:
        for player in self._people:
            self._loop.set_auto_turn(player, on)

    async def run(self) -> None:
        if self.series.rung and not self.series.score.games and not self.game.banker:
            self.app.notify(self.app.translator(RUNGS[self.series.rung].lesson), timeout=10)
        try:
            await self._loop.run()
        except Refusal as refusal:  # The game has outgrown a server's limit.
            self.app.go_home()
            self.app.notify(self.app.explain(refusal), severity="error")

    def resumed(self) -> None:
        self._loop.wake()  # A move that could not be saved is tried again.
        super().resumed()

    def close(self) -> None:
        super().close()
        self.series.close()

    def next_step(self) -> Step | None:
        step = self._viewer.steps.popleft() if self._viewer.steps else None
        if step:
            self._forced = self._word_on_forced(step)
        return step

    def expects_step(self) -> bool:
        self._loop.seen()
        return not (self._loop.waiting or self.game.ended)

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if trouble := self._loop.trouble:
            self._loop.trouble = None
            self._tell(self.app.explain(trouble))
        elif self.series.rung == 0 and self.in_view():
            due = (text for text in lessons(scene, self.question()) if text not in self._taught)
            if lesson := next(due, None):
                self._taught.add(lesson)
                self._tell(self.app.translator(lesson), lesson=True)

    def question(self) -> Question | None:
        return self._loop.next_question() if self.caught_up() else None

    def answer(self, question: Question, amount: int) -> None:
        self._loop.answer(question, amount)

    def hint_warning(self) -> str:
        _, series = self.app.translator, self.series
        at_stake = (
            series.rung and series.rung == series.profile.rungs_climbed() and not series.hinted
        )
        return _("With a hint, this match will not climb the rung. Show it?") if at_stake else ""

    def mark_hinted(self) -> None:
        self.series.host.mark_hinted()

    def heading(self, heading: Heading) -> Heading:
        _, rung = self.app.translator, self.series.rung
        return heading if rung is None else heading._replace(title=_(RUNGS[rung].title))

    def call(self, call: Call) -> Call:
        return super().call(call._replace(line=self._forced or call.line))

    def finish(self) -> None:
        # Imported late, as `Dialog` is below, so that the first frame does not wait for widgets.
        from thirteen_tui.ui.games.standings import SeriesStandings

        view = LedgerView(self.game, self.ledger, self.me)
        self.app.go([SeriesStandings(view, self.series)])

    def _tell(self, text: str, *, lesson: bool = False) -> None:
        from thirteen_tui.ui.common.dialog import Dialog, Lesson

        self.playback.pause()
        self.app.push_screen(Lesson(text) if lesson else Dialog(text))

    def _word_on_forced(self, step: Step) -> str:
        _, event = self.app.translator, step.event
        if not isinstance(event, Stake | Bank):
            return ""
        question = question_for(step.before, event.player)
        if event.player not in self._people or not (question and is_forced(question)):
            return self._forced
        if isinstance(event, Bank):
            return _(
                "{player} banks {n}: no other amount fits.", player=event.player, n=event.capital
            )
        return _("{player} stakes {n}: no other amount fits.", player=event.player, n=event.amount)
