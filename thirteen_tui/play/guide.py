"""The guided game: a short one with a known deal, and what to say as each thing comes up."""

from collections.abc import Iterator

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.play.scene import Scene

SEED = "guide 1092"
"""The deal: a bot banks first, then the player. Each wins one short run and pays the next."""

_WELCOME = N_(
    "Everyone has 1,000 chips, and holds the bank once. Whoever ends with the most wins. "
    "First, all draw a card: the lowest takes the bank."
)
ON_STAKES = N_(
    "You are a punter: you stake against the bank. A stake wins about one time in three, "
    "so it is rarely wise to stake more than you need. The guide always offers a sound amount. "
    "Each percentage is that player's chance of first place, if you make no mistake."
)
_RUN = N_(
    "Now comes the run. The banker turns cards, calling “Two!”, “Three!” and so on to “Ace!”. "
    "You win if no card matches its call."
)
_MATCH = N_(
    "That card matched its call, so the bank took every stake. "
    "The same banker goes on until all thirteen calls miss."
)
_BANK = N_(
    "Thirteen misses paid every stake, and the bank has passed to you. The bank has the edge. "
    "Its capital limits what the others can stake, so it is all that you risk."
)
_TURN = N_("As banker, you want a match. Turn the cards one by one, or have them turned.")
_CUT = N_(
    "A new banker shuffles, and you, on the right, cut. "
    "Any cut is as good as another: it only shows that nobody chose the cards."
)
_BEHIND = N_(
    "This is the last bank, and you are behind. Only first place counts, so stake enough that "
    "a win would put you first. The amount on offer is sound, and a hint says why."
)
_AHEAD = N_(
    "This is the last bank, and you lead. Only first place counts, so risk no more than it takes "
    "to stay ahead. The amount on offer is sound, and a hint says why."
)


def lessons(scene: Scene, question: Question | None) -> Iterator[str]:
    """The lessons that suit this moment, untranslated. The caller gives each only once."""
    game = scene.game
    if not game.banker:
        yield _WELCOME
    if isinstance(scene.event, Flip) and not game.runs_done:
        yield _RUN
    match question and question.phase:
        case Phase.STAKES if question and banks_left(game) == 1:
            yield _AHEAD if game.leaders() == [question.player] else _BEHIND
        case Phase.STAKES:
            yield _MATCH if game.result and game.result.winner == "bank" else ON_STAKES
        case Phase.CAPITAL:
            yield _BANK
        case Phase.FLIP:
            yield _TURN
        case Phase.CUT:
            yield _CUT
