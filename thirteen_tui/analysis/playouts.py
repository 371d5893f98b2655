"""The rest of a game, played out many times at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thirteen_tui.analysis.bank import Array, Bank, Setting, column
from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.analysis.rule import AMONG_BOTS, AMONG_EQUALS, Rule
from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.game import MOST_CIRCUITS, Game, Phase

LATTICES = {31: 12, 127: 24, 509: 35, 1021: 76, 2039: 1487, 4093: 1516, 8191: 5130}
"""The numbers of samples to choose from, each a prime with the multiplier that reorders them."""


class Luck(NamedTuple):
    """How many ways the cards fall, and which of the independent sets of that size is meant."""

    samples: int
    draw: int = 0

    def order(self, bank: int) -> Array:
        """A lattice rule, which spreads the lengths of the banks more evenly than a shuffle."""
        shift = (bank + 1) ** 2 * (self.draw + 1) * 2654435761 >> 7
        return (np.arange(self.samples) * LATTICES[self.samples] + shift) % self.samples


class Playouts:
    """A position with a banker and a punter, ready to be played out."""

    def __init__(self, game: Game, rule: Rule | None = None) -> None:
        self.game = game
        self.players = [game.banker, *game.punters]
        self.banks = banks_left(game) or MOST_CIRCUITS
        self._habits = [habit_of(game, player) for player in self.players]
        contested = self._habits.count(None) > 1 and len(self.players) > 2
        self.rule = rule or (AMONG_EQUALS if contested else AMONG_BOTS)
        self._idle = [player for player in game.purses if player in game.away]
        total = sum(game.holdings().values())
        idle_best = max(map(game.chips, self._idle), default=0)
        largest = max(total, game.table.purse, game.table.minimum * len(self.players))
        self._dtype = np.int32 if largest < 1 << 23 else np.int64
        figures = np.array([sum(stage, ()) for stage in self.rule], self._dtype).T.copy()
        self._setting = Setting(game.table, figures, total // len(game.purses), idle_best)

    def shares(
        self, luck: Luck, horizon: int, player: str = "", amounts: Sequence[int] = (0,)
    ) -> dict[str, Array]:
        """Each player's share of first place, by sample and by the amount that `player` gives.

        Only `horizon` banks are played. If more remain, the shares are judged from the chips.
        """
        players, habits = self.players, self._habits
        chips = np.tile(self._chips(players), (1, luck.samples, len(amounts)))
        played = min(horizon, self.banks)
        for number in range(played):
            bank = Bank(self._setting, habits, self.banks - number, chips)
            if number == 0:
                bank.take_up(self.game, player, amounts)
            bank.play()
            chips = np.concatenate([chips[1:], chips[:1]]).take(luck.order(number), axis=1)
            players, habits = players[1:] + players[:1], habits[1:] + habits[:1]
        idle = np.tile(self._chips(self._idle), (1, luck.samples, len(amounts)))
        shares = self._judge(np.concatenate([chips, idle]), self.banks - played)
        return dict(zip(players + self._idle, shares, strict=True))

    def by_rule(self) -> dict[str, int]:
        """What the banker would put up, or else what each punter would stake."""
        bank = Bank(self._setting, self._habits, self.banks, self._chips(self.players))
        if self.game.phase is Phase.CAPITAL:
            return {self.game.banker: bank.capital.item()}
        bank.take_up(self.game)
        return dict(zip(self.game.punters, bank.stakes().ravel().tolist(), strict=True))

    def _chips(self, players: Sequence[str]) -> Array:
        return column(map(self.game.chips, players), self._dtype)

    def _judge(self, chips: Array, banks: int) -> Array:
        best = chips.max(axis=0)
        if banks:
            # A lead counts for more the fewer circuits there are to lose it in.
            power = 1 + 2.5 * (len(self.players) / banks) ** 0.5
            weights = (chips / best).astype(np.float32) ** np.float32(power)
        else:
            weights = (chips == best).astype(np.float32)
        shares: Array = weights / weights.sum(axis=0)
        return shares
