"""The frame of every screen away from the table: a titled panel on the baize, and the footer."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region, Size

from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.key_bar import KeyBar, KeyCommand, divided
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.common.shortcuts import is_in_a_field

_ARROWS = frozenset({"up", "down", "left", "right"})
_ORDER = {"enter": -1, "escape": 1, "q": 2}
"""The sort order of keys in the footer: Enter comes first, and the ways out last."""
_COLUMN = 13
"""The least width of a button, with the gap after it."""


class KeyFooter(KeyBar):
    """The keys of a screen that declares them as Textual's bindings: each that has a label.

    As buttons, Esc and Enter have the bottom corners. Each of the rest takes the next free cell
    when it first works, and keeps it. The arrows, Help and Quit have no button.
    """

    DROPPED_FIRST = _ARROWS | {"q"}

    def __init__(self) -> None:
        super().__init__()
        self._placed: list[str] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow_bindings)
        self.call_later(self._follow_bindings)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        names, keys = self._cell_names(width), {key.key for key in self.view or ()}
        rows = (number for number, row in enumerate(names, 1) if keys.intersection(row))
        return max(rows, default=1) * self.button_height

    def grid(self, size: Size) -> dict[str, Region]:
        rows = enumerate(self._cell_names(size.width))
        return dict(cell for n, names in rows for cell in divided(self.row(size, n), names))

    def _cell_names(self, width: int) -> list[list[str]]:
        """The name of the key in each cell of the grid of buttons, row by row from the bottom."""
        across = max(2, (width + 1) // _COLUMN)
        rest = self._placed + [""] * across
        names = ["escape", *rest[: across - 2], "enter", *rest[across - 2 :]]
        return [names[at : at + across] for at in range(0, len(names) - across + 1, across)]

    def _follow_bindings(self, _screen: object = None) -> None:
        if not isinstance(screen := self.parent, BaseScreen):
            return  # It has just been removed.
        _, keys = self.translator, dict[str, KeyCommand]()
        active = sorted(screen.active_bindings.items(), key=lambda item: _ORDER.get(item[0], 0))
        for key, (_node, binding, *_rest) in active:
            listed = keys.get(binding.action)
            if binding.show and binding.description and (not listed or listed.key in _ARROWS):
                label, sign = _(screen.label_of(binding)), binding.key_display or ""
                keys[binding.action] = KeyCommand(key, binding.action, label, sign=sign)
        # The page's text field has its own buttons, and would push these up to where Stake lies.
        shown = () if self.app.touch and is_in_a_field(self.app) else tuple(keys.values())
        if shown != self.view:
            taken = {*self._placed, *_ARROWS, *_ORDER, "question_mark"}
            self._placed += [key.key for key in shown if key.key not in taken]
            self.view = shown
            self.refresh(layout=bool(self.styles.height and self.styles.height.is_auto))


class PanelScreen(BaseScreen):
    """A screen with one titled panel, which a subclass fills. On a phone its keys are buttons."""

    CSS_PATH = stylesheets("common/panel")

    def panel_title(self) -> str:
        assert self.TITLE
        return self.translator(self.TITLE)

    def panel_subtitle(self) -> str:
        return ""

    def panel(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Vertical(id="panel") as panel:
            panel.border_title = Content(self.panel_title())
            panel.border_subtitle = Content(self.panel_subtitle())
            yield from self.panel()
        yield KeyFooter()

    def on_screen_resume(self) -> None:
        self.app.say(self.panel_title())

    def set_subtitle(self, text: str) -> None:
        panel = self.query_one("#panel")
        if panel.border_subtitle != Content(text).markup:
            panel.border_subtitle = Content(text)
