"""Searches for figures for thirteen_tui/analysis/rule.py, and prints them.

It starts from a plain guess and changes one figure at a time, keeping a change that wins more
play-outs. The luck is fixed, so only a change to the play-outs changes what it finds.
"""

import sys
from itertools import product
from random import Random
from statistics import fmean

from tests.support.games import table_of
from thirteen_tui.analysis.bank import MATCH
from thirteen_tui.analysis.playouts import play_out
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.rule import EXACT, Chase, Stage
from thirteen_tui.bots.habits import Habit
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.seating import open_table

SWEEPS = 3
SAMPLES = 2039
FIRST_DRAW = 10
"""Past the draws that the evaluator uses."""
LEAST_GAIN = 0.0005
"""Anything less is more likely luck than skill."""
STEPS = {
    "margin": (3, 1),
    "rivals": (100, 30),
    "dread": (100, 15),
    "slack": (20, 4),
    "extra": (12, 3),
    "guard": (30, 5),
}

PLAIN = EXACT._replace(dread=0)
GUESS = Stage(PLAIN._replace(margin=2), PLAIN, PLAIN, guard=-20)
TUNED = (1, 2, 3)
"""The stages for two to four banks left. The last bank's is exact for two players."""
FIGURES = [
    *((part, figure) for part in Stage._fields[:-1] for figure in Chase._fields),
    (None, "guard"),
]
TABLES = {
    "_IN_A_DUEL": (2, "tactician", "hunter", "fox", "master", "master", "master"),
    "_AMONG_BOTS": (
        1,
        "steady chaser",
        "tactician chaser",
        "cautious tactician",
        "gambler gambler",
        "hunter hunter",
        "steady chaser tactician",
        "gambler hunter cautious",
    ),
    "_AMONG_GUARDS": (1, "fox fox", "fox fox", "fox hunter", "gambler fox", "fox hunter fox"),
    "_AMONG_EQUALS": (
        1,
        "master master",
        "master master",
        "master master",
        "master fox",
        "master hunter",
        "master master master",
    ),
}
"""The circuits and the casts that each table of figures is tuned on."""


def openings(casts, circuits):
    """Each cast with each first banker. A third of the purses are uneven, as after a circuit."""
    chance = Random(1)
    for cast in map(str.split, casts):
        game = open_table(table_of(bots=len(cast), circuits=circuits, cast=cast))
        for banker in game.purses:
            purses = {
                player: purse + chance.choice((0, 0, chance.randint(-150, 150)))
                for player, purse in game.purses.items()
            }
            opening = game._replace(banker=banker, first_banker=banker, purses=purses)
            yield Position.of(ready_for_stakes(opening))


def score(tried, rivals, positions, sweep):
    """The share of first places of each good player in turn, against each of the rivals' rules."""
    shares = []
    for number, position in enumerate(positions):
        good = [at for at, each in enumerate(position.players) if not isinstance(each.way, Habit)]
        for seat in good:
            for other in good:
                position = position.with_way(other, rivals[(number + seat) % len(rivals)])
            draw = FIRST_DRAW + sweep * len(positions) + number
            outcomes = play_out(position.with_way(seat, tried), SAMPLES, draw)
            shares.append(outcomes.chances(1 - MATCH)[seat].item())
    return fmean(shares)


def changed(rule, at, part, figure, step):
    """The rule with one figure moved, or None if that takes it out of its range."""
    stages = list(rule.stages)
    holder = getattr(stages[at], part) if part else stages[at]
    value = getattr(holder, figure) + step
    if not (0 if part else -100) <= value <= 200:
        return None
    holder = holder._replace(**{figure: value})
    stages[at] = stages[at]._replace(**{part: holder}) if part else holder
    return rule._replace(stages=tuple(stages))


def tune(positions):
    """Good rivals play the rules of all sweeps so far. Against the last alone, it would circle."""
    rule = next(player.way for player in positions[0].players if not player.is_bot)
    rule = rule._replace(stages=(rule.stages[0], *[GUESS] * len(TUNED), rule.stages[-1]))
    rivals = []
    for sweep in range(SWEEPS):
        rivals.append(rule)
        best = score(rule, rivals, positions, sweep)
        for at, (part, figure) in product(TUNED, FIGURES):
            for size, sign in product(STEPS[figure], (1, -1)):
                while tried := changed(rule, at, part, figure, size * sign):
                    share = score(tried, rivals, positions, sweep)
                    if share < best + LEAST_GAIN:
                        break
                    rule, best = tried, share
        print(f"# {best:.1%} of first places after sweep {sweep + 1}", flush=True)
    return [rule.stages[at] for at in TUNED]


if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        circuits, *casts = TABLES[name]
        stages = tune(list(openings(casts, circuits)))
        print(f"{name} = (")
        for *chases, guard in stages:
            print(f"    Stage({', '.join(f'Chase{tuple(chase)}' for chase in chases)}, {guard}),")
        print(")", flush=True)
