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
    example: str
    """The lesson in one worked position, which the series opens with."""
    cast: tuple[str, ...]
    wins: int
    """The first places that take the series."""
    circuits: int = 1
    least_bank: int = 0
    guided: bool = False
    """Whether it is the guided game: one known deal, with lessons, that anyone who ends passes."""

    def table(self, name: str, _: Translator) -> Table:
        cast, bots = ",".join(self.cast), len(self.cast)
        terms = Terms(bots=bots, cast=cast, circuits=self.circuits, least_bank=self.least_bank)
        return terms.table([name], _)


RUNGS = (
    Rung(
        N_("First deal"),
        N_("Learn the game as you play: the stake, the run and the bank."),
        example="",
        cast=("steady", "chaser"),
        wins=1,
        guided=True,
    ),
    Rung(
        N_("The regulars"),
        N_(
            "Only first place counts: in the last bank, stake just enough that a win puts you "
            "ahead."
        ),
        N_(
            "Say you have 900, the banker 1,100, and a punter with 1,000 stakes 40. Stake 141, "
            "and a win makes you first by a chip. After a loss, do the same with 242, and then "
            "504. Those three tries give you a chance of 73%. If the last bank is yours, get "
            "well ahead in the one before."
        ),
        cast=("chaser", "steady"),
        wins=2,
    ),
    Rung(
        N_("The fox"),
        N_(
            "A fox who leads opens a tiny bank, and is hard to catch: get ahead in every bank "
            "before it."
        ),
        N_(
            "Say you have 940. The fox has 1,060, stakes up to 40, and banks next and last. If it "
            "still leads then, it opens with 20, which covers too little. So stake 161 now, and a "
            "win passes it. That gives you 57%, and waiting 41%."
        ),
        cast=("chaser", "fox"),
        wins=3,
    ),
    Rung(
        N_("The small bank"),
        N_("When you lead, open the least bank: nobody can stake more than it holds."),
        N_(
            "Say the last bank is yours, and you have 1,100 to the fox's 1,000. Open with 20, and "
            "you can pay it all and still lead. Open with 1,100, and the fox can stake enough to "
            "pass you, run after run: your chance falls to 28%."
        ),
        cast=("fox", "cautious"),
        wins=3,
    ),
    Rung(
        N_("The long night"),
        N_(
            "Until the last circuit, stake the least and bank everything: an early lead does not "
            "last."
        ),
        N_(
            "Say seven banks are left, and you have 800 to the leader's 1,200. A win with 566 "
            "would put you first, but a stake loses two runs in three, and banks of your own are "
            "still to come. Stake 10 and you have 38%; stake 566, and 28%."
        ),
        cast=("gambler", "tactician", "hunter"),
        wins=3,
        circuits=3,
    ),
    Rung(
        N_("The duel"),
        N_(
            "If a leader cannot hide behind a small bank, a wider lead leaves the rival fewer "
            "tries."
        ),
        N_(
            "Here the least bank is 500. Say you both have 1,000, and your bank comes next and "
            "last. A win with 10 leads by 20, which leaves the master six tries to pass you. A "
            "win with 251 leads by 502, and leaves one."
        ),
        cast=("master",),
        wins=3,
        least_bank=500,
    ),
    Rung(
        N_("The master"),
        N_("A master stakes after you, and to the chip: leave no cheap way past."),
        N_(
            "Say all have 1,000, and the chaser holds the last bank, of 700. Stake 100, and the "
            "master stakes a chip more and wins when you do. Stake 351, and the bank has too "
            "little left to cover as much for the master."
        ),
        cast=("master", "chaser"),
        wins=3,
    ),
    Rung(
        N_("The top table"),
        N_(
            "Count the banks to come: a lead that wins the last bank is too thin for the one "
            "before."
        ),
        N_(
            "Say all have 1,000, and the hunter's bank holds 600. If it is the last, 301 is "
            "enough: no master can stake as much. If another bank follows, they will pass so thin "
            "a lead in it. Then stake 571, nearly all that the bank covers."
        ),
        cast=("master", "master", "hunter"),
        wins=2,
    ),
)
