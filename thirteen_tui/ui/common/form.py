"""A screen of things to fill in or choose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.events import DescendantFocus, Resize
from textual.widgets import Button, Input, Label, OptionList, Select, Static

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.panel import PanelScreen

_FRAME_ROWS = 9
"""The rows of the window that a form needs for its borders, note, buttons and footer."""


class Row(Horizontal):
    """A label and its field, with the help that is shown while the field has the focus."""

    def __init__(self, label: str, help_text: str, field: Choice | TextField) -> None:
        self._caption = Label(f"  {label}", markup=False)
        super().__init__(self._caption, field)
        self.label, self.help_text, self._field = label, help_text, field

    def on_click(self) -> None:
        """Open the row's field at a click anywhere on the row.

        The field is too thin for a finger.
        """
        self._field.open()

    @on(DescendantFocus)
    @on(Select.Changed)
    def speak(self) -> None:
        if (field := self._field).has_focus:
            field.app.say(
                f"{self.label}: {field.text if isinstance(field, Choice) else field.value}"
            )

    def mark(self, *, current: bool) -> None:
        """Show whether this row has the focus, by marking its label.

        The :focus-within selector is not used, since it would restyle every widget in the row.
        """
        if current != self._caption.has_class("-current"):
            self._caption.set_class(current, "-current")
            self._caption.update(f"{'›' if current else ' '} {self.label}", layout=False)


class FormScreen(PanelScreen):
    """A form. Enter submits it from any row, and a refusal is shown in place of the help."""

    CSS_PATH = stylesheets("common/panel", "common/form")
    SUBMIT: ClassVar[str]
    """The untranslated label of the first button."""
    BINDINGS = [
        Binding("enter", "submit", N_("Done"), priority=True),
        # It speaks for the fields' arrows too, so that the footer is not rebuilt from row to row.
        Binding("up", "move(-1)", N_("Choose"), key_display="↑↓←→", priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("q", "app.ask_to_quit", show=False),
        Binding("left", "next_button(-1)", show=False),
        Binding("right", "next_button(1)", show=False),
    ]

    _row: Row | None = None
    """The row of the form that has the focus."""

    def rows(self) -> ComposeResult:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def buttons(self) -> ComposeResult:
        yield Button(self.translator(self.SUBMIT), id="submit", variant="primary")

    def label_of(self, binding: Binding) -> str:
        return self.SUBMIT if binding.action == "submit" else super().label_of(binding)

    def panel(self) -> ComposeResult:
        rows = list(self.rows())
        self.set_class(self._has_room_for(len(rows)), "-airy", update=False)
        yield VerticalScroll(*rows, id="rows", can_focus=False)
        yield Static(id="note", markup=False)
        with Horizontal(classes="buttons"):
            yield from self.buttons()

    def chosen(self, id: str) -> str:
        return self.query_one(f"#{id}", Choice).chosen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turn off the form's own arrows and Enter while an open list of choices needs them."""
        return not (isinstance(self.focused, OptionList) and action in ("submit", "move"))

    def action_next_button(self, by: int) -> None:
        if isinstance(self.focused, Button):
            (self.focus_next if by > 0 else self.focus_previous)(Button)

    def action_move(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def action_submit(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()
        else:
            self.try_to_submit()

    @on(Button.Pressed, "#submit")
    def try_to_submit(self) -> None:
        with self.noting_refusals():
            self.submit()

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._note(self.app.explain(refusal), refused=True)

    @on(DescendantFocus)
    @on(Input.Changed)
    @on(Select.Changed)
    def show_help(self) -> None:
        rows = (node for node in (self.focused or self).ancestors if isinstance(node, Row))
        before, self._row = self._row, next(rows, None)
        self._note(self._row.help_text if self._row else "")
        for row in filter(None, (before, self._row)):
            row.mark(current=row is self._row)

    @on(Resize)
    def space_rows(self) -> None:
        self.set_class(self._has_room_for(len(self.query(Row))), "-airy")

    def _has_room_for(self, rows: int) -> bool:
        return 2 * rows + _FRAME_ROWS <= self.app.size.height

    def _note(self, text: str, *, refused: bool = False) -> None:
        note = self.query_one_optional("#note", Static)
        if note and note.content != text:
            self.app.say(text)
            note.update(text, layout=False)
            note.set_class(refused, "-refused")
