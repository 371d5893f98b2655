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
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import question_for
from thirteen_tui.play import guide
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import frames
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.store.results import Results
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.games.standings import StandingsScreen
from thirteen_tui.ui.home_app import HomeApp


def at_the_stake(database, **terms):
    return play_until(saved_host(database, **terms), lambda game: game.phase is Phase.STAKES)


async def test_each_chance_is_shown_until_a_key_hides_them(database):
    app, host = at_table(database, at_the_stake(database))
    async with running(app):
        for chance in chances(host.game).values():
            await see(app, f"{chance:.0%}")
        await press(app, "c")
        await until(lambda: "to win" not in text_of(app))
    assert HomeApp(database).settings.chances == "off"


async def test_chances_move_only_once_the_run_is_settled(database):
    app, host = at_table(database, at_the_stake(database))
    async with running(app):
        await until(lambda: app.screen.coach.chances)
        screen, before = app.screen, app.screen.coach.chances
        screen.playback.pause()
        while not host.game.runs_done:
            for scene, _ in frames(next_move(host)):
                if host.game.runs_done and scene.motion is Motion.REST:
                    assert screen.coach.chances is before
                screen.show(scene)
                await until(lambda: all(w.group != "chances" for w in app.workers))
        assert screen.coach.chances == chances(host.game) != before


async def test_an_amount_shows_where_it_would_put_you(database):
    async with running(at_table(database)[0]) as app:
        await settled(app)
        await press(app, *"201")
        await see(app, "Win: 1,201, first. Lose: 799, fourth")
        await see(app, "4 banks left")


async def test_a_hint_offers_the_best_amount_and_marks_the_game(database):
    app, host = at_table(database, at_the_stake(database))
    advice = advise(host.game, question_for(host.game, "Ann"), 400)
    async with running(app):
        await settled(app)
        await press(app, *"400", "i")
        await see(app, f"Best: {advice.best}, for {advice.best_chance:.0%}.")
        assert f"400 gives {advice.chance:.0%}." in app.screen.callout.view.hint
        assert (app.screen.prompt.amount, host.game.stakes) == (advice.best, {})
    assert Results(database).hinted() == {1}


async def test_an_endless_game_has_no_chances_and_no_hint(database):
    async with running(at_table(database, at_the_stake(database, circuits=0))[0]) as app:
        await see(app, "Your stake")
        assert not re.search("Hint|Chances|to win", text_of(app))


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


async def test_the_guided_game_is_offered_once_and_teaches_each_thing_in_turn(database):
    Preferences(database).save({"pace": "fast"})
    taught = []
    async with running(HomeApp(database, PyteTerminal())) as app:
        await see(app, "New to Thirteen?")
        await press(app, "enter")
        while not isinstance(app.screen, StandingsScreen):
            if isinstance(app.screen, Dialog):
                taught.append(app.screen._text)
                await press(app, "space")
                assert isinstance(app.screen, Dialog)
                await see(app, taught[-1][:30])
                await press(app, "enter")
            elif app.screen.check_action("confirm", ()):
                await press(app, "space", "enter")
            else:
                await press(app, "space")
    assert taught == [
        *(guide._WELCOME, guide._STAKE, guide._RUN, guide._MATCH),
        *(guide._BANK, guide._TURN, guide._CUT, guide._BEHIND),
    ]
    database.write("DELETE FROM games")
    async with running(HomeApp(database, PyteTerminal())) as app:
        await see(app, "Guided game")
        assert not isinstance(app.screen, Dialog)
