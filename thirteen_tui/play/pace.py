"""The rhythm of the game: the beats that each step is shown in, and how long they last."""

from enum import Enum, auto
from typing import NamedTuple

from thirteen_tui.engine.cards import RANKS
from thirteen_tui.engine.events import Bank, Cut, End, Flip, Lot, Reveal, Settle, Shuffle, Stake
from thirteen_tui.engine.steps import Step

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Motion(Enum):
    """What is moving on the table."""

    REST = auto()
    DEAL = auto()
    LOWEST = auto()
    SHUFFLE = auto()
    CUT = auto()
    CHIPS = auto()
    CALL = auto()
    TURN = auto()
    VERDICT = auto()
    PASS = auto()


class Beat(NamedTuple):
    """One motion, and the number of frames that it is drawn in."""

    motion: Motion
    seconds: float
    """How long the beat lasts at the normal pace."""
    frames: int = 1


# The banker lingers longer on each of the last calls: Ten, Jack, Queen, King, Ace.
_SUSPENSE = dict(zip(RANKS[-5:], (0.1, 0.2, 0.35, 0.55, 1.0), strict=True))


def beats(step: Step) -> list[Beat]:
    match step.event:
        case Flip(call):
            return [
                Beat(Motion.CALL, 0.36 + _SUSPENSE.get(call, 0)),
                Beat(Motion.TURN, 0.23, 4),
                Beat(Motion.REST, 0.35),
            ]
        case Stake() | Bank():
            return [Beat(Motion.CHIPS, 0.45, 9), Beat(Motion.REST, 0.25)]
        case Settle("bank"):
            return [
                Beat(Motion.VERDICT, 0.9, 6),
                Beat(Motion.CHIPS, 0.8, 14),
                Beat(Motion.REST, 0.4),
            ]
        case Settle():
            return [
                Beat(Motion.VERDICT, 1.3, 10),
                Beat(Motion.CHIPS, 1.0, 16),
                *([] if step.after.decided else [Beat(Motion.PASS, 0.7, 10)]),
                Beat(Motion.REST, 0.4),
            ]
        case Lot():
            return [Beat(Motion.DEAL, 0.9, 12), Beat(Motion.LOWEST, 1.5)]
        case Shuffle():
            return [Beat(Motion.SHUFFLE, 0.9, 12), Beat(Motion.REST, 0.2)]
        case Cut():
            return [Beat(Motion.CUT, 0.7, 10), Beat(Motion.REST, 0.2)]
        case End():
            closing = [Beat(Motion.CHIPS, 0.45, 9)] if step.before.capital else []
            return [*closing, Beat(Motion.REST, 1.0)]
        case Reveal():
            return []
        case _:
            return [Beat(Motion.REST, 0.1)]


def duration(step: Step, pace: str) -> float:
    return PACES[pace] * sum(beat.seconds for beat in beats(step))
