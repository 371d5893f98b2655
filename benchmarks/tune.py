"""Finds the figures of `RULE` in thirteen_tui/analysis/rule.py, and prints them.

It starts from a plain guess and changes one figure at a time, keeping a change
that wins more play-outs. The luck is fixed, so it always arrives at the same figures.
"""

from thirteen_tui.analysis.playouts import Luck, Playouts
from thirteen_tui.analysis.rule import RULE, Chase, Guard, Stage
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
STEPS = (8, -8, 3, -3, 1, -1)
LEAST_GAIN = 0.0002
"""Anything less is more likely luck than skill."""
LARGEST = 40


def openings():
    for cast in CASTS:
        game = open_table(lay_table(["Ann"], len(cast), translator("en"), 1000, 10, 3, cast=cast))
        for banker in game.purses:
            yield ready_for_stakes(game._replace(banker=banker, first_banker=banker))


def rule_of(figures):
    """The last bank's rule is not tuned: for two players it is the exact solution."""
    return (
        RULE[0],
        *(Stage(Chase(*row[:4]), Chase(*row[4:8]), Guard(*row[8:])) for row in figures),
    )


def score(figures, games, sweep):
    rule = rule_of(figures)
    shares = [
        Playouts(game, rule).shares(Luck(4093, sweep * len(games) + draw), 12)["Ann"].mean()
        for draw, game in enumerate(games)
    ]
    return sum(map(float, shares)) / len(shares)


def main():
    games = list(openings())
    figures = [[8, slack, 16, 2] * 2 + [2 * slack, 4] for slack in range(1, len(RULE))]
    for sweep in range(SWEEPS):
        best = score(figures, games, sweep)
        for row in figures:
            for at in range(len(row)):
                for step in STEPS:
                    kept = row[at]
                    row[at] += step
                    tried = score(figures, games, sweep) if 0 <= row[at] <= LARGEST else 0
                    if tried > best + LEAST_GAIN:
                        best = tried
                    else:
                        row[at] = kept
        print(f"# {best:.2%} of first places after sweep {sweep + 1}", flush=True)
    for stage in rule_of(figures):
        parts = (f"{type(part).__name__}{tuple(part)}" for part in stage)
        print(f"    Stage({', '.join(parts)}),")


if __name__ == "__main__":
    main()
