"""A game reduced to what decides its chances."""

from typing import NamedTuple, TypeAlias

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.analysis.rule import AMONG_BOTS, AMONG_EQUALS, AMONG_GUARDS, IN_A_DUEL, Rule
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.bots.habits import Habit, lost_stake
from thirteen_tui.engine.game import MOST_CIRCUITS, Game

Way: TypeAlias = Habit | Rule
"""How a player goes on within a play-out."""


class Player(NamedTuple):
    """Someone who has chips and is not sitting out."""

    chips: int
    way: Way
    is_bot: bool
    down: int
    """The stake, or else the share of the capital that is set aside for one."""
    has_staked: bool
    lost: int


class Position(NamedTuple):
    """All that play-outs depend on. It holds no names or cards, so that answers can be cached."""

    players: tuple[Player, ...]
    """The banker, and then the punters going left. A seat is an index into this."""
    idle: tuple[int, ...]
    """The chips of those who are sitting out."""
    capital: int
    banks_left: int
    minimum: int
    starting_purse: int

    @classmethod
    def of(cls, game: Game) -> "Position":
        habits = {name: habit_of(game, name) for name in (game.banker, *game.punters)}
        rule = _rule_among(list(habits.values()))
        players = tuple(
            Player(
                chips=game.chips(name),
                way=habit or rule,
                is_bot=name in game.bots,
                down=game.stakes.get(name, game.set_aside.get(name, 0)),
                has_staked=name in game.stakes,
                lost=lost_stake(game, name),
            )
            for name, habit in habits.items()
        )
        idle = tuple(game.chips(name) for name in game.purses if name in game.away)
        banks, table = banks_left(game) or MOST_CIRCUITS, game.table
        return cls(players, idle, game.capital, banks, table.minimum, table.purse)

    @property
    def total(self) -> int:
        return sum(player.chips for player in self.players)

    def with_way(self, seat: int, way: Way) -> "Position":
        players = list(self.players)
        players[seat] = players[seat]._replace(way=way)
        return self._replace(players=tuple(players))

    def seats_at(self, bank: int) -> list[int]:
        """The banker of that bank, counting from 0, and then the punters as they stake."""
        seats = len(self.players)
        banker, *punters = ((bank + turn) % seats for turn in range(seats))
        return [banker, *sorted(punters, key=lambda seat: self.players[seat].is_bot)]


def _rule_among(habits: list[Habit | None]) -> Rule:
    if len(habits) == 2:
        return IN_A_DUEL
    if habits.count(None) > 1:
        return AMONG_EQUALS
    return AMONG_GUARDS if any(habit and habit.guards_lead for habit in habits) else AMONG_BOTS
