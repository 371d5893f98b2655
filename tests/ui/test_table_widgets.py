"""What the table, the ledger and the call-out show, given the attributes that they are bound to."""

from contextlib import asynccontextmanager

import pytest

from tests.support.apps import PyteTerminal, at_table, confirm, running, see, settled, text_of
from tests.support.games import MISSES, Rigged
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import steps
from thirteen_tui.play.handle import Company
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene, frames


@asynccontextmanager
async def drawing(database, size=(80, 24)):
    """Gives a function that sets the screen's attributes, and gives what the terminal shows."""
    app, *_ = at_table(database, terminal=PyteTerminal(size), chances="off")
    async with running(app):
        await settled(app)
        app.screen.playback.pause()

        def draw(**attributes):
            with app.screen.one_frame():
                for name, value in {"prompt": None, **attributes}.items():
                    setattr(app.screen, name, value)
            return text_of(app)

        yield draw


async def test_a_seat_shows_the_same_chips_as_the_ledger_and_the_score(database):
    game = Rigged().lot().bank(700).stake(Boris=40).game
    async with drawing(database) as draw:
        felt = draw(scene=Scene(game), score=Score(3, {"Boris": 2}))
    assert (felt.count("1,000 ☆☆☆"), felt.count("1,000 ★★☆")) == (2, 1)
    assert "bank 700" in felt


async def test_the_seat_and_the_ledger_say_who_was_removed(database):
    async with drawing(database) as draw:
        text = draw(company=Company(removed=frozenset({"Vera"})))
    assert (text.count("removed"), "Vera removed" in text) == (2, True)


@pytest.mark.parametrize("size", [(40, 24), (120, 40)])
async def test_flying_chips_hide_no_name(database, size):
    table = Rigged().lot().bank(900, MISSES).run(Boris=400, Vera=40)
    played = steps(open_table(table.events[0]), table.events[1:])
    flying = [scene for step in played for scene, _ in frames(step) if scene.motion is Motion.CHIPS]
    async with drawing(database, size) as draw:
        screens = [draw(scene=scene).splitlines() for scene in flying]
    felts = ["".join(line[: size[0] * 2 // 3 + 14] for line in lines[1:-11]) for lines in screens]
    assert len(set(felts)) > 20
    assert all(name in felt for felt in felts for name in ("Ann", "Boris", "Vera"))


async def test_a_change_to_several_widgets_is_sent_as_one_frame(database):
    app, *_ = at_table(database, chances="off")
    async with running(app):
        await settled(app)
        writes, write = [], app.terminal.write
        app.terminal.write = lambda data: (writes.append(data), write(data))
        app.screen.company, app.screen.clock = Company(dropped={"Boris"}), 17
        await see(app, "17 s")
        assert (len(writes), text_of(app).count("dropped")) == (1, 2)


async def test_upright_the_next_question_still_says_what_the_previous_run_cost(database):
    app, *_ = at_table(database, terminal=PyteTerminal((40, 24)))
    async with running(app):
        await settled(app)
        await confirm(app)
        await see(app, "You lose 10.")
        assert "If you lose" in text_of(app)
