"""What the table, the ledger and the call-out show, given a view."""

from contextlib import asynccontextmanager

import pytest

from tests.support.apps import PyteTerminal, at_table, confirm, running, see, settled, text_of
from tests.support.games import MISSES, Rigged
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene, frames
from thirteen_tui.play.series import Score
from thirteen_tui.ui.table.entries import Company, LedgerView
from thirteen_tui.ui.table.ledger import LedgerWidget
from thirteen_tui.ui.table.table import TableView, TableWidget


@asynccontextmanager
async def drawing(database, kind, size=(80, 24)):
    """Gives a function from a view to the text that such a widget draws for it."""
    app, *_ = at_table(database, terminal=PyteTerminal(size))
    async with running(app):
        await settled(app)
        widget = app.screen.query_one(kind)

        def draw(view):
            rows = widget.draw(view, widget.container_size).rows
            return "\n".join("".join(letter for letter, _ink in row) for row in rows)

        yield draw


async def test_a_seat_shows_the_same_chips_as_the_ledger_and_the_score(database):
    game = Rigged().lot().bank(700).stake(Boris=40).game
    async with drawing(database, TableWidget) as draw:
        felt = draw(TableView(Scene(game), "Ann", "Ann", (), score=Score(3, {"Boris": 2})))
    assert (felt.count("1,000 ☆☆☆"), felt.count("1,000 ★★☆")) == (2, 1)
    assert "bank 700" in felt


async def test_the_seat_and_the_ledger_say_who_was_removed(database):
    game, removed = Rigged().lot().game, frozenset({"Vera"})
    async with drawing(database, TableWidget) as draw:
        assert "removed" in draw(
            TableView(Scene(game), "Ann", "Ann", (), company=Company(removed=removed))
        )
    async with drawing(database, LedgerWidget) as draw:
        assert "Vera removed" in draw(
            LedgerView(game, Ledger(game), "Ann", Company(removed=removed))
        )


@pytest.mark.parametrize("size", [(40, 24), (120, 40)])
async def test_flying_chips_hide_no_name(database, size):
    table = Rigged().lot().bank(900, MISSES).run(Boris=400, Vera=40)
    played = steps(open_table(table.events[0]), table.events[1:])
    flying = [scene for step in played for scene, _ in frames(step) if scene.motion is Motion.CHIPS]
    async with drawing(database, TableWidget, size) as draw:
        felts = [draw(TableView(scene, "Ann", "Ann", ())) for scene in flying]
    assert len(set(felts)) > 20
    assert all(name in felt for felt in felts for name in ("Ann", "Boris", "Vera"))


async def test_upright_the_next_question_still_says_what_the_previous_run_cost(database):
    app, *_ = at_table(database, terminal=PyteTerminal((40, 24)))
    async with running(app):
        await settled(app)
        await confirm(app)
        await see(app, "You lose 10.")
        assert "If you lose" in text_of(app)
