"""A game reduced to what decides its chances."""

from typing import NamedTuple

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.bots.habits import Habit, lost_stake
from thirteen_tui.engine.game import MOST_CIRCUITS, Game

_MOST_SEATS = {1: 12, 2: 6, 3: 4}
"""The most seats at which a bank is worked out run by run, by the banks that are left."""
_MOST_GOOD_PUNTERS = 3
"""The most good punters for whom a bank is worked out. Each multiplies the lines to be tried."""


class Player(NamedTuple):
    """Someone who has chips and is not sitting out."""

    chips: int
    habit: Habit | None
    """The fixed way in which this player plays.

    It is None for a good player: a person or a master.
    """
    is_bot: bool
    stake: int
    """The stake that is down in this run, or 0."""
    lost: int
    """The stake that the bank took in the last run, or 0."""


class Position(NamedTuple):
    """All that play-outs depend on. It holds no names or cards, so that answers can be cached."""

    players: tuple[Player, ...]
    """The banker, and then the punters going left. A seat is an index into this."""
    idle: tuple[int, ...]
    """The chips of those who are sitting out."""
    capital: int
    banks_left: int
    minimum: int
    least_bank: int
    starting_purse: int

    @classmethod
    def of(cls, game: Game) -> "Position":
        players = tuple(
            Player(
                chips=game.chips(name),
                habit=habit_of(game, name),
                is_bot=name in game.bots,
                stake=game.stakes.get(name, 0),
                lost=lost_stake(game, name),
            )
            for name in (game.banker, *game.punters)
        )
        idle = tuple(game.chips(name) for name in game.purses if name in game.away)
        banks, table = banks_left(game) or MOST_CIRCUITS, game.table
        return cls(players, idle, game.capital, banks, table.minimum, table.least_bank, table.purse)

    @property
    def total(self) -> int:
        return sum(player.chips for player in self.players)

    @property
    def average(self) -> int:
        return self.total // len(self.players)

    @property
    def good_seats(self) -> list[int]:
        """The seats of people and masters."""
        return [seat for seat, player in enumerate(self.players) if not player.habit]

    @property
    def has_rivals(self) -> bool:
        """Whether there is more than one good player."""
        return len(self.good_seats) > 1

    @property
    def is_three_cornered(self) -> bool:
        """Whether good rivals and a third player have more than the last bank to play.

        Amounts that are all one to a rival can then differ for someone else, and the rival may give
        either. So chances are right on average, but no one line of play can be counted on.
        """
        return self.has_rivals and len(self.players) > 2 and self.banks_left > 1

    @property
    def has_rolls(self) -> bool:
        """Whether anyone's habit is random."""
        return any(player.habit and player.habit.is_random for player in self.players)

    def good_rows(self, bank: int) -> list[int]:
        """Where the good punters come in `seats_at` that bank."""
        seats = self.seats_at(bank)
        return [row for row in range(1, len(seats)) if not self.players[seats[row]].habit]

    def can_work_out(self, bank: int) -> bool:
        """Whether that bank, counting from 0, can be worked out run by run.

        It must be near the end, at a small table, and have one or a few good punters.
        """
        is_small = len(self.players) <= _MOST_SEATS.get(self.banks_left - bank, 0)
        return is_small and 0 < len(self.good_rows(bank)) <= _MOST_GOOD_PUNTERS

    @property
    def is_worked_out_to_the_end(self) -> bool:
        """Whether the later banks are worked out too, before a chance is measured.

        Against habits, an aim for each size of lead plays a later bank about as well as can be.
        Good rivals find what such aims miss.
        """
        return self.has_rivals and self.can_work_out(0)

    def with_stake(self, seat: int, amount: int) -> "Position":
        players = list(self.players)
        players[seat] = players[seat]._replace(stake=amount)
        return self._replace(players=tuple(players))

    def before_stakes(self) -> "Position":
        """The position that a plan is made from, so that one plan serves for every amount.

        It is before this run's stakes. In the first run of a good player's bank it is also before
        the capital, unless that bank is to be worked out.
        """
        was_chosen = not self.players[0].habit and not any(player.lost for player in self.players)
        capital = 0 if was_chosen and not self.can_work_out(0) else self.capital
        players = tuple(player._replace(stake=0) for player in self.players)
        return self._replace(players=players, capital=capital)

    def seats_at(self, bank: int) -> list[int]:
        """The banker of that bank, counting from 0, and then the punters as they stake.

        People stake in turn from the banker's left, and then the bots do.
        """
        seats = len(self.players)
        banker, *punters = ((bank + turn) % seats for turn in range(seats))
        return [banker, *sorted(punters, key=lambda seat: self.players[seat].is_bot)]
