"""Large letters, five pixels high, for the call-out and the cards."""

from functools import lru_cache

from thirteen_tui.ui.art.pixels import enlarged, sheet
from thirteen_tui.ui.common.canvas import Ink, Sprite, cell, cells, fit

_GLYPHS = sheet("ABCDEFGHIJKLM", """
    .##.  ####.  .####  ####.  ####  ####  .####  #..#  ###  ...#  #...#  #...  #...#
    #..#  #...#  #....  #...#  #...  #...  #....  #..#  .#.  ...#  #..#.  #...  ##.##
    ####  ####.  #....  #...#  ###.  ###.  #..##  ####  .#.  ...#  ###..  #...  #.#.#
    #..#  #...#  #....  #...#  #...  #...  #...#  #..#  .#.  #..#  #..#.  #...  #...#
    #..#  ####.  .####  ####.  ####  #...  .####  #..#  ###  .##.  #...#  ####  #...#
""")  # fmt: skip
_GLYPHS |= sheet("NOPQRSTUVWXYZ", """
    #...#  .###.  ###.  .###.  ####.  .####  #####  #...#  #...#  #...#  #...#  #...#  #####
    ##..#  #...#  #..#  #...#  #...#  #....  ..#..  #...#  #...#  #...#  .#.#.  .#.#.  ...#.
    #.#.#  #...#  ###.  #...#  ####.  .###.  ..#..  #...#  #...#  #.#.#  ..#..  ..#..  ..#..
    #..##  #...#  #...  #..#.  #..#.  ....#  ..#..  #...#  .#.#.  ##.##  .#.#.  ..#..  .#...
    #...#  .###.  #...  .##.#  #...#  ####.  ..#..  .###.  ..#..  #...#  #...#  ..#..  #####
""")  # fmt: skip
# A sixth row is for an accent.
_GLYPHS |= sheet("ЙБГДЖЗИЛПУФ", """
    .###.  #####  ####  ..##.  #..#..#  ####.  #...#  ..###  #####  #...#  .#####.
    #...#  #....  #...  .#.#.  .#.#.#.  ....#  #..##  .#..#  #...#  #...#  #..#..#
    #..##  ####.  #...  .#.#.  ..###..  .###.  #.#.#  .#..#  #...#  .####  #..#..#
    #.#.#  #...#  #...  #####  .#.#.#.  ....#  ##..#  .#..#  #...#  ....#  .#####.
    ##..#  ####.  #...  #...#  #..#..#  ####.  #...#  #...#  #...#  .###.  ...#...
    #...#
""")  # fmt: skip
_GLYPHS |= sheet("ЦЧШЫЬЭЮЯ%<>+-", """
    #..#.  #...#  #..#..#  #.....#  #...  ####.  #..###.  .####  ###...#..  ..#  #..  ...  ...
    #..#.  #...#  #..#..#  #.....#  #...  ....#  #.#...#  #...#  #.#..#...  .#.  .#.  .#.  ...
    #..#.  .####  #..#..#  ####..#  ###.  .####  ###...#  .####  ###.#.###  #..  ..#  ###  ###
    #####  ....#  #..#..#  #...#.#  #..#  ....#  #.#...#  .#..#  ...#..#.#  .#.  .#.  .#.  ...
    ....#  ....#  #######  ####..#  ###.  ####.  #..###.  #...#  ..#...###  ..#  #..  ...  ...
""")  # fmt: skip
_GLYPHS |= sheet("0123456789!,. ", """
    ####  .##.  ####  ####  #..#  ####  ####  ####  ####  ####  #  ..  .  ..
    #..#  ..#.  ...#  ...#  #..#  #...  #...  ...#  #..#  #..#  #  ..  .  ..
    #..#  ..#.  ####  ..##  ####  ####  ####  ..#.  ####  ####  #  ..  .  ..
    #..#  ..#.  #...  ...#  ...#  ...#  #..#  .#..  #..#  ...#  .  .#  .  ..
    ####  .###  ####  ####  ...#  ####  ####  .#..  ####  ####  #  #.  #  ..
""")  # fmt: skip
# There is no room for the dots of Ё, which Russian capitals usually do without.
_GLYPHS |= {ours: _GLYPHS[twin] for ours, twin in zip("АВСЕЁНКМОРТХ", "ABCEEHKMOPTX", strict=True)}
_TEN = "#.#### #.#..# #.#..# #.#..# #.####".split()
_QUADRANTS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
"""The block glyphs for every way to fill the quarters of a cell.

The index has four bits: upper left, upper right, lower left, lower right.
"""


def sign_pixels(sign: str) -> list[str] | None:
    """A rank's sign, if the font has it. The ten is narrowed to fit a card's corner."""
    return _TEN if sign == "10" else _GLYPHS.get(sign)


@lru_cache(maxsize=256)
def large(text: str, ink: Ink, width: int, height: int, ascii_only: bool) -> Sprite:
    """The text as large as fits: six rows high or three, condensed if need be, or in a frame."""
    text = text.upper()
    if text and all(letter in _GLYPHS for letter in text):
        glyphs = [_GLYPHS[letter] for letter in text]
        glyphs = [["." * len(glyph[0])] * (6 - len(glyph)) + glyph for glyph in glyphs]
        rows = [".".join(row) for row in zip(*glyphs, strict=True)]
        # How many dots across and down a pixel takes. ASCII can only fill whole cells.
        for across, down in ((4, 2),) if ascii_only else ((4, 2), (3, 2), (2, 1), (1, 1)):
            if 3 * down <= max(3, height) and across * len(rows[0]) <= 2 * width:
                return _in_blocks(enlarged(rows, across, down), ink)
    spaced = " ".join(text) if all(letter in _GLYPHS for letter in text) else text
    inner = cells(spaced if len(cells(spaced)) + 4 <= width else text, ink)
    word = cells("│ ", ink) + fit(inner, width - 4) + cells(" │", ink)
    rule = "─" * (len(word) - 2)
    return cells(f"╭{rule}╮", ink), word, cells(f"╰{rule}╯", ink)


def _in_blocks(rows: list[str], ink: Ink) -> Sprite:
    """A picture of dots as block glyphs, four dots to a cell."""
    colour = ink.split()[-3]
    blocks = [cell(glyph, ink.removeprefix("bold ")) for glyph in _QUADRANTS]
    # In many fonts the full block leaves seams, so its own colour is put behind it.
    blocks[-1] = cell("█", f"{colour} on {colour}")
    bits = [row.replace("#", "1").replace(".", "0") + "0" for row in rows]
    across = range(0, len(rows[0]), 2)
    return tuple(
        tuple(blocks[int(upper[x : x + 2] + lower[x : x + 2], 2)] for x in across)
        for upper, lower in zip(bits[::2], bits[1::2], strict=True)
    )
