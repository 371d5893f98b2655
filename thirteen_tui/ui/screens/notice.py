"""A message, or a question to be answered yes or no."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import BOLD, cells, centre, wrap
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp


class NoticePage(Page):
    def __init__(
        self, app: "ThirteenApp", text: str, if_yes: Callable[[], object] | None = None
    ) -> None:
        self._text, self._if_yes = text, if_yes
        self.roll = Roll(app.display_settings, width=64, centred=True)
        super().__init__(app, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        if self._if_yes:
            yield Shortcut("y", self._agree, N_("Yes"))
            yield Shortcut("escape n", self.thirteen.back, N_("No"))
        else:
            yield Shortcut("enter escape", self.thirteen.back, N_("OK"))
        yield self.quit_key()

    def present(self) -> None:
        self.roll.show(self._lines)

    def _lines(self, width: int, _height: int) -> Lines:
        lines = wrap(cells(self._text, BOLD), width)
        return Lines(len(lines), lambda index: centre(lines[index], width))

    def _agree(self) -> None:
        assert self._if_yes
        self.thirteen.back()
        self._if_yes()
