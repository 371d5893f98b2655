"""A person against one or two bots of habit, solved exactly by backward induction.

It is the measure of the evaluator, and shares no code with it. It knows the rules for one circuit,
asks the bots' own habits what they stake, and takes runs as independent. The person has seat 0,
and the bots follow on the left. Chips are arrays of three seats by any number of positions.
"""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np

from thirteen_tui.bots.characters import CHARACTERS

SURVIVES = 9571721884148096 / 26816424180170625
_MOST_STATES = 80_000
"""In a last bank on a large purse. More would take gigabytes."""


class TooLarge(Exception):
    """The position has too many states to be solved."""


class Solver:
    """The person's chances with the best play, at one table with one order of bankers.

    Every legal amount is tried. With `every_stake` off, the last bank tries only the least, the
    most and the stakes that just tie or pass someone, which lets it be solved on a large purse.
    """

    def __init__(self, cast, last_banker, purse, minimum, least_bank=0, every_stake=True):
        self.habits = [None, *(CHARACTERS[key].habit for key in cast), None][:3]
        self.cast, self.seats, self.last_banker = cast, len(cast) + 1, last_banker
        self.purse, self.minimum, self.least_bank = purse, minimum, least_bank
        self.total, self.every_stake = purse * self.seats, every_stake
        self.wishes, self._table = cache(self.wishes), cache(self._table)

    def banker(self, banks):
        return (self.last_banker + 1 - banks) % self.seats

    def chance(self, chips, banks, capital=None):
        """In one position, as a bank opens: with that capital, or else with its banker's choice."""
        chips = np.array([*chips, 0][:3])[:, None]
        if capital is None:
            return self._opening(chips, banks).item()
        return Runs(self, banks, chips[self.banker(banks), 0] - capital).chances(chips).item()

    def after_each_stake(self, chips, banks, capital, also):
        """By the person's first stake against that capital. The stake `also` is always tried."""
        runs = Runs(self, banks, chips[self.banker(banks)] - capital, also)
        return runs.after_each_stake(np.array([*chips, 0][:3])[:, None])

    def between_banks(self, chips, banks):
        """In many positions, with so many banks still to open."""
        if banks:
            return self._table(banks)[chips[0], chips[1]]
        first = chips == chips.max(axis=0)
        return first[0] / first.sum(axis=0)

    def wishes(self, seat, gap, lost):
        """Every stake that the bot may wish for, and the chance of each."""
        seen = SimpleNamespace(minimum=self.minimum, starting_purse=self.purse, last_circuit=True)
        seen.gap, seen.lost, seen.pick = gap, lost, lambda low, high: np.arange(low, high + 1)
        wishes = self._round_up(self.habits[seat].stake(seen))
        wishes, counts = np.unique(wishes, return_counts=True)
        return wishes, counts / counts.sum()

    def _table(self, banks):
        own, second = np.indices((self.total + 1, self.total + 1)).reshape(2, -1)
        chips = np.stack([own, second, self.total - own - second])
        chips = chips[:, chips[2] >= 0 if self.seats == 3 else chips[2] == 0]
        table = np.zeros((self.total + 1, self.total + 1))
        table[chips[0], chips[1]] = self._opening(chips, banks)
        return table

    def _opening(self, chips, banks):
        banker = self.banker(banks)
        purse, habit = chips[banker], self.habits[banker]
        punters = (chips > 0).sum(axis=0) - 1
        least = np.minimum(np.maximum(punters * self.minimum, self.least_bank), purse)
        most = purse
        if habit:
            wish = self._round_up((purse * habit.capital_share).astype(int))
            wish[(purse == chips.max(axis=0)) & habit.guards_lead] = 0
            least = most = np.clip(wish, least, purse)
        # Whoever is broke holds no bank.
        chances = self.between_banks(chips, banks - 1) * (purse == 0)
        for kept in range((purse - least).max() + 1):
            may = (purse > 0) & (least <= purse - kept) & (purse - kept <= most) & (chips[0] > 0)
            if may.any():
                found = Runs(self, banks, kept).chances(chips[:, may])
                chances[may] = np.maximum(chances[may], found)
        return chances

    def _round_up(self, wish):
        return -(-wish // self.minimum) * self.minimum


class Runs:
    """One bank, whose banker has kept back so many chips.

    A state is one number: the punters' chips together, then one punter's, then the stakes that
    they have just lost. A match leaves the punters less, so it always leads to a lower state.
    """

    def __init__(self, solver, banks, kept, also=0):
        self.solver, self.banks, self.kept, self.banker = solver, banks, kept, solver.banker(banks)
        self.punters = [(self.banker + 1) % 3, (self.banker + 2) % 3]
        self.shape = (solver.total + 1,) * 4
        self.opening, self.also = 0, also

    def chances(self, chips):
        starts = self._state(chips, 0 * chips)
        states, chances = self._solve(starts)
        return chances[np.searchsorted(states, starts)]

    def after_each_stake(self, chips):
        start, self.opening = self._state(chips, 0 * chips), chips[0, 0]
        states, chances = self._solve(start)
        _at, choice, weight, stakes, if_paid, matched = self._moves(start)
        worth = SURVIVES * if_paid + (1 - SURVIVES) * chances[np.searchsorted(states, matched)]
        amounts = np.unique(stakes[0]).tolist()
        return dict(zip(amounts, np.bincount(choice, weight * worth).tolist(), strict=True))

    def _solve(self, starts):
        """Every state that can follow, in order, and the chance in each."""
        states = new = np.unique(starts)
        while len(new):
            new = np.setdiff1d(self._moves(new)[-1], states)
            states = np.union1d(states, new)
            if len(states) > _MOST_STATES and not self.solver.every_stake:
                raise TooLarge
        at, choice, weight, _stakes, if_paid, matched = self._moves(states)
        matched = np.searchsorted(states, matched)
        chances = self.solver.between_banks(self._chips_and_lost(states)[0], self.banks - 1)
        levels = np.unravel_index(states, self.shape)[0][at]
        for start, stop in pairwise([0, *_starts(levels)[1:], len(at)]):
            level = slice(start, stop)
            worth = SURVIVES * if_paid[level] + (1 - SURVIVES) * chances[matched[level]]
            choices = _starts(choice[level])
            worth, owners = np.add.reduceat(weight[level] * worth, choices), at[level][choices]
            chances[owners[0] : owners[-1] + 1] = np.maximum.reduceat(worth, _starts(owners))
        return states, chances

    def _moves(self, states):
        """A column for each state, choice of the person's and roll of the bots', in that order."""
        chips, lost = self._chips_and_lost(states)
        stakes, free = 0 * chips, chips[self.banker] - self.kept
        for seat in self.punters:
            stakes[seat] = np.minimum(np.minimum(self.solver.minimum, chips[seat]), free)
            free = free - stakes[seat]
        at = np.arange(len(states))
        if self.banker:
            at, stake = self._choices(chips, lost, stakes[0], free)
            free, stakes = free[at] - (stake - stakes[0, at]), stakes[:, at]
            stakes[0] = stake
        choice, weight = np.arange(len(at)), np.ones(len(at))
        for seat in filter(self.solver.habits.__getitem__, self.punters):
            each, wish, odds = self._rolls(seat, chips, lost, at)
            at, choice, free, stakes = at[each], choice[each], free[each], stakes[:, each]
            more = np.clip(np.minimum(wish, chips[seat, at]) - stakes[seat], 0, free)
            stakes[seat], free, weight = stakes[seat] + more, free - more, weight[each] * odds
        stakes[self.banker] = -stakes.sum(axis=0)
        if_paid = self.solver.between_banks(chips[:, at] + stakes, self.banks - 1)
        return at, choice, weight, stakes, if_paid, self._state(chips[:, at] - stakes, stakes)

    def _choices(self, chips, lost, least, free):
        """The person's stakes, each with the state that it is for."""
        most = np.minimum(chips[0], least + free)
        if self.solver.every_stake or self.banks > 1:
            at, step = _count_up(most - least + 1)
            return at, least[at] + step
        rival = 3 - self.banker
        at, wish, _odds = self._rolls(rival, chips, lost, np.arange(len(least)))
        own, theirs, bankers = chips[0, at], chips[rival, at], chips[self.banker, at]
        wish = np.minimum(wish, theirs)
        to_tie = np.maximum(theirs + wish - own, (bankers - wish - own + 1) // 2)
        to_crowd_out = np.maximum((theirs + bankers - self.kept - own + 1) // 2, self.kept - own)
        ends = least[at], most[at], self.also * (own == self.opening)
        stakes = np.stack([*ends, to_tie, to_tie + 1, to_crowd_out, to_crowd_out + 1])
        enough = np.maximum.reduceat(np.maximum(to_tie, self.kept - own), _starts(at))[at] + 1
        stakes = np.where(stakes == self.also, stakes, np.minimum(stakes, enough))
        stakes = np.clip(stakes, least[at], most[at])
        return np.divmod(np.unique(at * self.shape[0] + stakes), self.shape[0])

    def _rolls(self, seat, chips, lost, at):
        """A bot's wishes in the states `at`: whose each is, as an index into `at`, and its odds."""
        gaps = chips.max(axis=0) - chips[seat]
        sights, sight = np.unique(gaps * self.shape[0] + lost[seat], return_inverse=True)
        rolls = [self.solver.wishes(seat, *divmod(each, self.shape[0])) for each in sights.tolist()]
        counts = np.array([len(wishes) for wishes, _odds in rolls])
        each, step = _count_up(counts[sight[at]])
        roll = (counts.cumsum() - counts)[sight[at]][each] + step
        return each, *(np.concatenate(part)[roll] for part in zip(*rolls, strict=True))

    def _state(self, chips, lost):
        remembered = [lost[seat] * self._remembers(seat) for seat in self.punters]
        first, second = chips[self.punters]
        states = np.ravel_multi_index((first + second, first, *remembered), self.shape)
        # In the last bank, a punter with under half of the average may as well have nothing.
        is_lost = self.banks == 1 and self.banker != 0 and 2 * chips[0] < self.solver.purse
        return np.where(is_lost, 0, states)

    def _chips_and_lost(self, states):
        together, first, *remembered = np.unravel_index(states, self.shape)
        chips, lost = np.zeros((2, 3, len(states)), int)
        chips[[self.banker, *self.punters]] = self.solver.total - together, first, together - first
        lost[self.punters] = remembered
        return chips, lost

    def _remembers(self, seat):
        solver = self.solver
        return bool(solver.habits[seat]) and not np.array_equal(
            solver.wishes(seat, 0, 0)[0], solver.wishes(seat, 0, solver.total)[0]
        )


def _count_up(counts):
    """Counts from 0 to below each count in turn. Gives whose count each number is, and then it."""
    whose = np.repeat(np.arange(len(counts)), counts)
    return whose, np.arange(len(whose)) - (counts.cumsum() - counts)[whose]


def _starts(labels):
    """Where each stretch of equal labels begins."""
    return np.flatnonzero(np.diff(labels, prepend=-1))
