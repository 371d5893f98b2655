"""A table's chat: what has been said, and the field to say more in."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from thirteen_tui.club.chat import LONGEST_REMARK, Line
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import ThirteenApp
from thirteen_tui.ui.common.fields import TextField
from thirteen_tui.ui.lobby.sitting import Sitting


class ChatField(TextField):
    """Its draft is kept by the sitting, so the next screen's field carries on with it."""

    app = getters.app(ThirteenApp)

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.draft, most=LONGEST_REMARK, id="chat")
        self.select_on_focus = False
        self._sitting = sitting

    def on_mount(self) -> None:
        self.placeholder = self.app.translator(N_("Say something to the table"))
        self.value = self._sitting.draft
        self.cursor_position = len(self.value)

    def on_focus(self) -> None:
        self._sitting.typing = True

    def watch_value(self, value: str) -> None:
        if self.is_mounted:
            self._sitting.draft = value


class ChatPane(Vertical):
    """The latest lines over the field."""

    app = getters.app(ThirteenApp)

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(classes="pane")
        self._sitting = sitting
        self._shown: list[Line] = []

    def compose(self) -> ComposeResult:
        self.border_title = self.app.translator(N_("Chat"))
        with VerticalScroll(can_focus=False):
            yield Static(id="said")
        yield ChatField(self._sitting)

    def follow(self) -> None:
        if (lines := self._sitting.heard()) != self._shown:
            self._shown = lines
            self.query_one("#said", Static).update(Content("\n").join(map(self._written, lines)))
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def _written(self, line: Line) -> Content:
        if not line.speaker:
            return Content.styled(self.app.translator(line.text, name=line.name), "$faint")
        return Content.assemble((f"{line.name}: ", "bold $primary"), line.text)
