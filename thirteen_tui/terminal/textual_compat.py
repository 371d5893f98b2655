"""The private parts of Textual that the parser uses: its tables of keys and mouse reports."""

from contextvars import Context

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

_parser = XTermParser()


def key_for(sequence: str) -> tuple[str, str | None] | None:
    """The name and character of the key that sends a whole sequence, if any does."""
    # In an empty context, or the events that Textual caches would keep this app alive.
    keys: list[Key] = Context().run(list, _parser._sequence_to_key_events(sequence))
    return (keys[0].key, keys[0].character) if keys else None


def mouse_for(sequence: str) -> Message | None:
    return _parser.parse_mouse_code(sequence)
