"""Finds the figures of `RULE` in thirteen_tui/analysis/rule.py, and prints them.

It starts from "stake the minimum, bank everything" and changes one figure at a time, keeping a
change that wins more play-outs. The luck is fixed, so it always arrives at the same figures.
"""

from thirteen_tui.analysis.playouts import Luck, Playouts
from thirteen_tui.analysis.rule import RULE, Chase, Stage
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import translator
from thirteen_tui.play.host import lay_table

CASTS = (
    ("steady", "chaser", "tactician"),
    ("tactician", "steady", "chaser"),
    ("tactician", "tactician", "tactician"),
    ("tactician",),
)
SWEEPS = 3
STEPS = (-8, -3, -1, 1, 3, 8)
LEAST_GAIN = 0.0002
"""Anything less is more likely luck than skill."""
CHASE = (range(33), range(33), range(17))
RANGES = (*CHASE, *CHASE, range(17), range(17), range(17))


def openings():
    for cast in CASTS:
        game = open_table(lay_table(["Ann"], len(cast), translator("en"), 1000, 10, 3, cast=cast))
        for banker in game.purses:
            yield ready_for_stakes(game._replace(banker=banker, first_banker=banker))


def rule_of(figures):
    """The last bank's rule is not tuned: for two players it is the exact solution."""
    return (RULE[0], *(Stage(Chase(*row[:3]), Chase(*row[3:6]), *row[6:]) for row in figures))


def score(figures, games, sweep):
    rule = rule_of(figures)
    shares = [
        Playouts(game, rule).shares(Luck(4093, sweep * len(games) + draw), 12)["Ann"].mean()
        for draw, game in enumerate(games)
    ]
    return sum(map(float, shares)) / len(shares)


def main():
    games = list(openings())
    figures = [[0, 0, 0, 0, 0, 0, 0, 16, 16] for _ in RULE[1:]]
    for sweep in range(SWEEPS):
        best = score(figures, games, sweep)
        for row in figures:
            for at in (1, 4, 0, 3, 2, 5, 6, 7, 8):
                for step in sorted(STEPS, key=abs, reverse=True):
                    kept = row[at]
                    row[at] += step
                    tried = score(figures, games, sweep) if row[at] in RANGES[at] else 0
                    if tried > best + LEAST_GAIN:
                        best = tried
                    else:
                        row[at] = kept
        print(f"# {best:.2%} of first places after sweep {sweep + 1}", figures, flush=True)
    for stage in rule_of(figures):
        with_bank, without_bank, *rest = stage
        print(f"    Stage(Chase{tuple(with_bank)}, Chase{tuple(without_bank)}, {str(rest)[1:-1]}),")


if __name__ == "__main__":
    main()
