"""One frame of the game: all that the table, the ledger and the call-out are told."""

from collections.abc import Iterator
from typing import NamedTuple

from thirteen_tui.engine.events import Event, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.pace import Motion, beats

_LANDED = {Motion.REST, Motion.LOWEST, Motion.PASS}


class Scene(NamedTuple):
    """The game as one frame shows it, and how far its motion has got."""

    game: Game
    """What has landed. While a card is in the air, this is the game before it."""
    step: Step | None = None
    """What is happening, or what happened last."""
    motion: Motion = Motion.REST
    progress: float = 1.0

    @property
    def event(self) -> Event | None:
        return self.step.event if self.step else None

    def only_moves_from(self, last: "Scene") -> bool:
        """Whether nothing but the things on the felt differs from the last frame."""
        if self.step is not last.step:
            return False
        within_a_beat = self.motion is last.motion and last.progress < self.progress < 1
        return within_a_beat or (last.motion is Motion.CALL and self.motion is Motion.TURN)


NO_SCENE = Scene(Game(Table(()), {}, {}))
"""What a widget holds until it is given a game."""


def frames(step: Step) -> Iterator[tuple[Scene, float]]:
    """Each frame of a step, and how long it stays at the normal pace."""
    for motion, seconds, count in beats(step):
        game = step.after if motion in _LANDED else step.before
        for frame in range(1, count + 1):
            yield Scene(game, step, motion, frame / (count + 1)), seconds / count
