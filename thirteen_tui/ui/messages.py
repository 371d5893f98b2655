"""What the screens at home ask of their app."""

from dataclasses import dataclass

from textual.message import Message

from thirteen_tui.engine.events import Table


@dataclass
class TableLaid(Message):
    """A new game is to begin."""

    table: Table
    seed: str | None = None


@dataclass
class GamePicked(Message):
    """A saved game is to be gone on with, or replayed."""

    number: int
    replay: bool = False


@dataclass
class ItemPicked(Message):
    """An item of the menu is to be opened."""

    item: str
