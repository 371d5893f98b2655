"""A table's chat: what has been said, and the one way to say more."""

from dataclasses import dataclass

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from thirteen_tui.club.views import LONGEST_REMARK, Line, RoomView
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import BaseApp, stylesheets
from thirteen_tui.ui.common.fields import DraftField
from thirteen_tui.ui.common.panel import KeyFooter
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.table.game_screen import GameScreen


@dataclass
class Draft:
    """What has been typed into the chat and not sent. It outlives each opening of the chat."""

    text: str = ""


class Transcript(VerticalScroll, can_focus=False):
    """The lines so far. It keeps to the last one, unless the reader has scrolled back."""

    app = getters.app(BaseApp)

    def __init__(self, *, classes: str = "") -> None:
        self._text = Static()
        super().__init__(self._text, classes=classes)
        self._lines: tuple[Line, ...] = ()

    def on_mount(self) -> None:
        self.border_title = self.app.translator(N_("Chat"))
        self.anchor()

    def show(self, lines: tuple[Line, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._text.update(Content("\n").join(map(self._written, lines)))

    def _written(self, line: Line) -> Content:
        if line.news:
            return Content.styled(self.app.translator(line.text, name=line.name), "$faint")
        return Content.assemble((f"{line.name}: ", "bold $primary"), line.text)


class ChatScreen(ModalScreen[None], BaseScreen):
    """The chat. It opens over any screen, takes every key, and stays until Esc."""

    CSS_PATH = stylesheets("common/panel", "lobby/lobby")
    SEE_THROUGH = True
    RECOMPOSES = False
    BINDINGS = [
        Binding("enter", "send", N_("Send"), priority=True),
        Binding("pageup,up", "turn_page(-1)", N_("Scroll"), key_display="↑↓", priority=True),
        Binding("pagedown,down", "turn_page(1)", show=False, priority=True),
        Binding("escape", "app.back", N_("Close")),
    ]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._transcript = draft, Transcript()
        self._field = DraftField(most=LONGEST_REMARK)
        self._field.select_on_focus = False
        self._field.placeholder = self.translator(N_("Say something to the table"))

    def content(self) -> ComposeResult:
        with Vertical(id="chat") as frame:
            frame.border_title = self.translator(N_("Chat"))
            yield self._transcript
            yield Container(id="alert")
            yield self._field
        yield KeyFooter()

    def on_mount(self) -> None:
        self._field.insert_text_at_cursor(self._draft.text)
        self.app.say(self._field.placeholder)
        if room := self.session.room():
            self.follow_room(room)

    def on_input_changed(self, changed: Input.Changed) -> None:
        self._draft.text = changed.value

    def follow_room(self, room: RoomView) -> None:
        self._transcript.show(room.chat)

    def action_send(self) -> None:
        self._field.send_to(self._send)
        self._transcript.anchor()

    def action_turn_page(self, by: int) -> None:
        transcript = self._transcript
        transcript.scroll_relative(y=by * (transcript.size.height - 1), animate=False)

    def _send(self, line: str) -> None:
        """Say a line in the chat or, if it is a number that the table is asking for, offer
        it there."""
        under = self.app.screen_stack[-2]
        if isinstance(under, GameScreen) and under.take_as_amount(line.strip()):
            self._draft.text = ""
            self.dismiss()
        else:
            self.session.say(line)
