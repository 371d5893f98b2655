"""A shortcut into a long game, so that resuming need not play all of it through again.

It holds nothing that the events do not. A migration may simply delete every checkpoint.
"""

import json

from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Reveal
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.ledger import Ledger

EVENTS_APART = 5000

_KEPT = "purses bots refills first_banker banker circuits_done runs_done turn length".split()


def fits(step: Step) -> bool:
    """Whether a checkpoint can follow this step: between banks, with no deck, run or stake."""
    return isinstance(step.event, Reveal) and step.after.phase is Phase.CAPITAL


def write(game: Game, ledger: Ledger) -> str:
    state = {name: getattr(game, name) for name in _KEPT}
    parts = [state, sorted(game.away), ledger.fortunes, ledger.stride]
    return json.dumps(parts, ensure_ascii=False, default=dict)


def read(text: str, opening: Game) -> tuple[Game, Ledger]:
    ledger = Ledger(opening)
    # Version 1.0 kept one more part in the middle, which is no longer used.
    state, away, *_unused, ledger.fortunes, ledger.stride = json.loads(text)
    return ready_for_stakes(opening._replace(away=frozenset(away), **state)), ledger
