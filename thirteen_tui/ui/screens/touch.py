"""A panel that can be worked by touch alone."""

from textual.app import ComposeResult

from thirteen_tui.ui.screens.panel import PanelScreen
from thirteen_tui.ui.widgets.bars import KeyBar, KeyHint

_NO_USE_TO_A_THUMB = {"up", "q", "ctrl+c", "ctrl+q", "question_mark", "h", "f1"}


class TouchScreen(PanelScreen):
    """Upright, the footer gives way to the table's own buttons for a thumb."""

    DEFAULT_CLASSES = "-touch"

    def content(self) -> ComposeResult:
        yield from super().content()
        bar = KeyBar()
        bar.id = "thumbs"
        yield bar

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, self._show_buttons)

    def _show_buttons(self, _screen: object) -> None:
        hints = {
            bound.binding.action: KeyHint(
                key, self.app.get_key_display(bound.binding), bound.binding.description
            )
            for key, bound in self.active_bindings.items()
            if bound.binding.show and key not in _NO_USE_TO_A_THUMB
        }
        for bar in self.query(KeyBar):
            bar.view = tuple(hints.values())
