"""Tells letters that are shortcuts from words typed in the wrong place, with no use of timing."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.events import Key
from textual.message import Message

from thirteen_tui.i18n import on_latin_layout
from thirteen_tui.ui.common.textual_compat import is_bound

Undo = Callable[[], None]


class Shortcuts:
    """Sorts letters into shortcuts and stray words, before any screen has them.

    A letter that is no shortcut shows that words are being typed. Whatever the letters before it
    did is then undone, and the rest of the line does nothing, up to and including its Enter.
    """

    def __init__(self, app: App[Any], bookmark: Callable[[], Undo]) -> None:
        """`bookmark` notes how the app stands, and gives what puts it back and says why."""
        self._app, self._bookmark = app, bookmark
        self._undo: Undo | None = None
        """Goes back to before the first of the letters typed in a row."""
        self._stray = False

    def meant(self, event: Message) -> Message | None:
        """The input as the screen is to have it: a letter is its key, whatever the layout."""
        key = event if isinstance(event, Key) else None
        if self._stray:
            if key and (key.is_printable or key.key == "backspace"):
                return None
            self._stray = False
            self._app.clear_notifications()
            if key and key.key in ("enter", "escape"):
                return None
        character = key.character or "" if key and key.is_printable and "+" not in key.key else ""
        focused = self._app.focused
        if not character or (focused and focused.check_consume_key("a", "a")):
            self._undo = None
        elif character.isalpha() and self._app.screen.check_consume_key("a", "a"):
            return Key("text", character)  # Under a name that no binding has.
        elif character.isalpha():
            return self._shortcut(character)
        return event

    def _shortcut(self, letter: str) -> Key | None:
        self._undo = undo = self._undo or self._bookmark()
        if is_bound(self._app, name := on_latin_layout(letter)):
            return Key(name, letter)
        self._undo, self._stray = None, True
        undo()
        return None
