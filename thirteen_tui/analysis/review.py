"""A game looked at afterwards: everyone's chances as it went, and each person's decisions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chances
from thirteen_tui.engine.events import Bank, Event, Settle, Stake, Table
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.errors import N_, Refusal

Progress = Callable[[int, int], object]
"""A callback that is told how many positions have been weighed, and how many there are."""

_Choice = tuple[Game, Stake | Bank]
"""A person's stake or capital, and the game just before it."""

_MOST_POINTS = 120
_TURNING_POINTS = 3
_LEAST_TURN = 0.1


class Decision(NamedTuple):
    """A person's stake or capital, and the game just before it."""

    game: Game
    question: Question
    advice: Advice

    @property
    def run(self) -> int:
        return self.game.runs_done + 1

    @property
    def span(self) -> tuple[float, float]:
        """The person's chance before the decision, and after it."""
        return self.advice.best_chance, self.advice.chance


class Point(NamedTuple):
    """Everyone's chances after so many runs. An unfinished game's last run counts as one."""

    runs: int
    game: Game
    chances: Mapping[str, float]


class Turn(NamedTuple):
    """A turning point: two neighbouring points of a review, and the player whose chance
    rose most."""

    player: str
    before: Point
    after: Point

    @property
    def game(self) -> Game:
        return self.before.game

    @property
    def run(self) -> int:
        return self.after.runs

    @property
    def span(self) -> tuple[float, float]:
        return self.before.chances.get(self.player, 0), self.after.chances[self.player]

    @property
    def rise(self) -> float:
        return self.span[1] - self.span[0]


class Account(NamedTuple):
    """How a person's chance went from the start to the end."""

    start: float
    lost: int
    """What mistakes cost, in whole percent as they are listed, so that the figures add up."""
    end: float
    decisions: int

    @property
    def luck(self) -> int:
        """The change in the person's chance that their mistakes do not explain, in percent.

        It is due to the cards, and to the others' choices.
        """
        return round(100 * self.end) - round(100 * self.start) + self.lost


class Review(NamedTuple):
    """All that the review's screen and its report show."""

    game: Game
    """The game as it stands at the end of the record."""
    points: Sequence[Point]
    decisions: Sequence[Decision]

    @property
    def people(self) -> list[str]:
        """Those who made a decision, or are still at the table."""
        seated = [player for player in self.game.purses if player not in self.game.bots]
        return list(dict.fromkeys([*seated, *(each.question.player for each in self.decisions)]))

    @property
    def winners(self) -> list[str]:
        return self.game.leaders() if self.game.decided else []

    def line_of(self, player: str) -> list[float]:
        return [point.chances.get(player, 0) for point in self.points]

    def mistakes(self, player: str) -> list[Decision]:
        """The player's decisions that cost more than the evaluator's noise, costliest first."""
        own = (each for each in self.decisions if each.question.player == player)
        mistakes = (each for each in own if each.advice.is_mistake)
        return sorted(mistakes, key=lambda each: -each.advice.loss)

    def moments(self, player: str) -> list[Decision | Turn]:
        """The player's mistakes and the turning points, in the order of the game."""
        moments: list[Decision | Turn] = [*self.mistakes(player), *self.turning_points()]
        return sorted(moments, key=lambda moment: (moment.run, isinstance(moment, Turn)))

    def account(self, player: str) -> Account:
        start = next((each.chances[player] for each in self.points if player in each.chances), 0)
        spans = (mistake.span for mistake in self.mistakes(player))
        lost = sum(round(100 * before) - round(100 * after) for before, after in spans)
        made = sum(each.question.player == player for each in self.decisions)
        return Account(start, lost, self.line_of(player)[-1], made)

    def turning_points(self) -> list[Turn]:
        """The few greatest swings, in the order of the game."""
        turns = [
            max((Turn(player, before, after) for player in after.chances), key=lambda t: t.rise)
            for before, after in pairwise(self.points)
        ]
        greatest = sorted(turns, key=lambda turn: -turn.rise)[:_TURNING_POINTS]
        return [turn for turn in turns if turn in greatest and turn.rise >= _LEAST_TURN]


def check_reviewable(table: Table) -> None:
    if not table.circuits:
        raise Refusal(
            N_("a game with no circuit limit has no review: there is no last bank to play toward")
        )


async def review(
    table: Table, events: Iterable[Event], progress: Progress = lambda done, total: None
) -> Review:
    """Weigh a game, finished or not. Each position is a separate job, so no hint waits long."""
    game, marks, choices = await think(_walk, table, events)
    total = len(marks) + len(choices)
    points: list[Point] = []
    for mark in marks:
        progress(len(points), total)
        runs = max(mark.runs_done, points[-1].runs + 1) if points else 0
        points.append(Point(runs, mark, await think(chances, mark)))
    decisions = await _weigh(choices, lambda done, _all: progress(len(marks) + done, total))
    return Review(game, points, decisions)


async def decisions_in(
    table: Table, events: Iterable[Event], progress: Progress = lambda done, total: None
) -> list[Decision]:
    """Weigh each person's decisions, and skip the positions of the chart."""
    _game, _marks, choices = await think(_walk, table, events)
    return await _weigh(choices, progress)


def _walk(table: Table, events: Iterable[Event]) -> tuple[Game, list[Game], list[_Choice]]:
    """The last position, those that the chart shows, and those where a person chose."""
    check_reviewable(table)
    game = open_table(table)
    marks, stride = [game], 1
    choices: list[_Choice] = []
    for event in events:
        if isinstance(event, Stake | Bank) and event.player not in game.bots:
            choices.append((game, event))
        game = apply(game, event)
        if not game.runs_done and not game.capital:
            marks[0] = game  # The chart starts once the seats are filled and the lot is drawn.
        elif isinstance(event, Settle) and game.runs_done % stride == 0:
            marks.append(game)
            if len(marks) > _MOST_POINTS:
                marks, stride = marks[::2], stride * 2
    # An unfinished game may stop after a choice that no settled run has yet shown.
    unshown = any(before.length >= marks[-1].length for before, _event in choices)
    if unshown or marks[-1].runs_done < game.runs_done:
        marks.append(game)
    return game, marks, choices


async def _weigh(choices: Sequence[_Choice], progress: Progress) -> list[Decision]:
    decisions: list[Decision] = []
    for game, event in choices:
        question = question_for(game, event.player)
        assert question, "the rules have accepted its answer"
        amount = event.amount if isinstance(event, Stake) else event.capital
        advice = await think(advise, game, question, amount)
        assert advice, "every stake and capital can be weighed in a game with a circuit limit"
        decisions.append(Decision(game, question, advice))
        progress(len(decisions), len(choices))
    return decisions
