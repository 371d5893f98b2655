"""The rules and the help: pages of text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.ui.canvas import GOLD, Cells, cells, left, wrap
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Header, Heading
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp

Topics = Sequence[tuple[str, str]]
"""A few words for the margin and the text beside them, both untranslated."""

_RULES: Topics = (
    (N_("The bank"), N_("The lowest card makes the first banker, who puts up chips as the bank. "
        "Everyone else is a punter, and stakes against it.")),
    (N_("The run"), N_("The banker turns cards one by one, calling “Two!” on the first, "
        "“Three!” on the second, and so on up to “Ace!” on the thirteenth.")),
    (N_("A match"), N_("If a card is the one called, the bank takes every stake, "
        "and the same banker deals again.")),
    (N_("No match"), N_("If all thirteen miss, the bank pays each punter as much as they staked, "
        "and passes to the left.")),
    (N_("The end"), N_("The game ends when the bank has gone round the table three times, "
        "or as often as you agreed. Most chips wins.")),
    (N_("A tip"), N_("Only about one run in three has no match. "
        "So stake little, and be generous with your own bank.")),
)  # fmt: skip


class ReadingPage(Page):
    def __init__(self, app: "ThirteenApp", title: str, topics: Topics, *, airy: bool) -> None:
        self._title, self._topics, self._airy = title, topics, airy
        self.header, self.roll = (
            Header(app.display_settings),
            Roll(app.display_settings, centred=True),
        )
        super().__init__(app, self.header, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield from self.roll.shortcuts()
        yield Shortcut("enter space", self.thirteen.back)
        yield from super().shortcuts()

    def present(self) -> None:
        self.header.show(Heading(self.translator(self._title)))
        self.roll.show(self._lines)

    def _lines(self, width: int, _height: int) -> Lines:
        _ = self.translator
        margin = max(len(_(topic)) for topic, _text in self._topics) + 2
        lines: list[Cells] = []
        for topic, text in self._topics:
            if lines and self._airy:
                lines.append(())
            for n, line in enumerate(wrap(cells(_(text)), width - margin)):
                lines.append(left(cells("" if n else _(topic), GOLD), margin) + line)
        return Lines(len(lines), lines.__getitem__)


class RulesPage(ReadingPage):
    def __init__(self, app: "ThirteenApp") -> None:
        super().__init__(app, N_("The rules of Thirteen"), _RULES, airy=True)


class HelpPage(ReadingPage):
    def __init__(self, app: "ThirteenApp", keys: Topics) -> None:
        super().__init__(app, N_("Help"), keys, airy=False)

    def shortcuts(self) -> Iterator[Shortcut]:
        rules = self.thirteen.push_screen
        yield Shortcut("r", lambda: rules(RulesPage(self.thirteen)), N_("Rules"))
        yield Shortcut("?", self.thirteen.back)
        yield from super().shortcuts()
