"""Textual's OptionList and DataTable, adapted to the game's lists."""

import asyncio
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice

from rich.cells import cell_len
from rich.text import Text
from textual import getters
from textual.binding import Binding
from textual.geometry import Size
from textual.widgets import DataTable, OptionList
from textual.widgets.option_list import Option

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.canvas import FAINT, Cells, cells

_PAGE = 50

Field = Cells | list[Cells]
"""What one column of a row shows: a line, or several."""


class Menu(OptionList):
    """A list of things to open. Its labels are text, never markup."""

    BINDINGS = [
        Binding("enter,space", "select", N_("Open"), key_display="enter"),
        Binding("up", "cursor_up", N_("Choose"), key_display="↑↓"),
    ]

    def __init__(self, *options: Option, id: str | None = None) -> None:
        super().__init__(*options, markup=False, id=id)


class RowTable(DataTable[Text]):
    """A table that is filled to suit its width. Rows are slow to measure, so come as needed."""

    BINDINGS = [
        Binding("up", "cursor_up", N_("Choose"), key_display="↑↓"),
        Binding("up", "scroll_up", N_("Scroll"), key_display="↑↓"),
        Binding("home", "scroll_top", show=False),
        Binding("end", "last_row", show=False, priority=True),
    ]

    app = getters.app(BaseApp)

    def __init__(self, filler: Callable[["RowTable", int], None], *, cursor: bool = True) -> None:
        """Make an empty table.

        `filler` is later given the table and its width, and calls `fill`.
        """
        super().__init__(cursor_type="row" if cursor else "none")
        self._filler = filler
        self._filled_for = Size()
        self._coming: Iterator[Iterator[Text]] = iter(())
        self._row_height = 1

    def fill(
        self,
        titles: Sequence[str],
        rows: Iterable[Sequence[Field]],
        height: int = 1,
        *,
        figures: Container[int] = (),
    ) -> None:
        """Replace the table's titles and rows.

        `figures` are the columns that are set flush right. Fields with no title are left out.
        """

        def texts(row: Sequence[Field]) -> Iterator[Text]:
            for column, field in enumerate(row[: len(titles)]):
                text = self.app.palette.text(*field if isinstance(field, list) else [field])
                text.justify = "right" if column in figures else None
                yield text

        cursor = self.cursor_row
        self._coming = iter(())  # Clearing scrolls, which would take old rows with no columns.
        self.clear(columns=True).add_columns(*texts([cells(title, FAINT) for title in titles]))
        self.show_header = any(titles)
        for_a_thumb = self.app.touch and self.cursor_type == "row"
        self._coming, self._row_height = map(texts, rows), max(height, 1 + for_a_thumb)
        self._take(cursor + self.size.height + _PAGE)
        self.move_cursor(row=cursor)

    def refill(self) -> None:
        self._filled_for = self.size
        self._filler(self, self.size.width - 1)  # The last column is for the scrollbar.
        self.screen.refresh_bindings()

    def on_resize(self) -> None:
        if self.size and self.size != self._filled_for:
            self.refill()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self.is_valid_row_index(event.cursor_row):
            fields = (field.plain.strip() for field in self.get_row_at(event.cursor_row))
            self.app.say(", ".join(filter(None, fields)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        works = {"cursor_up": self.cursor_type == "row", "scroll_up": self.max_scroll_y > 0}
        return works.get(action, True)

    async def action_last_row(self) -> None:
        """Go to the last row.

        The rows on the way are added a page at a time, so that others on a server are not kept
        waiting.
        """
        while self._take(_PAGE):
            await asyncio.sleep(0)
        self.scroll_end(animate=False)
        self.move_cursor(row=self.row_count - 1)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value + 2 * self.size.height >= self.row_count * self._row_height:
            self._take(_PAGE)

    def _take(self, count: int) -> bool:
        """Add some of the rows that are still to come, and say whether there were any."""
        rows = list(map(list, islice(self._coming, count)))
        for row in rows:
            self.add_row(*row, height=self._row_height)
            # Textual measures only once it is idle, and keeps any narrow rows drawn before that.
            for column, text in zip(self.ordered_columns, row, strict=False):
                widths = map(cell_len, text.plain.splitlines())
                column.content_width = max([column.content_width, *widths])
        return bool(rows)
