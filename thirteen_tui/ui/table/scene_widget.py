"""What the table, the ledger and the call-out have in common."""

from textual.geometry import Size
from textual.reactive import var

from thirteen_tui.play.handle import me_among
from thirteen_tui.play.scene import NO_SCENE
from thirteen_tui.ui.common.canvas import Canvas
from thirteen_tui.ui.common.canvas_widget import CellWidget


class SceneWidget(CellWidget):
    """A widget that draws part of a scene. `TableScreen` describes and binds its attributes."""

    scene = var(NO_SCENE, init=False)
    people: var[tuple[str, ...]] = var(())

    @property
    def me(self) -> str:
        return me_among(self.people)

    def watch_people(self) -> None:
        self.redraw()

    def picture(self, size: Size) -> Canvas:
        return Canvas.blank(*size) if self.scene is NO_SCENE else self.draw(size)

    def draw(self, size: Size) -> Canvas:
        raise NotImplementedError
