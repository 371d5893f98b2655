"""A game on this machine."""

from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.play.host import Host
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.solo import SoloLoop
from thirteen_tui.ui.common.messages import TableLaid
from thirteen_tui.ui.table.playing import AMOUNT_KEYS, ANSWER_KEYS, PLAYING_HELP, PlayingScreen
from thirteen_tui.ui.table.screen import LAST_KEYS, PACE_HELP, PACE_KEY, WATCHING_KEYS, key


class LocalScreen(PlayingScreen):
    """Runs the game's loop, which stands still while another screen covers this one."""

    BINDINGS = [
        key("enter", "skip", N_("Skip to the result")),
        *ANSWER_KEYS,
        *AMOUNT_KEYS,
        *WATCHING_KEYS,
        PACE_KEY,
        key("escape", "app.back", N_("Back"), "esc"),
        *LAST_KEYS,
    ]
    HELP_TOPICS = (
        *PLAYING_HELP,
        *PACE_HELP,
        ("esc", N_("Back to the menu")),
        ("q  ctrl+c", N_("Quit. Nothing is lost: every move is saved")),
    )

    loop: SoloLoop

    def __init__(self, host: Host) -> None:
        self.host, self._people = host, host.people
        self._skipping = False
        super().__init__(SoloLoop(host), self._people[0] if len(self._people) == 1 else "")
        self.viewpoint = next(iter(self._people), "")
        self.loop.viewers.append(self.viewer)

    def on_mount(self) -> None:
        self.run_worker(self.loop.run())

    def on_screen_suspend(self) -> None:
        self.playback.pause()

    def on_screen_resume(self) -> None:
        self.loop.wake()  # A move that could not be saved is tried again.

    def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        if self.host.journal:
            self.host.journal.close()

    def people(self) -> list[str]:
        return self._people

    def expects_step(self) -> bool:
        self.loop.seen()
        return super().expects_step()

    def slowness(self) -> float:
        return 0 if self._skipping else super().slowness()

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if self.loop.trouble:
            from thirteen_tui.ui.common.dialog import Dialog

            self.app.push_screen(Dialog(self.app.explain(self.loop.trouble)))
            self.loop.trouble = None

    def question(self) -> Question | None:
        # Once a card has landed, a banker who turns by hand need not sit out the pause after it.
        scene = self.scene
        landed = scene.motion is Motion.REST and scene.game.run and scene.game.phase is Phase.FLIP
        caught_up = scene.game is self.loop.game and (landed or not self.playback.busy)
        return self.loop.next_question() if caught_up else None

    def finish(self) -> None:
        from thirteen_tui.ui.games.standings import StandingsScreen

        journal = self.host.journal
        seed = f"{journal.seed}+" if journal and journal.seed is not None else None
        app, table = self.app, self.host.game.table
        app.go(
            StandingsScreen(
                self.ledger_view(),
                rematch=lambda: app.post_message(TableLaid(table, seed)),
                recording=journal.saved.recording if journal else None,
            )
        )

    def call(self) -> Call:
        call, _ = super().call(), self.translator
        if self._all_out():
            return call._replace(line=_("You are out. Watch on, or press Enter for the result."))
        return call

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._all_out() if action == "skip" else super().check_action(action, parameters)

    def action_skip(self) -> None:
        self._skipping = True
        self.playback.hurry()

    def _all_out(self) -> bool:
        game = self.scene.game
        return not (game.decided or self._skipping or any(map(game.chips, self._people)))
