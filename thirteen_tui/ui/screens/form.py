"""A page of things to fill in or choose."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.ui.canvas import CHOSEN, FAINT, GOLD, LOSS, TEXT, Cells, cells, left
from thirteen_tui.ui.keys import Field, Shortcut
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Header, Heading, Note, typed
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp


@dataclass
class Blank:
    """Text to type. With a step it is a number, and the arrows change it too."""

    label: str
    help: str
    field: Field
    step: int = 0

    def turn(self, by: int) -> None:
        self.field.offer(str(max(0, (self.field.number or 0) + by * self.step)))


@dataclass
class Choice:
    label: str
    help: str
    options: Mapping[str, str]
    """Each value, and its untranslated name."""
    value: str
    chosen: Callable[[str], object] = str

    def turn(self, by: int) -> None:
        values = list(self.options)
        self.value = values[(values.index(self.value) + by) % len(values)]
        self.chosen(self.value)


class FormPage(Page):
    """Enter submits it from any row."""

    def __init__(self, app: "ThirteenApp", title: str, submit_label: str) -> None:
        self._title, self._submit_label = title, submit_label
        self._refusal: Refusal | None = None
        self.header, self.note = Header(app.display_settings), Note(app.display_settings)
        self.roll = Roll(app.display_settings, width=48, cursor=True, centred=True)
        self.roll.highlight = False
        super().__init__(app, self.header, self.roll, self.note)

    def rows(self) -> Sequence[Blank | Choice]:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def number(self, blank: Blank) -> int:
        if blank.field.number is None:
            raise Refusal(N_("{label}: a whole number is needed"), label=Refusal(blank.label))
        return blank.field.number

    @property
    def row(self) -> Blank | Choice:
        return self.rows()[self.roll.position]

    @property
    def field(self) -> Field | None:
        return self.row.field if isinstance(self.row, Blank) else None

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut("enter", self._submit, self._submit_label)
        yield Shortcut("up shift+tab", lambda: self._move(-1), N_("Choose"), "↑↓")
        yield Shortcut("down tab", lambda: self._move(1))
        if isinstance(self.row, Choice) or self.row.step:
            yield Shortcut("right space", lambda: self._turn(1), N_("Change"), "←→")
            yield Shortcut("left", lambda: self._turn(-1))
        yield from super().shortcuts()

    def edited(self) -> None:
        self._refusal = None

    def present(self) -> None:
        _ = self.translator
        self.header.show(Heading(_(self._title)))
        self.roll.show(self._lines)
        if self._refusal:
            self.note.show(cells(self.thirteen.explain(self._refusal), LOSS))
        else:
            self.note.show(cells(_(self.row.help), FAINT))

    def picked(self) -> None:
        if isinstance(self.row, Choice):
            self.thirteen.attempt(lambda: self._turn(1))

    def _lines(self, width: int, _height: int) -> Lines:
        rows = self.rows()
        return Lines(len(rows), lambda index: self._line(rows[index], width), airy=True)

    def _line(self, row: Blank | Choice, width: int) -> Cells:
        _, current = self.translator, row is self.row
        label = cells(f"{'›' if current else ' '} {_(row.label)}", GOLD if current else TEXT)
        if isinstance(row, Choice):
            name = _(row.options[row.value])
            value = cells(f"‹ {name} ›", CHOSEN) if current else cells(name)
        else:
            value = typed(row.field, width - 22) if current else cells(row.field.text)
        return left(label, 22) + value

    def _move(self, by: int) -> None:
        self.roll.position = (self.roll.position + by) % len(self.rows())
        self._refusal = None
        if self.field and self.field.text:
            self.field.offer(self.field.text)

    def _turn(self, by: int) -> None:
        self._refusal = None
        self.row.turn(by)

    def _submit(self) -> None:
        try:
            self.submit()
        except Refusal as refusal:
            self._refusal = refusal
