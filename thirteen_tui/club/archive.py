"""Reading a past game back, without holding up the tables that are in play."""

import asyncio

from thirteen_tui.club.house import House
from thirteen_tui.club.quotas import LONGEST_REVIEWED
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.seating import open_table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play import checkpoint
from thirteen_tui.play.ledger import EVENTS_IN_LEDGER, Ledger
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.journal import SavedGame

_STEPS_AT_ONCE = 50
_REST = 0.01
"""Seconds between them, which leaves most of the core to others."""


async def last_position(saved: SavedGame) -> tuple[Game, Ledger]:
    game = open_table(saved.table)
    ledger = Ledger(game)
    if mark := saved.checkpoint(events_back=EVENTS_IN_LEDGER):
        with saved.intact():
            game, ledger = checkpoint.read(mark, game)
    for count, step in enumerate(saved.steps(game), 1):
        ledger.note(step)
        game = step.after
        if count % _STEPS_AT_ONCE == 0:
            await asyncio.sleep(_REST)
    return game, ledger


def recording_to_review(house: House, visitor: Visitor, number: int, game: Game) -> Recording:
    """A review weighs every decision, so it is rationed by the length of the game."""
    if game.length > LONGEST_REVIEWED:
        raise Refusal(N_("this game is too long to review here: export it, and review it at home"))
    house.quotas.reviewed_lines.check(visitor.address)
    house.quotas.reviewed_lines.borrow(visitor.address, game.length)
    return SavedGame(house.database, number).recording()
