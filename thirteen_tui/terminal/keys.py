"""Which key sends which sequence, under the names that Textual's bindings use.

Textual's own tables are private, and wrong in places: they take F18 for the space bar.
"""

import re
import sys
import unicodedata

from textual.events import Key
from textual.keys import KEY_NAME_REPLACEMENTS

_CONTROLS = {
    **{chr(code): f"ctrl+{chr(code + 96)}" for code in range(1, 27)},
    "\x00": "ctrl+@",
    "\b": "backspace",
    "\t": "tab",
    "\n": "enter",
    "\r": "enter",
    "\x1b": "escape",
    "\x1c": "ctrl+backslash",
    "\x1d": "ctrl+right_square_bracket",
    "\x1e": "ctrl+circumflex_accent",
    "\x1f": "ctrl+underscore",
    "\x7f": "backspace",
}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_BY_LETTER = _ARROWS | {"H": "home", "F": "end", "P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_FUNCTION_NUMBERS = (*range(11, 16), *range(17, 22), *range(23, 27), 28, 29, *range(31, 35))
_BY_NUMBER = {
    **dict(enumerate("home insert delete end pageup pagedown home end".split(), 1)),
    **{number: f"f{key}" for key, number in enumerate(_FUNCTION_NUMBERS, 1)},
}
_IRREGULAR = {
    "[Z": "shift+tab",
    "\t": "shift+tab",  # The Linux console.
    "b": "ctrl+left",  # Option and an arrow, on a Mac.
    "f": "ctrl+right",
    **{f"[[{letter}": f"f{key}" for key, letter in enumerate("ABCDE", 1)},  # The Linux console.
    **{f"[{letter.lower()}": f"shift+{name}" for letter, name in _ARROWS.items()},  # rxvt
    **{f"O{letter.lower()}": f"ctrl+{name}" for letter, name in _ARROWS.items()},
}
"""Keys that follow no pattern, each under the text that comes after its escape."""
_NUMBER_PAD = dict(zip("jklmnopqrstuvwxyMX", "*+,-./0123456789\r=", strict=True))
_KITTY_NUMBER_PAD = dict(enumerate("0123456789./*-+\r=,", 57399))
_MODIFIER_BITS = {"shift": 1, "alt": 2, "ctrl": 4, "super": 8, "hyper": 16, "meta": 32}
_RXVT_MODIFIERS = {"~": [], "$": ["shift"], "^": ["ctrl"], "@": ["ctrl", "shift"]}

_LETTERED = re.compile(r"[\[O](?:1;)?(\d*)([A-Z])")
_NUMBERED = re.compile(r"\[(\d+)(?:;(\d+))?([~$^@u])")


class _Letter(Key):
    """Text that Python does not call printable: a joiner, a no-break space or a new emoji."""

    @property
    def is_printable(self) -> bool:
        return True


_Letter.handler_name = Key.handler_name


def key_for(sequence: str) -> Key | None:
    """The key that sends this whole sequence, if any does."""
    if len(sequence) == 1:
        return _typed(sequence)
    rest = sequence[1:]
    if rest in _IRREGULAR:
        return Key(_IRREGULAR[rest], None)
    if len(rest) == 1 and rest.isupper():
        return _held(_typed(rest.lower()[0]), ["alt", "shift"])
    if len(rest) == 1 or rest[0] == "\x1b":
        return _held(key_for(rest), ["alt"])
    if rest[0] == "O" and rest[1:] in _NUMBER_PAD:
        return _typed(_NUMBER_PAD[rest[1:]])
    if match := _LETTERED.fullmatch(rest):
        return _held(_named(_BY_LETTER.get(match[2])), _modifiers(match[1]))
    if match := _NUMBERED.fullmatch(rest):
        number, modifiers, ending = int(match[1]), _modifiers(match[2]), match[3]
        if ending == "u":
            return _held(_by_code_point(number), modifiers)
        return _held(_named(_BY_NUMBER.get(number)), modifiers + _RXVT_MODIFIERS[ending])
    return None


def _typed(character: str) -> Key | None:
    if character in _CONTROLS:
        return Key(_CONTROLS[character], character)
    name = character
    if not character.isalnum():
        name = re.sub("[ -]", "_", unicodedata.name(character, character).lower())
        name = KEY_NAME_REPLACEMENTS.get(name, name)
    if character.isprintable():
        return Key(name, character)
    if character in "\u200c\u200d" or unicodedata.category(character) in ("Cn", "Co", "Zs"):
        return _Letter(name, character)
    return None


def _by_code_point(number: int) -> Key | None:
    """The key that a number stands for in Kitty's protocol, which tmux can also send."""
    if number in _KITTY_NUMBER_PAD:
        return _typed(_KITTY_NUMBER_PAD[number])
    if number > sys.maxunicode or unicodedata.category(chr(number)) == "Co":
        return None
    return _typed(chr(number))


def _named(name: str | None) -> Key | None:
    return Key(name, None) if name else None


def _modifiers(parameter: str | None) -> list[str]:
    bits = max(int(parameter or 1) - 1, 0)
    return [name for name, bit in _MODIFIER_BITS.items() if bits & bit]


def _held(key: Key | None, modifiers: list[str]) -> Key | None:
    """A key as it is with these modifiers held down too. Such a key types no character."""
    if not (key and modifiers):
        return key
    *already, name = key.key.split("+")
    return Key("+".join([*sorted({*already, *modifiers}), name]), None)
