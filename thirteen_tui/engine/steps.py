"""A game as it is watched: one step at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from thirteen_tui.engine.events import Event, Stake
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.rules import apply


class Step(NamedTuple):
    """One move as it is shown, with the game before and after: an event, or several stakes."""

    before: Game
    events: tuple[Event, ...]
    after: Game

    @property
    def event(self) -> Event:
        return self.events[-1]


def take_step(game: Game, *events: Event) -> Step:
    after = game
    for event in events:
        after = apply(after, event)
    return Step(game, events, after)


def steps(game: Game, events: Iterable[Event]) -> Iterator[Step]:
    """Play recorded events through the rules, each run's stakes as one step."""
    stakes: list[Stake] = []
    for event in events:
        if isinstance(event, Stake):
            stakes.append(event)
            continue
        if stakes:
            yield (step := take_step(game, *stakes))
            game, stakes = step.after, []
        yield (step := take_step(game, event))
        game = step.after
    if stakes:
        yield take_step(game, *stakes)
