"""The rest of a game, played out many times at once."""

from collections.abc import Sequence

import numpy as np

from thirteen_tui.analysis.arrays import Array, chip_type, column
from thirteen_tui.analysis.bank import MATCH, SampledBank, Strategy
from thirteen_tui.analysis.position import Position

LATTICES = {31: 12, 127: 24, 251: 33, 509: 35, 1021: 76, 2039: 1487, 4093: 1516}
"""The numbers of samples to choose from, each a prime with the multiplier that reorders them."""
_FURTHEST = 24
"""The most banks that are played out."""
_MOST_SEAT_BANKS = 4000
"""The most seats times banks that are played out, so a crowded table looks fewer banks ahead."""
_LENGTHS = {1: 8, 2: 6}
"""The most runs that a bank is given when every length is weighed, by the banks left."""


class PlayOut:
    """Many samples of the rest of a game, which go on together bank by bank.

    `chips` is an array of seats by samples by candidates. Banks are numbered from 0.
    """

    def __init__(
        self,
        position: Position,
        strategy: Strategy,
        dice: np.random.RandomState,
        samples: int = 1,
        candidates: int = 1,
    ) -> None:
        self._position, self._strategy, self._dice = position, strategy, dice
        self._number, self._origins = 0, np.arange(samples)
        chips = column((player.chips for player in position.players), chip_type(position))
        self.chips = np.tile(chips, (1, samples, candidates))

    def skip_to(self, number: int, chips: Array) -> None:
        """Begin at a later bank, which opens with these chips."""
        self._number, self.chips[:] = number, chips

    def open_bank(self) -> SampledBank:
        rows = self.chips[self._position.seats_at(self._number)]
        return SampledBank(self._position, self._number, rows, self._strategy, self._dice)

    def play_bank(self, seat: int | None = None, amounts: Sequence[int] = ()) -> None:
        """Play the next bank. If a seat is given, each candidate has it give one of the amounts."""
        bank, samples = self.open_bank(), len(self._origins)
        if seat is not None:
            bank.answer(seat, amounts)
        rows = bank.play()
        # A lattice spreads the lengths of the banks more evenly than a shuffle would.
        shift = self._dice.randint(samples, dtype=np.int64)
        order = (np.arange(samples) * LATTICES[samples] + shift) % samples
        self.chips = np.empty_like(rows)
        self.chips[bank.seats] = rows.take(order, axis=1)
        self._number, self._origins = self._number + 1, self._origins[order]

    def finish(self) -> Array:
        """Play on to the end, and give the shares of first place in place of the chips.

        The samples are in their first order. Those who are sitting out come after the seats.
        """
        while self._number < horizon(self._position):
            self.play_bank()
        shares = _shares(self._position, self.chips)
        return shares.take(self._origins.argsort(), axis=1)


def weigh_every_length(
    position: Position, strategy: Strategy, dice: np.random.RandomState, number: int, chips: Array
) -> Array:
    """The shares of first place from the bank that opens with these chips, as `finish` gives them.

    Each sample meets every length of each bank, weighed by its odds. Where no habit is random that
    is all the luck there is, so one sample does the work of many. It suits only the last two banks.
    """
    if number == position.banks_left:
        return _shares(position, chips)
    bank = SampledBank(position, number, chips[position.seats_at(number)], strategy, dice)
    lengths, payouts = _LENGTHS[bank.banks_left], []
    for _run in range(lengths):
        payouts.append(bank.play_match())
        bank.renew_aims()
    shares = weigh_every_length(position, strategy, dice, number + 1, np.hstack(payouts))
    odds = MATCH ** np.arange(lengths)
    odds[:-1] *= 1 - MATCH  # The last length stands for all that are longer.
    by_length = shares.reshape(len(shares), lengths, *chips.shape[1:])
    weighed: Array = (by_length * odds.astype(shares.dtype)[:, None, None]).sum(axis=1)
    return weighed


def samples_within(most: int) -> int:
    """The largest number of samples that is no more than this, or else the fewest."""
    return max(size for size in LATTICES if size <= max(most, min(LATTICES)))


def horizon(position: Position) -> int:
    """How many banks are played out."""
    return min(position.banks_left, _FURTHEST, _MOST_SEAT_BANKS // len(position.players))


def _shares(position: Position, chips: Array) -> Array:
    """The share of first place of each seat, and then of those who are sitting out.

    If banks remain, it is judged from the chips.
    """
    idle = np.tile(column(position.idle, chips.dtype), (1, *chips.shape[1:]))
    chips = np.concatenate([chips, idle])
    best = chips.max(axis=0)
    if banks := position.banks_left - horizon(position):
        # A lead counts for more the fewer circuits there are to lose it in.
        power = 1 + 2.5 * (len(position.players) / banks) ** 0.5
        weights = (chips / best).astype(np.float32) ** np.float32(power)
    else:
        weights = (chips == best).astype(np.float32)
    shares: Array = weights / weights.sum(axis=0)
    return shares
