"""Finds the figures in thirteen_tui/analysis/rule.py, and prints them.

It starts from a plain guess and changes one figure at a time, keeping a change that wins more
play-outs. The luck is fixed, so it always arrives at the same figures.
"""

import sys
from unittest.mock import patch

import numpy as np

from tests.support.games import table_of
from thirteen_tui.analysis.bank import Bank
from thirteen_tui.analysis.playouts import Luck, Playouts
from thirteen_tui.analysis.rule import Chase, Guard, Stage
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.bots.habits import Habit
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.seating import open_table

SWEEPS = 3
STEPS = (8, -8, 3, -3, 1, -1)
LARGEST = 40
LEAST_GAIN = 0.0002
"""Anything less is more likely luck than skill."""

# A row of figures is a stage: two chases and a guard. Each guess starts at the last bank.
EXACT = [16, 0, 16, 0, 0] * 2 + [0, 0]
COVERS = (4, 9)


def patient_stake(seat):
    return (seat.gap + 50) * (seat.gap > 0) * (seat.bank.solvent_banks() <= 3)


PATIENT = Habit(patient_stake, 0.5)


class SparringBank(Bank):
    """Lets the patient rule, which stands in for good players, sit down as a bot of habit."""

    def _open(self, habit):
        capital = super()._open(habit)
        if habit is not PATIENT:
            return capital
        purse = self.chips[0]
        least = np.minimum(purse, (self.chips[1:] > 0).sum(axis=0) * self.setting.table.minimum)
        last = np.where(purse == self.best(), least, purse)
        return np.where(self.solvent_banks() <= 2, last, capital).astype(purse.dtype)

    def _is_followed(self, row):
        return PATIENT in self.punters[row + 1 :]


def openings(casts):
    for cast in casts:
        game = open_table(table_of(bots=len(cast), circuits=3, cast=cast))
        for banker in game.purses:
            yield ready_for_stakes(game._replace(banker=banker, first_banker=banker))


def rule_of(figures):
    return tuple(Stage(Chase(*row[:5]), Chase(*row[5:10]), Guard(*row[10:])) for row in figures)


def score(figures, games, sweep):
    rule = rule_of(figures)
    shares = [
        Playouts(game, rule).shares(Luck(4093, sweep * len(games) + draw), 12)["Ann"].mean()
        for draw, game in enumerate(games)
    ]
    return sum(map(float, shares)) / len(shares)


def tune(name, casts, figures, free):
    """`free` lists the stage and the place of each figure that may change."""
    games = list(openings(casts))
    for sweep in range(SWEEPS):
        best = score(figures, games, sweep)
        for stage, at in free:
            row = figures[stage]
            for step in STEPS:
                row[at] += step
                tried = score(figures, games, sweep) if 0 <= row[at] <= LARGEST else 0
                if tried > best + LEAST_GAIN:
                    best = tried
                else:
                    row[at] -= step
        print(f"# {best:.2%} of first places after sweep {sweep + 1}", flush=True)
    print(f"{name}: Rule = (")
    for stage in rule_of(figures):
        print(f"    Stage({', '.join(f'{type(part).__name__}{tuple(part)}' for part in stage)}),")
    print(")")


def among_bots():
    """The last bank is not tuned: it is the exact solution for two."""
    casts = (
        ("steady", "chaser", "tactician"),
        ("tactician", "steady", "chaser"),
        ("tactician",) * 3,
        ("tactician",),
    )
    guess = [EXACT, *([8, slack, 16, 2, 0] * 2 + [2 * slack, 4] for slack in range(1, 7))]
    free = [(stage, at) for stage in range(1, 7) for at in range(12) if at not in COVERS]
    tune("AMONG_BOTS", casts, guess, free)


def among_equals():
    """At the last bank only the cover is tuned, which does not come into a game for two."""
    CHARACTERS["patient"] = CHARACTERS["steady"]._replace(habit=PATIENT)
    casts = (("patient",) * 3, ("patient",) * 2, ("patient", "tactician", "patient"))
    near = ([16, 0, 16, 1, 1] * 2 + [4 * stage, 4] for stage in range(3))
    guess = [[*EXACT[:9], 1, 0, 0], *near, *([8, 12, 16, 2, 0] * 2 + [16, 4] for _ in range(3))]
    free = [(0, COVERS[1]), *((stage, at) for stage in range(1, 7) for at in range(12))]
    with patch("thirteen_tui.analysis.playouts.Bank", SparringBank):
        tune("AMONG_EQUALS", casts, guess, free)


if __name__ == "__main__":
    for part in (among_bots, among_equals):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
