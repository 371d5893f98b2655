"""Watching a recorded game, at the same table and with the same motion."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from thirteen_tui.engine.events import Reveal
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import Call
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.standings import StandingsPage
from thirteen_tui.ui.screens.table import PACE_HELP, TablePage
from thirteen_tui.ui.widgets.bars import Heading

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp


class ReplayPage(TablePage):
    dwell = 0.1  # No question ever stops a replay, so at the instant pace it would be gone unseen.
    HELP_TOPICS = (
        ("space", N_("Pause, or play on")),
        ("← →", N_("One step back or forward")),
        ("↑ ↓", N_("The run before, or the run after")),
        ("home end", N_("The start or the end of the game")),
        ("n", N_("The next game, in a file of several")),
        *PACE_HELP,
    )

    def __init__(self, app: "ThirteenApp", recordings: Sequence[Recording]) -> None:
        self.replay, self._later = Replay(*recordings[0]), recordings[1:]
        self._paused = self._stepping = False
        super().__init__(app, self.replay.game, self.replay.ledger)

    def next_step(self) -> Step | None:
        if self._paused and not self._stepping:
            return None
        step = self.replay.forward()
        # A reveal shows nothing, so it does not count as the one step.
        self._stepping &= step is not None and isinstance(step.event, Reveal)
        return step

    def show(self, scene: Scene) -> None:
        ran_out = not (self._paused or self.playback.busy)
        self._paused |= ran_out
        super().show(scene)
        if ran_out and scene.game.ended:
            self._show_standings()

    def on_screen_suspend(self) -> None:
        self.playback.stop()

    def heading(self) -> Heading:
        _, heading = self.translator, super().heading()
        runs, done = self.replay.runs, self.scene.game.runs_done
        run = _("run {n} of {runs}", n=min(done + 1, runs), runs=runs)
        title = _("Replay, paused") if self._paused else _("Replay")
        return heading._replace(title=title, details=(run, *heading.details[:-1]))

    def call(self) -> Call:
        call, _ = super().call(), self.translator
        if self.replay.at_end and not (self.playback.busy or self.scene.game.ended):
            return call._replace(line=_("The record stops here: this game is unfinished."))
        return call

    def table_keys(self) -> Iterator[Shortcut]:
        replay = self.replay
        if not replay.at_end:
            yield Shortcut("space", self._toggle, N_("Play on") if self._paused else N_("Pause"))
        elif replay.game.ended:
            yield Shortcut("enter", self._show_standings, N_("Standings"))
        yield from self._next_game()
        yield Shortcut("right", self._step, N_("Step"), "←→")
        yield Shortcut("left", partial(self._jump, replay.back, pause=True))
        yield Shortcut("down pagedown", partial(self._jump, replay.next_run), N_("Run"), "↑↓")
        yield Shortcut("up pageup", partial(self._jump, replay.previous_run, pause=True))
        yield Shortcut("home", partial(self._jump, replay.to_start, pause=True))
        yield Shortcut("end", partial(self._jump, replay.to_end, pause=True))

    def _next_game(self) -> Iterator[Shortcut]:
        app = self.thirteen
        if self._later:
            yield Shortcut("n", lambda: app.go(ReplayPage(app, self._later)), N_("Next game"))

    def _toggle(self) -> None:
        self._paused = not self._paused
        self.playback.hurry()

    def _step(self) -> None:
        self._paused = self._stepping = True
        self.playback.hurry()

    def _jump(self, move: Callable[[], None], *, pause: bool = False) -> None:
        self._paused |= pause
        move()
        self.playback.cut_to(Scene(self.replay.game, self.replay.last_step))

    def _show_standings(self) -> None:
        books = self.books()._replace(game=self.replay.game)
        self.thirteen.push_screen(StandingsPage(self.thirteen, books, *self._next_game()))
