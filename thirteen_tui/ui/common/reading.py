"""Screens of text: the rules, the keys, and how to play with friends."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from thirteen_tui.errors import N_
from thirteen_tui.play.rules_text import RULES
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import GOLD, cells
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.screen import Topics

_FRIENDS: Topics = (
    (N_("Side by side"), N_("Choose New table, and set People to two or more. "
        "You take turns at this keyboard.")),
    (N_("To host"), N_("Run “thirteen serve --host 0.0.0.0”. It prints the line to send to your "
        "friends. Add “--web 8013”, and a browser or a phone will do too.")),
    (N_("To join"), N_("Type the line that you were sent, such as “ssh -p 2213 name@host”, "
        "or open the link. There is nothing to install.")),
)  # fmt: skip


class _Pages(VerticalScroll):
    """Scrolling text that keeps its place when it is wrapped anew, as when a phone is turned."""

    _share_read = 0.0
    _height = 0
    """The height of the text when the reader's place in it was last restored.

    While the text has any other height, a scroll is not the reader's own.
    """

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._height == self.virtual_size.height and round(new_value) != self._place():
            self._share_read = new_value / self._height

    def watch_virtual_size(self) -> None:
        self._height = -1
        self.call_after_refresh(self._restore_place)

    def _place(self) -> int:
        return min(round(self._share_read * self._height), self.max_scroll_y)

    def _restore_place(self) -> None:
        self._height = self.virtual_size.height
        self.scroll_to(y=self._place(), animate=False, immediate=True)


class ReadingScreen(PanelScreen):
    """Topics, each with its text."""

    CSS_PATH = stylesheets("common/panel", "common/reading")
    BINDINGS = [
        Binding("enter,space", "app.back", show=False),
        Binding("down", "scroll", N_("Scroll"), key_display="↑↓", priority=True),
    ]

    topics: Topics
    airy = True

    def panel(self) -> ComposeResult:
        yield _Pages(Static(self._text(), id="text"))

    def on_mount(self) -> None:
        self.watch(self.query_one(_Pages), "show_vertical_scrollbar", self.refresh_bindings)

    def on_screen_resume(self) -> None:
        _ = self.translator
        self.call_next(
            self.app.say, " ".join(f"{_(name)}: {_(text)}" for name, text in self.topics)
        )

    def on_resize(self) -> None:
        """Lay the text out again for the new size, once the size classes have been set."""
        self.call_next(lambda: self.query_one("#text", Static).update(self._text()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or any(pages.max_scroll_y for pages in self.query(_Pages))

    def action_scroll(self) -> None:
        self.query_one(_Pages).scroll_down(animate=False)

    def _text(self) -> Table:
        _, upright = self.translator, self.has_class("-upright")
        fits_if_close = not (self.has_class("-narrow") or self.has_class("-roomy"))
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=not upright)
        for topic, text in self.topics:
            if grid.rows and self.airy and not fits_if_close:
                grid.add_row()
            margin = self.app.palette.text(cells(_(topic), GOLD))
            if upright and self.airy:
                grid.add_row(Text.assemble(margin, ". ", _(text)))
            else:
                grid.add_row(margin, Text(_(text)))
        return grid


class RulesScreen(ReadingScreen):
    """The rules, for someone who has never played."""

    TITLE = N_("The rules of Thirteen")
    topics = RULES


class FriendsScreen(ReadingScreen):
    """How to host and how to join."""

    TITLE = N_("Playing with friends")
    topics = _FRIENDS


class HelpScreen(ReadingScreen):
    """The keys of the screen underneath."""

    TITLE = N_("Help")
    BINDINGS = [
        Binding("r", "rules", N_("Rules")),
        Binding("question_mark", "app.back", show=False),
    ]

    def __init__(self, topics: Topics) -> None:
        super().__init__()
        self.topics, self.airy = topics, False

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen())
