"""Textual's Input and Select, adapted to the game's forms."""

from collections.abc import Callable, Mapping

from textual import getters, on
from textual.binding import Binding
from textual.content import Content
from textual.events import Blur, Click, Focus, Key, Paste, Unmount
from textual.geometry import Offset, Size
from textual.reactive import Reactive
from textual.widgets import Input, Select

from thirteen_tui.engine.names import plain
from thirteen_tui.errors import Refusal
from thirteen_tui.play.amounts import LONGEST_AMOUNT, parse_amount
from thirteen_tui.terminal.page import FieldEdited
from thirteen_tui.ui.common.app import BaseApp


class TextField(Input):
    """One line of text. It takes no control code, and as much of a paste as fits."""

    BINDINGS = [Binding("alt+backspace,ctrl+backspace", "delete_left_word", show=False)]
    NUMERIC = False
    DRAFT = False

    app = getters.app(BaseApp)
    # It grows with the text, and Textual's own would have the screen laid out at each letter.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, value: str = "", *, most: int, id: str | None = None) -> None:
        super().__init__(value, id=id, compact=True)
        self.cursor_blink = False  # An idle game sends nothing.
        self._most = most

    @property
    def cursor_screen_offset(self) -> Offset:
        """Where the terminal's real cursor goes: on the cursor that the field draws.

        At the end of the text, Input would put it one cell further on.
        """
        return super().cursor_screen_offset - (int(self.cursor_at_end), 0)

    def replace(self, text: str, start: int, end: int) -> None:
        room = self._most - len(self.value) + abs(end - start)
        super().replace(plain(text)[: max(0, room)], start, end)

    def open(self) -> None:
        self.focus()

    def on_paste(self, paste: Paste) -> None:
        paste.text = " ".join(paste.text.splitlines())

    def on_field_edited(self, edited: FieldEdited) -> None:
        edited.stop()
        self.replace(edited.text, 0, len(self.value))

    @on(Focus)
    @on(Input.Changed)
    def tell_page(self) -> None:
        """On a phone the text is typed into the page's own field, which opens with this value."""
        if self.app.focused is self:
            field = {"id": "draft" if self.DRAFT else id(self), "value": self.value}
            kind = {"numeric": self.NUMERIC, "draft": self.DRAFT, "most": self._most}
            self.app.tell_page("field", field | kind | {"hint": self.placeholder})

    @on(Blur)
    @on(Unmount)
    def close_pages_field(self) -> None:
        if not (self.app.screen_stack and isinstance(self.app.focused, TextField)):
            self.app.tell_page("field", None)


class DraftField(TextField):
    """A text field that sends one line after another, as in a chat.

    A web page empties its own field as it sends each line.
    """

    DRAFT = True

    def send_to(self, receiver: Callable[[str], object]) -> None:
        """Hand over the line and empty the field. A line that is refused stays."""
        try:
            receiver(self.value)
        except Refusal:
            self.app.tell_page("refused", self.value)
            raise
        self.clear()


class NumberField(TextField):
    """A whole number. Until it is being edited, the arrows step it.

    Given a name for `zero`, such as "no limit", the field shows it while empty, which counts as 0.
    """

    NUMERIC = True
    BINDINGS = [
        Binding("right,space", "step(1)", show=False),
        Binding("left", "step(-1)", show=False),
    ]

    def __init__(
        self, value: int | str, step: int, *, zero: str = "", id: str | None = None
    ) -> None:
        super().__init__("" if zero and not value else str(value), most=LONGEST_AMOUNT, id=id)
        self._step, self._opened, self.placeholder = step, False, zero

    @property
    def number(self) -> int:
        return 0 if self.placeholder and not self.value else parse_amount(self.value)

    @number.setter
    def number(self, number: int) -> None:
        self.value = "" if self.placeholder and not number else str(number)

    def action_step(self, by: int) -> None:
        try:
            number = self.number if self.selected_text == self.value else None
        except Refusal:
            number = None
        if number is None:
            (self.action_cursor_right if by > 0 else self.action_cursor_left)()
        else:
            self.number = max(0, number + by * self._step)
            self.select_all()

    def allow_focus(self) -> bool:
        """Whether the field may take the focus.

        The focus raises a phone's keyboard, so there it comes only by a tap.
        """
        return self._opened or not self.app.touch

    @on(Click)
    def open(self) -> None:
        self._opened = True
        self.focus().select_all()  # So that a digit replaces the number.

    def on_blur(self) -> None:
        self._opened = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self._puts_keyboard_away(key) or super().check_consume_key(key, character)

    def _puts_keyboard_away(self, key: str) -> bool:
        """Whether a key only closes a phone's keyboard, as Enter and Esc do by touch.

        The buttons beside the page's field end the number, and not the form that it is in.
        """
        return self.app.touch and key in ("enter", "escape")

    def on_key(self, key: Key) -> None:
        if self._puts_keyboard_away(key.key):
            key.prevent_default().stop()
            self.blur()
        elif key.key == "space" and self.selected_text == self.value:
            key.prevent_default().stop()
            self.action_step(1)


class Choice(Select[str]):
    """One of a few values. The arrows go through them, and a click lists them."""

    BINDINGS = [
        Binding("right", "turn(1)", show=False),
        Binding("left", "turn(-1)", show=False),
    ]

    app = getters.app(BaseApp)

    def __init__(self, names: Mapping[str, str], value: str, *, id: str | None = None) -> None:
        self._names, self._values = names, list(names)
        for_a_thumb = "\n" * self.app.touch
        super().__init__(
            [(Content(name + for_a_thumb), value) for value, name in names.items()],
            value=value if value in names else self._values[0],
            allow_blank=False,
            type_to_search=False,
            compact=True,
            id=id,
        )

    @property
    def chosen(self) -> str:
        return self.selection or self._values[0]

    @property
    def text(self) -> str:
        return self._names[self.chosen]

    def open(self) -> None:
        self.action_show_overlay()

    def action_turn(self, by: int) -> None:
        values = self._values
        self.value = values[(values.index(self.chosen) + by) % len(values)]
