"""The share of endgames that the best simple formula solves, in the daily and at each level."""

import asyncio
from collections import Counter

from tests.support.formulas import solving_formulas
from thirteen_tui.play.positions import KINDS
from thirteen_tui.store.streaks import LEVELS

EACH_KIND = 20


def best_formula(solved):
    """`solved` has the formulas that solve each position."""
    ((name, count),) = Counter(name for names in solved for name in names).most_common(1)
    return f"{count / len(solved):.0%} of {len(solved)} ({name})"


async def main():
    solved = [
        [await solving_formulas(kind, f"measure {at}/{number}") for number in range(EACH_KIND)]
        for at, kind in enumerate(KINDS)
    ]
    mixes = {"The daily": range(len(KINDS))}
    for level in range(LEVELS):
        mixes[f"Level {level + 1}"] = range(level, level + len(KINDS) - LEVELS + 1)
    for title, kinds in mixes.items():
        everything = [each for at in kinds for each in solved[at]]
        stakes = [each for at in kinds if not KINDS[at].banking for each in solved[at]]
        print(f"{title}: {best_formula(everything)}; stakes alone: {best_formula(stakes)}")


if __name__ == "__main__":
    asyncio.run(main())
