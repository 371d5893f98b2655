"""Changing the name that a visitor goes by."""

from textual.app import ComposeResult

from thirteen_tui.club.reception import Reception
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import LONGEST_NAME
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.fields import TextField
from thirteen_tui.ui.common.form import FormScreen, Row


class NameScreen(FormScreen):
    """A name that is taken, or looks like one that is, is refused."""

    SUBMIT = N_("Done")

    def __init__(self, reception: Reception, visitor: Visitor) -> None:
        super().__init__()
        self._reception, self._visitor = reception, visitor

    def panel_title(self) -> str:
        return self.translator(N_("Your name"))

    def rows(self) -> ComposeResult:
        _, field = self.translator, TextField(self._visitor.name, most=LONGEST_NAME)
        yield Row(_("Name"), _("Everyone on this server sees it."), field)

    def submit(self) -> None:
        self._reception.rename(self._visitor, self.query_one(TextField).value)
        self.app.pop_screen()
