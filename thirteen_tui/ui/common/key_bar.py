"""The keys that work now, as a footer or as a grid of buttons."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil
from textwrap import wrap
from typing import ClassVar, NamedTuple

from textual.events import Click
from textual.geometry import Region, Size

from thirteen_tui.ui.common.canvas import FAINT, GOLD, Canvas, Cells, Sprite, cells, centre
from thirteen_tui.ui.common.canvas_widget import CanvasWidget

_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "backspace": ""}
_SIGNS |= {"escape": "esc", "question_mark": "?", "more": ""}
_TWO_WAYS = {"↑↓": ("up", "down"), "←→": ("left", "right")}


class KeyCommand(NamedTuple):
    """All that is said of a key. The footer, the help and the buttons are made from these."""

    keys: str
    """The keys that give the command, as Textual names them, with commas between.

    The first is the one that is shown.
    """
    command: str
    label: str = ""
    """The key's words in the footer. A key that has none is left out of the footer."""
    help: str = ""
    sign: str = ""
    """What the footer shows for the key, where one entry speaks for a pair."""
    button: str = ""
    """Its button's label, if that is not `label`."""
    place: str = ""
    """Its button's cell in the grid, if that is not the one named after its key."""

    @property
    def key(self) -> str:
        return self.keys.partition(",")[0]

    @property
    def key_sign(self) -> str:
        return _SIGNS.get(self.key, self.key)


Keys = tuple[KeyCommand, ...]
Layout = list[tuple[Region, KeyCommand]]


class KeyBar(CanvasWidget[Keys]):
    """A footer if it is one line high, and otherwise buttons, each in its cell of a fixed grid.

    The stock Footer has no buttons, and mounts a widget for each key whenever the keys change,
    which at the table is several times in every run, for every player on a server.
    """

    DROPPED_FIRST: ClassVar[frozenset[str]] = frozenset()
    """The keys that a narrow footer can best do without."""

    @property
    def button_height(self) -> int:
        return 3 if self.app.touch else 2

    def grid(self, size: Size) -> dict[str, Region]:
        """The cells by name. It depends on the size, and never on the labels or the language."""
        raise NotImplementedError

    def row(self, size: Size, number: int) -> Region:
        """The region of one row of buttons, counted from the bottom.

        It is a column too wide, for the gap after its last button.
        """
        height = self.button_height
        return Region(0, size.height - height * (number + 1), size.width + 1, height)

    def draw(self, shown: Keys, size: Size) -> Canvas:
        canvas = Canvas.blank(*size)
        for (x, y, width, height), key in self.laid_out(shown, size):
            sprite = (_in_footer(key),) if height == 1 else self._button(key, width - 1)
            canvas.stamp(x, y, sprite)
        return canvas

    def laid_out(self, keys: Keys, size: Size) -> Layout:
        """Where each key goes, in the footer or in the grid.

        Of two for one cell, the first has it.
        """
        if size.height == 1:
            return _as_footer(keys, size.width, self.DROPPED_FIRST)
        free = self.grid(size)
        cells_taken = ((free.pop(key.place or key.key, None), key) for key in keys)
        return [(cell, key) for cell, key in cells_taken if cell]

    def on_click(self, click: Click) -> None:
        for region, key in self.laid_out(self.view or (), self.size):
            if region.contains(click.x, click.y):
                ways = _TWO_WAYS.get(key.sign) if region.height == 1 else None
                self.app.simulate_key(ways[click.x >= region.center[0]] if ways else key.key)

    def _button(self, key: KeyCommand, width: int) -> Sprite:
        """The picture of a key's button.

        A long label takes two lines. Where there is a keyboard, the key is named below.
        """
        main, line_art = key.key in ("space", "enter"), self.palette.line_art
        ink = "reverse gold on room" if main else "text on plate"
        label = wrap(key.button or key.label, max(1, width))[:2]
        lines = [centre(cells(line, "bold " + ink), width, ink) for line in label]
        if not self.app.touch:
            ink = ink if main else "faint on plate"
            return (*lines, centre(cells(key.key_sign, ink), width, ink))[:2]
        edge = FAINT if line_art else "gold on room" if main else "plate on room"
        above, below = (cells(half * width, edge) for half in ("──" if line_art else "▄▀"))
        return (above, *lines, below)[:3]


def divided(row: Region, names: Sequence[str]) -> Iterator[tuple[str, Region]]:
    """A row of the grid as equal cells with these names."""
    edges = (row.x + ceil(row.width * n / len(names)) for n in range(len(names) + 1))
    for name, (start, end) in zip(names, pairwise(edges), strict=True):
        yield name, Region(start, row.y, end - start, row.height)


def _in_footer(key: KeyCommand) -> Cells:
    """A pair of arrows stands on both sides of its label, so that a mouse can choose either."""
    first, last = tuple(key.sign) if key.sign in _TWO_WAYS else (key.sign or key.key_sign, "")
    return cells(first, GOLD) + cells(f" {key.label}", FAINT) + cells(last and f" {last}", GOLD)


@lru_cache(maxsize=128)
def _as_footer(keys: Keys, room: int, dropped_first: frozenset[str]) -> Layout:
    """Lay the labelled keys out in one line.

    If they do not all fit, the later ones go. But the last two are the ways out, and stay.
    """
    kept = {key: len(_in_footer(key)) for key in keys if key.label}
    spare = [key for key in list(kept)[1:-2] if key.key not in dropped_first]
    spare += [key for key in kept if key.key in dropped_first]
    while spare and sum(kept.values()) + 2 * len(kept) > room:
        del kept[spare.pop()]
    placed, x = [], 1
    for key, width in kept.items():
        placed.append((Region(x, 0, width, 1), key))
        x += width + 2
    return placed
