"""The frame of every screen away from the table: a titled panel on the baize, and the footer."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer

from thirteen_tui.ui.app import stylesheets
from thirteen_tui.ui.screens.base import BaseScreen


class KeyFooter(Footer):
    """The stock Footer, which here is built again only if the keys that it shows have changed."""

    _shown: object = None

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        shown = [bound.binding for bound in screen.active_bindings.values() if bound.binding.show]
        if shown != self._shown:
            self._shown = shown
            super().bindings_changed(screen)

    def on_mount(self) -> None:
        self.call_later(self.bindings_changed, self.screen)


class PanelScreen(BaseScreen):
    """A subclass gives the panel's title and what is in it."""

    CSS_PATH = stylesheets("panel")

    def panel_title(self) -> str:
        raise NotImplementedError

    def panel(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Vertical(id="panel") as panel:
            panel.border_title = Content(self.panel_title())
            yield from self.panel()
        yield KeyFooter()

    def set_subtitle(self, text: str) -> None:
        self.query_one("#panel").border_subtitle = Content(text)
