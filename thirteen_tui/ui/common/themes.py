"""The looks, as Textual themes. styles/ uses these colours by name."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.theme import Theme


class Shade(NamedTuple):
    """One colour, and what stands for it on a terminal that has fewer."""

    exact: str
    of_16: str
    of_256: str = ""
    """Given only where the nearest of the 256 would be a poor choice."""


# Each ink's shade in the looks felt, light and contrast. In the last, gain and loss are blue and
# orange, never green and red.
_INKS = """
room      | #101614 black #121212        | #f4efe4 bright_white #eeeeee | #000000 black
text      | #dcd8cc white #dadada        | #2b2a26 black #262626        | #ffffff bright_white
faint     | #87948d cyan #949494         | #6c685e blue #626262         | #c6c6c6 white
line      | #3a4741 bright_black #4e4e4e | #c2baa6 white #b2b2b2        | #8a8a8a bright_black
gold      | #ffd75f bright_yellow        | #875f00 magenta              | #ffff00 bright_yellow
heat      | #ff875f bright_red           | #af3a00 red                  | #ffaf00 bright_yellow
gain      | #87d787 bright_green         | #1d6b2a green #005f00        | #5fd7ff bright_cyan
loss      | #ff8787 bright_red           | #af0000 red                  | #ffaf00 bright_yellow
field     | #1b2521 black #1c1c1c        | #e6dfcd white #dadada        | #1c1c1c black
baize     | #0b3a20 green #005f00        | #9fd0af cyan #afd7af         | #00005f blue
felt      | #0e5c2f green #005f00        | #86c49b cyan #87af87         | #00005f blue
felt-edge | #0a4a26 green #005f00        | #6fb086 cyan #5f875f         | #00005f blue
rail      | #6b4423 yellow #875f00       | #a87848 yellow #af875f       | #d0d0d0 white
shine     | #ffd75f bright_yellow        | #d78700 bright_yellow        | #ffff00 bright_yellow
chalk     | #eeeeee black                | #14301f black #1c1c1c        | #ffffff bright_white
plate     | #27332e black #262626        | #e6d2a8 white #d7d7af        | #262626 black
card      | #eeeeee bright_white         | #ffffff bright_white         | #ffffff bright_white
black     | #121212 black                | #121212 black                | #000000 black
red       | #d70000 red                  | #d70000 red                  | #d75f00 red
blue      | #005faf blue                 | #005faf blue                 | #0000af blue
back      | #870000 red                  | #005f87 blue                 | #000000 black
back-line | #d75f5f bright_red           | #5fafd7 bright_blue          | #8a8a8a white
crown     | #d7af00 yellow               | #d7af00 yellow               | #d7af00 yellow
skin      | #ffd7af bright_yellow        | #ffd7af bright_yellow        | #ffd7af bright_yellow
hair      | #875f00 magenta              | #875f00 magenta              | #875f00 magenta
beard     | #a8a8a8 white                | #a8a8a8 white                | #8a8a8a white
chip-1    | #eeeeee bright_white         | #ffffff bright_white         | #ffffff bright_white
chip-5    | #ff5f5f red                  | #d70000 red                  | #ff87d7 bright_magenta
chip-10   | #5fafff blue                 | #005fd7 blue                 | #5fd7ff bright_cyan
chip-50   | #ffaf5f bright_white         | #d75f00 bright_yellow        | #ffaf00 yellow
chip-100  | #afd75f black                | #1c1c1c black                | #bcbcbc white
chip-500  | #d787ff magenta              | #8700af magenta              | #af87ff bright_magenta
chip-1000 | #ffd700 bright_yellow        | #af8700 bright_yellow        | #ffff00 bright_yellow
"""
_ROWS = [line.split("|") for line in _INKS.strip().splitlines()]
SHADES = {
    look: {row[0].strip(): Shade(*row[column].split()) for row in _ROWS}
    for look, column in {"felt": 1, "light": 2, "contrast": 3, "ascii": 1}.items()
}

# Textual's own variables. They take flat colours, since a blend has no twin among the sixteen.
_BORROWED = {
    "text-muted": "faint",
    "text-disabled": "faint",
    "border": "gold",
    "border-blurred": "line",
    "block-cursor-foreground": "room",
    "block-cursor-background": "gold",
    "block-cursor-blurred-foreground": "text",
    "block-cursor-blurred-background": "field",
    "block-hover-background": "field",
    "input-cursor-foreground": "room",
    "input-cursor-background": "gold",
    "input-selection-foreground": "room",
    "input-selection-background": "gold",
    "footer-background": "room",
    "footer-key-foreground": "gold",
    "footer-description-foreground": "faint",
    "scrollbar": "faint",
    "scrollbar-hover": "gold",
    "scrollbar-active": "gold",
    "scrollbar-background": "field",
    "scrollbar-background-hover": "field",
    "scrollbar-background-active": "field",
}


def _theme(name: str, shades: Mapping[str, Shade]) -> Theme:
    colours = {name: shade.exact for name, shade in shades.items()}
    borrowed = {theirs: colours[ours] for theirs, ours in _BORROWED.items()}
    return Theme(
        name,
        primary=colours["gold"],
        secondary=colours["felt"],
        accent=colours["gold"],
        warning=colours["heat"],
        error=colours["loss"],
        success=colours["gain"],
        foreground=colours["text"],
        background=colours["room"],
        surface=colours["field"],
        panel=colours["plate"],
        dark=name != "light",
        variables={"look": name, **colours, **borrowed},
    )


THEMES = {name: _theme(name, shades) for name, shades in SHADES.items()}
