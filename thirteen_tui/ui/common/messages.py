"""What screens ask of their app, so that they need not import one another."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from thirteen_tui.play.endgames import Course
from thirteen_tui.play.replay import Recording
from thirteen_tui.play.series import Series


@dataclass
class SeriesOpened(Message):
    """A game of one's own is to be played."""

    series: Series


@dataclass
class CourseOpened(Message):
    """A course of endgames is to be put, over the screen that asks for it."""

    course: Course


@dataclass
class ReviewAsked(Message):
    """A game or a series is to be reviewed, with this player's decisions first."""

    recordings: Sequence[Recording]
    player: str = ""


class DevicesAsked(Message):
    """A member's list of devices is to be shown."""
