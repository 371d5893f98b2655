"""Games among bots and programs, and what they show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, TextIO

from thirteen_tui.engine.events import End, Event, Flip, Settle, Table
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.record.lines import write_line


class Player(Protocol):
    """Whoever has a seat that is not a bot's. They are told each line of the record."""

    def tell(self, line: str) -> None: ...

    def answer(self, game: Game, question: Question) -> int: ...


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
    first_places: Counter[str] = field(default_factory=Counter)
    """This and the next two are by player."""
    series_won: Counter[str] = field(default_factory=Counter)
    net: Counter[str] = field(default_factory=Counter)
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
        self.games += 1
        self.first_places.update(game.leaders())
        self.net.update({player: game.net(player) for player in game.purses})
        self.score = self.score.won_by(game.leaders())
        if winner := self.score.winner:
            self.series_won[winner] += 1
            self.score = Score(self.score.wins)


class Simulation:
    """Plays game after game at one table, and tallies them."""

    def __init__(
        self, table: Table, wins: int, players: Mapping[str, Player], record: TextIO | None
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
