"""The screen that a group of the menu's items opens."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import Menu
from thirteen_tui.ui.menu.items import ITEMS, items_in, open_item


class GroupScreen(PanelScreen):
    """The items of one group, each with its note."""

    CSS_PATH = stylesheets("common/panel", "menu/menu")

    def __init__(self, group: str) -> None:
        super().__init__()
        self._group = group

    def panel_title(self) -> str:
        return self.translator(ITEMS[self._group].label)

    def panel(self) -> ComposeResult:
        menu = Menu()
        for item in items_in(self._group, self.app):
            menu.add_options([Option(self._lines(item), id=item), None])  # None draws a rule.
        menu.highlighted = 0
        yield menu

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.app.say(str(event.option.prompt).replace("\n", ". "))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.app.showing_refusals():
            open_item(str(event.option_id), self.app)

    def _lines(self, item: str) -> Content:
        _ = self.translator
        return Content.assemble((_(ITEMS[item].label), "bold"), f"\n{_(ITEMS[item].note)}")
