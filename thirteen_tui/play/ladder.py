"""The ladder: series against ever harder opponents. `make bench-skill` measures each rung."""

from typing import NamedTuple

from thirteen_tui.engine.events import Table
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.terms import Terms


class Rung(NamedTuple):
    """One series of the ladder, and the one thing that it teaches. Texts are untranslated."""

    title: str
    lesson: str
    cast: tuple[str, ...]
    circuits: int
    wins: int
    """The first places that take the series."""
    guided: bool = False
    """Whether it is the guided game: one known deal, with lessons, that anyone who ends passes."""

    def table(self, name: str, _: Translator) -> Table:
        terms = Terms(bots=len(self.cast), cast=",".join(self.cast), circuits=self.circuits)
        return terms.table([name], _)


RUNGS = (
    Rung(
        N_("First deal"),
        N_("Learn the game as you play: the stake, the run and the bank."),
        cast=("steady", "chaser"),
        circuits=1,
        wins=1,
        guided=True,
    ),
    Rung(
        N_("The sleepy table"),
        N_("Only first place counts: stake enough that a win puts you ahead."),
        cast=("cautious", "cautious"),
        circuits=1,
        wins=2,
    ),
    Rung(
        N_("The regulars"),
        N_("Rival punters win when you do: count their stakes before yours."),
        cast=("chaser", "steady"),
        circuits=1,
        wins=2,
    ),
    Rung(
        N_("The wild table"),
        N_("When a rival's stake varies, play against the whole range."),
        cast=("gambler", "hunter"),
        circuits=1,
        wins=2,
    ),
    Rung(
        N_("The hunt"),
        N_("When you lead, open a small bank: nobody can stake more than it holds."),
        cast=("hunter", "hunter"),
        circuits=1,
        wins=3,
    ),
    Rung(
        N_("The foxes"),
        N_("A leader's bank will be small: get ahead before it opens."),
        cast=("fox", "fox"),
        circuits=1,
        wins=3,
    ),
    Rung(
        N_("The master"),
        N_("A master stakes after you, and to the chip: leave no cheap way past."),
        cast=("master", "chaser"),
        circuits=1,
        wins=3,
    ),
    Rung(
        N_("The top table"),
        N_("Your seat in the circuit sets your plan: count the banks to come."),
        cast=("master", "master", "hunter"),
        circuits=1,
        wins=2,
    ),
)
