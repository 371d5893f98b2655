"""A shared table's least bank holds from game to game."""

import pytest

from tests.support.clubs import arrive, finish, next_game, opens, starts, walks_in
from thirteen_tui.engine.events import Bank
from thirteen_tui.store.journal import SavedGame


@pytest.mark.parametrize(
    ("sits_down", "least"),
    [(walks_in, 500), (lambda ann: starts(opens(ann, least_bank=700)), 700)],
    ids=["play now", "new table"],
)
async def test_the_next_game_has_it_too(club, database, sits_down, least):
    ann = sits_down(arrive(club, "Ann"))
    await finish(ann)
    await next_game(ann)
    (table, events), following = SavedGame(database, 1).recording(), SavedGame(database, 2).table
    assert table.least_bank == following.least_bank == least
    assert next(event.capital for event in events if isinstance(event, Bank)) >= least
