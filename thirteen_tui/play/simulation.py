"""Games among bots and programs, and what they show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Protocol, TextIO

from thirteen_tui.engine.events import End, Event, Flip, Settle, Table
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.record.lines import write_line

_Z = 1.96
"""The half-width of a 95% interval, in standard errors."""


def margin(count: int, total: int) -> float:
    """The margin of error of the share `count / total`, at 95%.

    It covers Wilson's interval, so it holds even for a small total.
    """
    share, widened = count / total, total + _Z**2
    middle = (count + _Z**2 / 2) / widened
    return abs(share - middle) + _Z * sqrt(count * (1 - share) + _Z**2 / 4) / widened


class SeatedProgram(Protocol):
    """Whoever has a seat that is not a bot's. They are told each line of the record."""

    def tell(self, line: str) -> None: ...

    def answer(self, game: Game, question: Question) -> int: ...


@dataclass
class WinsAndLosses:
    """How some games ended for one player. A win is a first place that nobody shared."""

    wins: int = 0
    ties: int = 0
    losses: int = 0
    net: int = 0
    """The chips won, less those lost."""

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    def note(self, player: str, leaders: list[str], net: int) -> None:
        self.wins += leaders == [player]
        self.ties += player in leaders and len(leaders) > 1
        self.losses += player not in leaders
        self.net += net


@dataclass
class Tally:
    """What the games so far add up to."""

    score: Score
    """The score of the series under way."""
    games: int = 0
    runs: int = 0
    fresh_runs: int = 0
    """Runs that began with all 52 cards in the deck."""
    fresh_survived: int = 0
    series_won: Counter[str] = field(default_factory=Counter)
    outcomes: defaultdict[str, WinsAndLosses] = field(
        default_factory=lambda: defaultdict(WinsAndLosses)
    )
    by_order: defaultdict[str, dict[int, WinsAndLosses]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """Each player's outcomes by their place in the banking order, where 1 is the first banker."""
    _fresh: bool = False

    @property
    def done(self) -> int:
        """How many series are over or, if none is played, how many games."""
        return self.series_won.total() if self.score.wins else self.games

    def note(self, step: Step) -> None:
        match step.event:
            case Flip() if not step.before.run:
                self._fresh = not step.before.deck.turned
            case Settle(winner):
                self.runs += 1
                self.fresh_runs += self._fresh
                self.fresh_survived += self._fresh and winner == "punters"
            case End():
                self._note_result(step.after)

    def _note_result(self, game: Game) -> None:
        leaders = game.leaders()
        for place, player in enumerate([game.first_banker, *game.left_of(game.first_banker)], 1):
            at_place = self.by_order[player].setdefault(place, WinsAndLosses())
            for outcomes in (self.outcomes[player], at_place):
                outcomes.note(player, leaders, game.net(player))
        self.games += 1
        self.score = self.score.won_by(leaders)
        if winner := self.score.winner:
            self.series_won[winner] += 1
            self.score = Score(self.score.wins)


class Simulation:
    """Plays game after game at one table, and tallies them."""

    def __init__(
        self, table: Table, wins: int, players: Mapping[str, SeatedProgram], record: TextIO | None
    ) -> None:
        self.tally = Tally(Score(wins))
        self._table, self._players, self._record = table, players, record

    def play(self, count: int, seed: str | None) -> Iterator[Step]:
        """Play so many games or, if the table plays series, so many series."""
        table = replace(self._table, seeded=seed is not None)
        while self.tally.done < count:
            host = Host(table, Dealer(None if seed is None else f"{seed}/{self.tally.games}"))
            self._tell([table])
            while step := host.advance() or self._players_step(host):
                self.tally.note(step)
                self._tell(step.events)
                yield step

    def _players_step(self, host: Host) -> Step | None:
        for name in filter(self._players.__contains__, asked(host.game)):
            question = question_for(host.game, name)
            assert question
            if question.phase is Phase.FLIP:
                return host.answer(question)
            return host.answer(question, self._players[name].answer(host.game, question))
        return None

    def _tell(self, events: Iterable[Table | Event]) -> None:
        if not (self._record or self._players):
            return
        for line in map(write_line, events):
            if self._record:
                self._record.write(line + "\n")
            for player in self._players.values():
                player.tell(line)
