"""Chances, hints, remarks and the guided game."""

import re

import pytest

from tests.support.apps import (
    PyteTerminal,
    at_table,
    press,
    running,
    see,
    settled,
    text_of,
    until,
)
from tests.support.games import next_move, play_until, saved_host
from thirteen_tui.analysis.evaluator import advise, chances
from thirteen_tui.bots.remarks import remark
from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import question_for
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.scene import frames
from thirteen_tui.store.results import Results
from thirteen_tui.ui.app import ThirteenApp


def at_the_stake(database, **terms):
    return play_until(saved_host(database, **terms), lambda game: game.phase is Phase.STAKES)


async def test_each_chance_is_shown_until_a_key_hides_them(database):
    app, host = at_table(database, at_the_stake(database))
    async with running(app):
        for chance in chances(host.game).values():
            await see(app, f"{chance:.0%}")
        await press(app, "c")
        await until(lambda: "no mistake" not in text_of(app))
    assert ThirteenApp(Profile(database)).settings.chances == "off"


async def test_chances_follow_the_chips_and_never_a_card_in_the_air(database):
    app, host = at_table(database, at_the_stake(database))
    async with running(app):
        await until(lambda: app.screen.chances)
        screen = app.screen
        screen.playback.pause()
        while not host.game.runs_done:
            before = screen.chances
            for scene, _ in frames(step := next_move(host)):
                screen.show(scene)
                await until(lambda: all(w.group != "chances" for w in app.workers))
                if scene.game is step.before or isinstance(step.event, Flip):
                    assert screen.chances is before
            if not isinstance(step.event, Flip):
                assert screen.chances == chances(host.game)


async def test_an_amount_shows_where_it_would_put_you(database):
    async with running(at_table(database)[0]) as app:
        await settled(app)
        await press(app, *"201")
        await see(app, "If you win")
        await see(app, "4 banks left")


async def test_a_hint_names_the_best_amount_offers_it_if_asked_again_and_marks_the_game(database):
    app, host = at_table(database, at_the_stake(database))
    advice = advise(host.game, question_for(host.game, "Ann"), 400)
    async with running(app):
        await settled(app)
        await press(app, *"400", "tab")
        await see(app, f"Best: {advice.best}, for {advice.best_chance:.0%} (")
        assert f"400 gives {advice.chance:.0%}" in app.screen.prompt.hint
        assert app.screen.prompt.amount == 400
        await press(app, "tab")
        assert (app.screen.prompt.amount, host.game.stakes) == (advice.best, {})
    assert Results(database).hinted() == {1}


async def test_an_endless_game_has_no_chances_and_no_hint(database):
    async with running(at_table(database, at_the_stake(database, circuits=0))[0]) as app:
        await see(app, "Your stake")
        assert not re.search("Hint|Chances|no mistake", text_of(app))


@pytest.mark.parametrize("remarks", ["on", "off"])
async def test_a_bot_remarks_unless_silenced(database, remarks):
    rehearsal = saved_host(database, circuits=3)
    step = next(step for step in iter(lambda: next_move(rehearsal), None) if remark(step))
    host = play_until(saved_host(database, circuits=3), lambda game: game == step.before)
    terminal = PyteTerminal((120, 40))
    async with running(at_table(database, host, terminal, remarks=remarks)[0]) as app:
        await until(lambda: app.screen.scene.game.length >= step.after.length)
        await settled(app)
        assert (remark(step).text.split()[-1] in text_of(app)) == (remarks == "on")


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
@pytest.mark.parametrize("sentences", [2, 3, 4, 8])
async def test_a_hint_of_any_length_is_shown_whole(database, size, sentences):
    async with running(at_table(database, None, PyteTerminal(size), language="ru")[0]) as app:
        await settled(app)
        hint = "Сильвио получает примерно 4 попытки. " * sentences + "Конец."
        app.call_later(setattr, app.screen, "prompt", app.screen.prompt._replace(hint=hint))
        await see(app, "Конец.")
        assert "Ваша ставка" in text_of(app)
