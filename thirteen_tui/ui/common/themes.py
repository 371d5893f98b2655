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


_FELT = {
    "room": Shade("#101614", "black", "#121212"),
    "text": Shade("#dcd8cc", "white", "#dadada"),
    "faint": Shade("#87948d", "cyan", "#949494"),
    "line": Shade("#3a4741", "bright_black", "#4e4e4e"),
    "gold": Shade("#ffd75f", "bright_yellow"),
    "heat": Shade("#ff875f", "bright_red"),
    "gain": Shade("#87d787", "bright_green"),
    "loss": Shade("#ff8787", "bright_red"),
    "field": Shade("#1b2521", "black", "#1c1c1c"),
    "baize": Shade("#0b3a20", "green", "#005f00"),
    "felt": Shade("#0e5c2f", "green", "#005f00"),
    "felt-edge": Shade("#0a4a26", "green", "#005f00"),
    "rail": Shade("#6b4423", "yellow", "#875f00"),
    "shine": Shade("#ffd75f", "bright_yellow"),
    "chalk": Shade("#eeeeee", "black"),
    "plate": Shade("#27332e", "black", "#262626"),
    "card": Shade("#eeeeee", "bright_white"),
    "black": Shade("#121212", "black"),
    "red": Shade("#d70000", "red"),
    "blue": Shade("#005faf", "blue"),
    "back": Shade("#870000", "red"),
    "back-line": Shade("#d75f5f", "bright_red"),
    "crown": Shade("#d7af00", "yellow"),
    "skin": Shade("#ffd7af", "bright_yellow"),
    "hair": Shade("#875f00", "magenta"),
    "beard": Shade("#a8a8a8", "white"),
    "chip-1": Shade("#eeeeee", "bright_white"),
    "chip-5": Shade("#ff5f5f", "red"),
    "chip-10": Shade("#5fafff", "blue"),
    "chip-50": Shade("#ffaf5f", "bright_white"),
    "chip-100": Shade("#afd75f", "black"),
    "chip-500": Shade("#d787ff", "magenta"),
    "chip-1000": Shade("#ffd700", "bright_yellow"),
}
_LIGHT = {
    "room": Shade("#f4efe4", "bright_white", "#eeeeee"),
    "text": Shade("#2b2a26", "black", "#262626"),
    "faint": Shade("#6c685e", "blue", "#626262"),
    "line": Shade("#c2baa6", "white", "#b2b2b2"),
    "gold": Shade("#875f00", "magenta"),
    "heat": Shade("#af3a00", "red"),
    "gain": Shade("#1d6b2a", "green", "#005f00"),
    "loss": Shade("#af0000", "red"),
    "field": Shade("#e6dfcd", "white", "#dadada"),
    "baize": Shade("#9fd0af", "cyan", "#afd7af"),
    "felt": Shade("#86c49b", "cyan", "#87af87"),
    "felt-edge": Shade("#6fb086", "cyan", "#5f875f"),
    "rail": Shade("#a87848", "yellow", "#af875f"),
    "shine": Shade("#d78700", "bright_yellow"),
    "chalk": Shade("#14301f", "black", "#1c1c1c"),
    "plate": Shade("#e6d2a8", "white", "#d7d7af"),
    "card": Shade("#ffffff", "bright_white"),
    "black": Shade("#121212", "black"),
    "red": Shade("#d70000", "red"),
    "blue": Shade("#005faf", "blue"),
    "back": Shade("#005f87", "blue"),
    "back-line": Shade("#5fafd7", "bright_blue"),
    "crown": Shade("#d7af00", "yellow"),
    "skin": Shade("#ffd7af", "bright_yellow"),
    "hair": Shade("#875f00", "magenta"),
    "beard": Shade("#a8a8a8", "white"),
    "chip-1": Shade("#ffffff", "bright_white"),
    "chip-5": Shade("#d70000", "red"),
    "chip-10": Shade("#005fd7", "blue"),
    "chip-50": Shade("#d75f00", "bright_yellow"),
    "chip-100": Shade("#1c1c1c", "black"),
    "chip-500": Shade("#8700af", "magenta"),
    "chip-1000": Shade("#af8700", "bright_yellow"),
}
# Gain and loss are blue and orange here, never green and red.
_CONTRAST = {
    "room": Shade("#000000", "black"),
    "text": Shade("#ffffff", "bright_white"),
    "faint": Shade("#c6c6c6", "white"),
    "line": Shade("#8a8a8a", "bright_black"),
    "gold": Shade("#ffff00", "bright_yellow"),
    "heat": Shade("#ffaf00", "bright_yellow"),
    "gain": Shade("#5fd7ff", "bright_cyan"),
    "loss": Shade("#ffaf00", "bright_yellow"),
    "field": Shade("#1c1c1c", "black"),
    "baize": Shade("#00005f", "blue"),
    "felt": Shade("#00005f", "blue"),
    "felt-edge": Shade("#00005f", "blue"),
    "rail": Shade("#d0d0d0", "white"),
    "shine": Shade("#ffff00", "bright_yellow"),
    "chalk": Shade("#ffffff", "bright_white"),
    "plate": Shade("#262626", "black"),
    "card": Shade("#ffffff", "bright_white"),
    "black": Shade("#000000", "black"),
    "red": Shade("#d75f00", "red"),
    "blue": Shade("#0000af", "blue"),
    "back": Shade("#000000", "black"),
    "back-line": Shade("#8a8a8a", "white"),
    "crown": Shade("#d7af00", "yellow"),
    "skin": Shade("#ffd7af", "bright_yellow"),
    "hair": Shade("#875f00", "magenta"),
    "beard": Shade("#8a8a8a", "white"),
    "chip-1": Shade("#ffffff", "bright_white"),
    "chip-5": Shade("#ff87d7", "bright_magenta"),
    "chip-10": Shade("#5fd7ff", "bright_cyan"),
    "chip-50": Shade("#ffaf00", "yellow"),
    "chip-100": Shade("#bcbcbc", "white"),
    "chip-500": Shade("#af87ff", "bright_magenta"),
    "chip-1000": Shade("#ffff00", "bright_yellow"),
}
SHADES = {"felt": _FELT, "light": _LIGHT, "contrast": _CONTRAST, "ascii": _FELT}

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
