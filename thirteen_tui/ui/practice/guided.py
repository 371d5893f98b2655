"""The guided game."""

from textual.binding import Binding

from thirteen_tui.play.guide import lessons
from thirteen_tui.play.host import Host
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.table.local import LocalScreen


class Lesson(Dialog):
    """A dialog that Space does not close, since the player may be hurrying the game with it."""

    BINDINGS = [Binding("space", "stay", show=False, priority=True)]


class GuidedScreen(LocalScreen):
    """An ordinary game, which stops for a lesson when each thing first comes up."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._given: set[str] = set()

    def show(self, scene: Scene) -> None:
        super().show(scene)
        due = lessons(scene, self.prompt.question if self.prompt else None)
        if self.is_active and (lesson := next((n for n in due if n not in self._given), None)):
            self._given.add(lesson)
            self.playback.pause()
            self.app.push_screen(Lesson(self.translator(lesson), classes="-lesson"))
