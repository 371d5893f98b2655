"""What screens ask of their app."""

from dataclasses import dataclass
from typing import Literal

from textual.message import Message

from thirteen_tui.engine.events import Table
from thirteen_tui.play.replay import Recording, Replay


@dataclass
class TableLaid(Message):
    """A new game is to begin."""

    table: Table
    seed: str | None = None


@dataclass
class GamePicked(Message):
    """Something is to be done with a saved game."""

    number: int
    purpose: Literal["resume", "replay", "review"]


@dataclass
class ReviewAsked(Message):
    """A game is to be reviewed, with this player's decisions first."""

    recording: Recording
    player: str = ""


@dataclass
class ReplayAsked(Message):
    """A replay is to be shown, from where it stands."""

    replay: Replay


@dataclass
class ItemPicked(Message):
    """An item of the menu is to be opened."""

    item: str
