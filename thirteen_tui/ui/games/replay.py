"""Watching a recorded game, at the same table and with the same motion."""

from collections.abc import Callable, Sequence
from functools import partial

from thirteen_tui.engine.events import Reveal
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.replay import Recording, Replay
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.app import BaseApp, Commands
from thirteen_tui.ui.table.callout import Timeline
from thirteen_tui.ui.table.screen import TableScreen
from thirteen_tui.ui.table.title import heading_of


def replay_of(app: BaseApp, recordings: Sequence[Recording]) -> TableScreen:
    return ReplayScreen(Replay(*recordings[0]), recordings)


def replay_from(app: BaseApp, replay: Replay) -> TableScreen:
    """The screen that plays a replay on from where it stands. It leads nowhere but back."""
    return ReplayScreen(replay)


class ReplayScreen(TableScreen):
    """The table's screen for a recorded game. It plays on from where the replay stands."""

    dwell = 0.1  # No question ever stops a replay, so at the instant pace it would be gone unseen.

    def __init__(self, replay: Replay, recordings: Sequence[Recording] = ()) -> None:
        """`recordings` are this game and any that follow it. With none, there is no review."""
        super().__init__(replay.game, replay.ledger)
        self._replay, self._recordings = replay, recordings
        self._paused = self._stepping = False

    def next_step(self) -> Step | None:
        if self._paused and not self._stepping:
            return None
        step = self._replay.forward()
        # A reveal shows nothing, so it does not count as the one step.
        self._stepping &= step is not None and isinstance(step.event, Reveal)
        return step

    def show(self, scene: Scene) -> None:
        ran_out = not (self._paused or self.playback.busy)
        self._paused |= ran_out
        super().show(scene)
        if ran_out and scene.game.ended:
            self._show_standings()

    def follow_scene(self) -> None:
        _, game, runs = self.translator, self.scene.game, self._replay.runs
        title = _("Replay, paused") if self._paused else _("Replay")
        run = _("run {n} of {runs}", n=min(game.runs_done + 1, runs), runs=runs)
        heading = heading_of(game, (title, run), self.score, _)
        self.heading = heading._replace(details=heading.details[:-1])  # The last is the run again.
        self.timeline = Timeline(game.runs_done, runs)
        unfinished = self._replay.at_end and not (self.playback.busy or game.ended)
        self.notice = _("The record stops here: this game is unfinished.") if unfinished else ""
        super().follow_scene()

    def commands(self) -> Commands:
        replay = self._replay
        commands: Commands = {
            **super().commands(),
            "forward": self._step,
            "backward": partial(self._jump, replay.back),
            "previous_run": partial(self._jump, replay.previous_run),
            "next_run": partial(self._jump, replay.next_run, pause=False),
            "to_start": partial(self._jump, replay.to_start),
            "to_end": partial(self._jump, replay.to_end),
        }
        if not replay.at_end:
            commands["play_on" if self._paused else "pause"] = self._toggle_pause
        elif replay.game.ended:
            commands["standings"] = self._show_standings
        if len(self._recordings) > 1:
            commands["next_game"] = self._show_next_game
        return commands

    def _toggle_pause(self) -> None:
        self._paused = not self._paused
        self.playback.hurry()

    def _step(self) -> None:
        self._paused = self._stepping = True
        self.playback.hurry()

    def _jump(self, move: Callable[[], None], *, pause: bool = True) -> None:
        self._paused |= pause
        move()
        self.playback.cut_to(Scene(self._replay.game, self._replay.last_step))

    def _show_next_game(self) -> None:
        following = replay_of(self.app, self._recordings[1:])
        if self.app.screen is not self:
            self.app.pop_screen()  # The standings.
        self.app.switch_screen(following)

    def _show_standings(self) -> None:
        from thirteen_tui.ui.games.standings import StandingsScreen

        whole = self._recordings[:1]
        following = self._show_next_game if len(self._recordings) > 1 else None
        review = (lambda: whole) if whole else None
        self.app.push_screen(StandingsScreen(self.ledger_view(), review, following))
