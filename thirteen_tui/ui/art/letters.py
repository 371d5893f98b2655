"""Large letters, five pixels high, for the call-out."""

from functools import lru_cache

from thirteen_tui.ui.canvas import Ink, Sprite, cell, cells

# Each letter is its rows from the top. A sixth row in front is an accent.
_FONT = {
    "AА": ".###. #...# ##### #...# #...#",
    "BВ": "####. #...# ####. #...# ####.",
    "CС": ".#### #.... #.... #.... .####",
    "D": "####. #...# #...# #...# ####.",
    "EЕ": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".#### #.... #..## #...# .####",
    "HН": "#...# #...# ##### #...# #...#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "KК": "#...# #..#. ###.. #..#. #...#",
    "L": "#... #... #... #... ####",
    "MМ": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "OО": ".###. #...# #...# #...# .###.",
    "PР": "###. #..# ###. #... #...",
    "Q": ".###. #...# #...# #..#. .##.#",
    "R": "####. #...# ####. #..#. #...#",
    "S": ".#### #.... .###. ....# ####.",
    "TТ": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "XХ": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "##### ...#. ..#.. .#... #####",
    "Б": "##### #.... ####. #...# ####.",
    "Г": "#### #... #... #... #...",
    "Д": "..##. .#.#. .#.#. ##### #...#",
    "Ё": "#..# #### #... ###. #... ####",
    "Ж": "#..#..# .#.#.#. ..###.. .#.#.#. #..#..#",
    "З": "####. ....# .###. ....# ####.",
    "И": "#...# #..## #.#.# ##..# #...#",
    "Й": ".###. #...# #..## #.#.# ##..# #...#",
    "Л": "..### .#..# .#..# .#..# #...#",
    "П": "##### #...# #...# #...# #...#",
    "У": "#...# #...# .#### ....# .###.",
    "Ф": ".#####. #..#..# #..#..# .#####. ...#...",
    "Ц": "#..#. #..#. #..#. ##### ....#",
    "Ч": "#...# #...# .#### ....# ....#",
    "Ш": "#..#..# #..#..# #..#..# #..#..# #######",
    "Ы": "#.....# #.....# ####..# #...#.# ####..#",
    "Ь": "#... #... ###. #..# ###.",
    "Э": "####. ....# .#### ....# ####.",
    "Ю": "#..###. #.#...# ###...# #.#...# #..###.",
    "Я": ".#### #...# .#### .#..# #...#",
    "0": "#### #..# #..# #..# ####",
    "1": ".##. ..#. ..#. ..#. .###",
    "2": "#### ...# #### #... ####",
    "3": "#### ...# .### ...# ####",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... #### ...# ####",
    "6": "#### #... #### #..# ####",
    "7": "#### ...# ..#. .#.. .#..",
    "8": "#### #..# #### #..# ####",
    "9": "#### #..# #### ...# ####",
    "!": ".# .# .# .. .#",
    "+": "... .#. ### .#. ...",
    "-": "... ... ### ... ...",
    " ": ".. .. .. .. ..",
}
_GLYPHS = {letter: rows.split() for letters, rows in _FONT.items() for letter in letters}


@lru_cache(maxsize=256)
def large(text: str, ink: Ink, width: int, height: int, ascii_only: bool) -> Sprite:
    """The text as large as fits: double size, single size, or spaced out in a frame."""
    text = text.upper()
    if text and all(letter in _GLYPHS for letter in text):
        glyphs = [_GLYPHS[letter] for letter in text]
        glyphs = [["." * len(glyph[0])] * (6 - len(glyph)) + glyph for glyph in glyphs]
        rows = [".".join(row) for row in zip(*glyphs, strict=True)]
        if height >= 6 and 2 * len(rows[0]) <= width:
            rows = ["".join(2 * pixel for pixel in row) for row in rows for _ in range(2)]
        if len(rows[0]) <= width and not (ascii_only and len(rows) == 6):
            return _in_blocks(rows, ink.removeprefix("bold "))
    spaced = " ".join(text) if all(letter in _GLYPHS for letter in text) else text
    word = cells(f"│ {spaced if len(cells(spaced)) + 4 <= width else text} │", ink)
    rule = "─" * (len(word) - 2)
    return cells(f"╭{rule}╮", ink), word, cells(f"╰{rule}╯", ink)


def _in_blocks(rows: list[str], ink: Ink) -> Sprite:
    # In many fonts the full block leaves seams, so its own colour is put behind it.
    colour = ink.split()[0]
    blocks = {
        ("#", "#"): cell("█", f"{colour} on {colour}"),
        ("#", "."): cell("▀", ink),
        (".", "#"): cell("▄", ink),
        (".", "."): cell(" ", ink),
    }
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return tuple(tuple(blocks[pixels] for pixels in zip(*pair, strict=True)) for pair in pairs)
