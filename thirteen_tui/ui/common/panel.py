"""The frame of every screen away from the table: a titled panel on the baize, and the footer."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer

from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.key_bar import KeyBar, KeyHint
from thirteen_tui.ui.common.screen import BaseScreen

# A thumb taps the row or the button itself, and a page is closed rather than quit.
_NOT_FOR_A_THUMB = {
    "cursor_up",
    "move(-1)",
    "scroll",
    "scroll_up",
    "help",
    "app.quit",
    "app.ask_to_quit",
}
_OBVIOUS = {"up", "down", "right", "q", "ctrl+c"}
"""The keys that a narrow footer drops first."""


class KeyFooter(Footer):
    """The stock Footer, which drops what does not fit, and is built only when it changes."""

    _shown: object = None

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def compose(self) -> ComposeResult:
        keys: list[Any] = list(super().compose())
        for spare in sorted(keys, key=lambda key: (key.key not in _OBVIOUS, -keys.index(key))):
            width = sum(len(key.key_display + key.description) + 3 for key in keys) - 1
            if width > self.app.size.width and spare.key != "escape":
                keys.remove(spare)
        yield from keys

    def bindings_changed(self, screen: Screen[Any]) -> None:
        bindings = [bound.binding for bound in screen.active_bindings.values()]
        shown = (
            {(each.key, each.description) for each in bindings if each.show},
            self.app.size.width,
        )
        if shown != self._shown:
            self._shown = shown
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def on_mount(self) -> None:
        self.call_later(self.bindings_changed, self.screen)


class PanelScreen(BaseScreen):
    """A screen with one titled panel, which a subclass fills. On a phone its keys are buttons."""

    CSS_PATH = stylesheets("common/panel")

    def panel_title(self) -> str:
        assert self.TITLE
        return self.translator(self.TITLE)

    def panel_subtitle(self) -> str:
        return ""

    def button_label(self, binding: Binding) -> str:
        return binding.description

    def panel(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Vertical(id="panel") as panel:
            panel.border_title = Content(self.panel_title())
            panel.border_subtitle = Content(self.panel_subtitle())
            yield from self.panel()
        yield KeyFooter()
        yield KeyBar()

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, self._show_buttons)

    def on_screen_resume(self) -> None:
        self.app.say(self.panel_title())

    def set_subtitle(self, text: str) -> None:
        panel = self.query_one("#panel")
        if panel.border_subtitle != Content(text).markup:
            panel.border_subtitle = Content(text)

    def _show_buttons(self, _screen: object) -> None:
        hints: dict[str, KeyHint] = {}
        for key, (_node, binding, *_rest) in self.active_bindings.items():
            if binding.show and binding.action not in _NOT_FOR_A_THUMB:
                sign = self.app.get_key_display(binding)
                label = self.button_label(binding)
                hints.setdefault(binding.action, KeyHint(key, sign, label))
        # The page's text field has its own buttons, and would push these up to where Stake lies.
        typing = self.app.touch and self.focused and self.focused.check_consume_key("a", "a")
        for bar in self.query(KeyBar):
            bar.view = () if typing else tuple(hints.values())
