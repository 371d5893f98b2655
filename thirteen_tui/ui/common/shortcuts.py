"""Tells letters that are shortcuts from words typed in the wrong place, with no use of timing."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.events import Key
from textual.message import Message

from thirteen_tui.i18n import on_latin_layout
from thirteen_tui.ui.common.textual_compat import action_of


def is_in_a_field(app: App[Any]) -> bool:
    """Whether letters are text now, and not shortcuts."""
    return bool(app.focused and app.focused.check_consume_key("a", "a"))


class Shortcuts:
    """Gives each letter the name of its key, whatever the layout, before any screen has it.

    A letter that is no key here says so, and the Enter that ends its line is dropped. Any other
    key that types nothing ends the line too, and does what it always does.
    """

    def __init__(
        self, app: App[Any], report_stray: Callable[[str], None], report_dropped: Callable[[], None]
    ) -> None:
        self._app, self._report_stray, self._report_dropped = app, report_stray, report_dropped
        self._in_stray_line = False

    def meant(self, event: Message) -> Message | None:
        """The input as the screen is to have it, if it is to have any."""
        app, key = self._app, event if isinstance(event, Key) else None
        letter = key.character or "" if key and key.is_printable and "+" not in key.key else ""
        if self._in_stray_line and not (letter or (key and key.key == "backspace")):
            self._in_stray_line = False
            app.clear_notifications()
            if not (key and key.key == "enter"):
                return event
            self._report_dropped()
            return None
        if not letter.isalpha() or is_in_a_field(app):
            return event
        if app.screen.check_consume_key("a", "a"):
            return Key("text", letter)  # Under a name that no binding has.
        if action_of(app, name := on_latin_layout(letter)):
            return Key(name, letter)
        if not self._in_stray_line:
            self._in_stray_line = True
            self._report_stray(letter)
        return None
