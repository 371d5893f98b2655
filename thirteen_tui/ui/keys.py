"""Keys as the screens see them."""

from collections.abc import Callable
from typing import NamedTuple

from textual.events import Key

from thirteen_tui.engine.names import plain

_TO_LATIN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


class Shortcut(NamedTuple):
    """A key that works now. The footer lists these, so it cannot disagree with the keyboard."""

    keys: str
    """Key names, separated by spaces. The first is the one shown."""
    action: Callable[[], object]
    label: str = ""
    """Untranslated. A shortcut with no label is left out of the footer."""
    sign: str = ""

    @property
    def shown(self) -> str:
        first = self.keys.split()[0]
        return self.sign or _SIGNS.get(first, first)


def on_latin_layout(text: str) -> str:
    """The small letters that the same keys would type on a QWERTY keyboard."""
    return text.lower().translate(_TO_LATIN)


def name_of(key: Key) -> str:
    """The same name whatever the layout, and with or without Caps Lock."""
    if key.character and key.is_printable and key.character != " ":
        return on_latin_layout(key.character)
    return key.key


class Field:
    """A line being typed. What it starts with is only an offer: typing replaces it."""

    def __init__(self, text: str = "", most: int = 20) -> None:
        self.text = text
        self.offered = bool(text)
        self._most = most

    def offer(self, text: str) -> None:
        self.text, self.offered = text, True

    def insert(self, text: str) -> None:
        kept = "" if self.offered else self.text
        self.text, self.offered = (kept + plain(text))[: self._most], False

    def press(self, key: Key) -> bool:
        """Edit the line, if this is a key that does."""
        if key.key in ("backspace", "ctrl+h"):
            self.text, self.offered = self.text[:-1], False
        elif key.key in ("delete", "ctrl+u"):
            self.text, self.offered = "", False
        elif key.character and key.is_printable:
            self.insert(key.character)
        else:
            return False
        return True

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isascii() and self.text.isdigit() else None


class Repeats:
    """Tells a fresh Enter from one that is held down, or pressed twice by a bouncing finger."""

    _HELD = 0.1
    _BOUNCED = 0.25

    def __init__(self) -> None:
        self._last_enter = self._gap = float("-inf")
        self._time = 0.0

    def note(self, key: Key) -> None:
        self._time = key.time
        self._gap = key.time - self._last_enter if key.key == "enter" else float("inf")
        self._last_enter = key.time if key.key == "enter" else float("-inf")

    def answers(self, asked_at: float) -> bool:
        """Whether the latest key can have been meant for a question first shown at that time."""
        seen_for = self._time - asked_at
        return seen_for >= 0 and self._gap > self._HELD and max(seen_for, self._gap) > self._BOUNCED
