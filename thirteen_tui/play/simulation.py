"""Games among bots alone, and what they show."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TextIO

from thirteen_tui.engine.events import End, Flip, Settle, Table
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.record.lines import write_line


@dataclass
class Tally:
    """What the games so far add up to."""

    games: int = 0
    runs: int = 0
    fresh_runs: int = 0
    """Runs that began with all 52 cards in the deck."""
    fresh_survived: int = 0
    seats: Counter[str] = field(default_factory=Counter)
    """This and the next two are by character."""
    wins: Counter[str] = field(default_factory=Counter)
    net: Counter[str] = field(default_factory=Counter)
    _fresh: bool = False

    def note(self, step: Step) -> None:
        match step.event:
            case Flip() if not step.before.run:
                self._fresh = not step.before.deck.turned
            case Settle(winner):
                self.runs += 1
                self.fresh_runs += self._fresh
                self.fresh_survived += self._fresh and winner == "punters"
            case End():
                game = step.after
                self.games += 1
                self.wins.update(game.bots[player] for player in game.leaders())
                for player, character in game.bots.items():
                    self.seats[character] += 1
                    self.net[character] += game.net(player)


def simulate(table: Table, games: int, seed: str | None, record: TextIO | None) -> Iterator[Tally]:
    """Play the games, giving the tally so far after each step."""
    tally = Tally()
    table = replace(table, seeded=seed is not None)
    for number in range(games):
        host = Host(table, Dealer(None if seed is None else f"{seed}/{number}"))
        if record:
            print(write_line(table), file=record)
        while step := host.advance():
            if record:
                record.writelines(write_line(event) + "\n" for event in step.events)
            tally.note(step)
            yield tally
