"""What an app and the web page around its terminal say to each other, beside keys and frames."""

from dataclasses import dataclass
from typing import Any, Protocol

from textual.message import Message


@dataclass
class FieldEdited(Message):
    """The page's own text field has changed. This is now the whole text of the focused field."""

    text: str


class Copied(Message):
    """The page has put the line that it was given to share on the clipboard."""


@dataclass
class Presence(Message):
    """The page has lost its link to the app, or has come back."""

    connected: bool


class Narrator(Protocol):
    """Puts the screen into words for a screen reader. The game's types are unknown here."""

    def step(self, step: Any, me: str) -> None:
        """Tell of a step that has just been shown.

        `me` is the listener's name at the table, if any.
        """

    def question(self, question: Any, game: Any) -> None:
        """Say that the listener is asked for an amount or a cut."""

    def say(self, text: str) -> None:
        """Say a notice, a line of chat or a screen's title that has just been shown."""
