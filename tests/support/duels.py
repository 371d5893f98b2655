"""Duels of one circuit against a bot of habit, solved exactly, taking runs as independent.

It tries every legal stake and capital, and shares no code with the evaluator but the habit.
"""

from functools import cache

import numpy as np

from tests.support.endgames import SURVIVES
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Table
from thirteen_tui.engine.game import Deck
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table

_LONGEST_BANK = 30
"""Runs. Only a bank against the chaser is cut short, in two cases of a million."""


class Seat:
    """What the habit sees. A random pick is a column of all its equally likely values."""

    last_circuit = True

    def __init__(self, duel, chips, lost):
        self.minimum, self.starting_purse, self.lost = duel.minimum, duel.purse, lost
        self.gap = np.maximum(0, duel.total - 2 * chips)

    def pick(self, low, high):
        return np.arange(low, high + 1)[:, None]


class Duel:
    """Ann against one character. Every array of chances is Ann's, by the chips that she has.

    Within one bank, the punter's chips and the capital keep their sum, which is called `in_play`.
    """

    def __init__(self, character, purse=1000, minimum=10):
        self.character, self.purse, self.minimum, self.total = character, purse, minimum, 2 * purse
        self._habit = CHARACTERS[character].habit
        self._at_the_end = (np.sign(np.arange(self.total + 1) - purse) + 1) / 2
        self._banking, self._punting = cache(self._banking), cache(self._punting)

    def position(self, chips, banking, last):
        """Ann's question as the first or the last bank opens, when she has so many chips."""
        banker, punter = ("Ann", "Bot") if banking else ("Bot", "Ann")
        table = Table(("Ann", "Bot"), self.purse, self.minimum, 1, {"Bot": self.character})
        capital = 0 if banking else self._capital(self.total - chips)
        game = open_table(table)._replace(
            purses={"Ann": chips, "Bot": self.total - chips - capital},
            first_banker=punter if last else banker,
            banker=banker,
            capital=capital,
            deck=Deck() if banking else Deck(cut=1, retired=False),
        )
        game = ready_for_stakes(game)
        return game, question_for(game, "Ann")

    def chances(self, chips, banking, last):
        """Her chance after each legal amount in that position, with the best play from then on."""
        if banking:
            amounts = np.arange(min(self.minimum, chips), chips + 1)
            chances = self._banking(last)[self.total - chips, self.total - chips + amounts]
        else:
            in_play = chips + self._capital(self.total - chips)
            after, best = self._after_bots_bank(last), self._punting(in_play, last)
            amounts, chances = self._each_stake(chips, in_play, after, best)
        return dict(zip(amounts.tolist(), chances.tolist(), strict=True))

    def _capital(self, chips):
        guarding = self._habit.guards_lead and chips >= self.purse
        wish = 0 if guarding else self._round_up(int(chips * self._habit.capital_share))
        return min(max(wish, self.minimum), chips)

    def _round_up(self, wish):
        return -(-wish // self.minimum) * self.minimum

    def _after_bots_bank(self, last):
        if last:
            return self._at_the_end
        banking, chances = self._banking(True), self._at_the_end.copy()
        for chips in range(1, self.total):
            bots = self.total - chips
            chances[chips] = banking[bots, bots + min(self.minimum, chips) :].max()
        return chances

    def _after_own_bank(self, last):
        chances = self._at_the_end.copy()
        for chips in () if last else range(1, self.total):
            in_play = chips + self._capital(self.total - chips)
            # In the last bank, more capital than will take her past half of the chips is idle.
            enough = in_play >= self.purse + self.minimum and in_play - chips >= self.minimum
            if in_play >= self.purse:
                chances[chips] = self._punting(self.total if enough else in_play, True)[chips]
        return chances

    def _each_stake(self, chips, in_play, after, best):
        most = min(chips, in_play - chips)
        stakes = np.arange(min(self.minimum, most), most + 1)
        return stakes, SURVIVES * after[chips + stakes] + (1 - SURVIVES) * best[chips - stakes]

    def _punting(self, in_play, last):
        after, best = self._after_bots_bank(last), np.zeros(in_play)
        for chips in range(1, in_play):
            best[chips] = self._each_stake(chips, in_play, after, best)[1].max()
        return best

    def _banking(self, last):
        """Her chances as banker, by the bot's chips and the chips in play."""
        after, chances = self._after_own_bank(last), np.ones((self.total, self.total + 1))
        # Only the chaser remembers a run. For the others, the next run's row is already known.
        runs = _LONGEST_BANK if self.character == "chaser" else 1
        for opening in range(1, self.total):
            in_play = np.arange(opening + 1, self.total + 1)
            bots, lost, going, chance = opening, 0, 1, 0
            for _run in range(runs):
                wishes = np.atleast_2d(self._round_up(self._habit.stake(Seat(self, bots, lost))))
                wishes, counts = self._distinct(wishes)
                lost = np.minimum(
                    np.maximum(wishes, self.minimum), np.minimum(bots, in_play - bots)
                )
                paid = np.where(bots > 0, after[self.total - bots - lost], 1)
                chance = chance + going * SURVIVES * paid
                bots, going = bots - lost, going * (1 - SURVIVES)
            chance = chance + going * chances[bots, in_play]
            chances[opening, in_play] = np.average(chance, axis=0, weights=counts)
        return chances

    def _distinct(self, wishes):
        if len(wishes) == 1:
            return wishes, [1]
        wishes, counts = np.unique(wishes, return_counts=True)
        return wishes[:, None], counts
