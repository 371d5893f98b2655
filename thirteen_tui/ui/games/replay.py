"""Watching a recorded game, at the same table and with the same motion."""

from collections.abc import Sequence

from thirteen_tui.engine.events import Reveal
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import Call
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.table.callout import CallOutView, Timeline
from thirteen_tui.ui.table.screen import (
    LAST_KEYS,
    PACE_HELP,
    PACE_KEY,
    WATCHING_KEYS,
    TableScreen,
    key,
)
from thirteen_tui.ui.table.title import Heading


class ReplayScreen(TableScreen):
    """Plays on from where a replay stands, and then offers any later games in turn."""

    BINDINGS = [
        key("space", "toggle_pause", N_("Pause")),
        key("enter", "standings", N_("Standings")),
        key("n", "next_game", N_("Next game")),
        key("left", "jump('back')", button="←"),
        key("right", "step", N_("Step"), "←→", button="→"),
        key("up,pageup", "jump('previous_run')", button="←←"),
        key("down,pagedown", "jump('next_run')", N_("Run"), "↑↓", button="→→"),
        key("home", "jump('to_start')"),
        key("end", "jump('to_end')"),
        *WATCHING_KEYS,
        PACE_KEY,
        key("escape", "app.back", N_("Back"), "esc"),
        *LAST_KEYS,
    ]
    HELP_TOPICS = (
        ("space", N_("Pause, or play on")),
        ("← →", N_("One step back or forward")),
        ("↑ ↓", N_("The run before, or the run after")),
        ("home end", N_("The start or the end of the game")),
        ("n", N_("The next game, in a file of several")),
        *PACE_HELP,
    )

    dwell = 0.1  # No question ever stops a replay, so at the instant pace it would be gone unseen.

    def __init__(self, replay: Replay, later: Sequence[Recording] = ()) -> None:
        self.replay, self._later = replay, later
        self._paused = self._stepping = False
        super().__init__(self.replay.game, self.replay.ledger)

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
            self.action_standings()

    def on_screen_suspend(self) -> None:
        self.playback.pause()

    def heading(self) -> Heading:
        _, heading = self.translator, super().heading()
        runs, done = self.replay.runs, self.scene.game.runs_done
        run = _("run {n} of {runs}", n=min(done + 1, runs), runs=runs)
        title = _("Replay, paused") if self._paused else _("Replay")
        return heading._replace(
            title=title, details=(run, *heading.details[:2], *heading.details[3:])
        )

    def call(self) -> Call:
        call, _ = super().call(), self.translator
        if self.replay.at_end and not (self.playback.busy or self.scene.game.ended):
            return call._replace(line=_("The record stops here: this game is unfinished."))
        return call

    def callout_view(self) -> CallOutView:
        timeline = Timeline(self.scene.game.runs_done, self.replay.runs)
        return super().callout_view()._replace(timeline=timeline)

    def label(self, action: str) -> str:
        resumes = action == "toggle_pause" and self._paused
        return self.translator(N_("Play on")) if resumes else super().label(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        replay = self.replay
        return {
            "toggle_pause": not replay.at_end,
            "standings": replay.at_end and replay.game.ended,
            "next_game": bool(self._later),
        }.get(action, super().check_action(action, parameters))

    def action_toggle_pause(self) -> None:
        self._paused = not self._paused
        self.playback.hurry()

    def action_step(self) -> None:
        self._paused = self._stepping = True
        self.playback.hurry()

    def action_jump(self, move: str) -> None:
        self._paused |= move != "next_run"
        getattr(self.replay, move)()
        self.playback.cut_to(Scene(self.replay.game, self.replay.last_step))

    def action_next_game(self) -> None:
        self.app.go(ReplayScreen(Replay(*self._later[0]), self._later[1:]))

    def action_standings(self) -> None:
        from thirteen_tui.ui.games.standings import StandingsScreen

        view = self.ledger_view()._replace(game=self.replay.game)
        more = self.action_next_game if self._later else None
        whole = self.replay.recording
        recording = (lambda: whole) if whole else None
        self.app.push_screen(StandingsScreen(view, next_game=more, recording=recording))
