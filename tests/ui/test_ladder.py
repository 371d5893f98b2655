"""Series and the ladder, from the menu to the standings."""

import re

from tests.support.apps import (
    PyteTerminal,
    click,
    home,
    is_asked_for_an_amount,
    open_history,
    press,
    running,
    see,
    text_of,
)
from tests.support.games import play_until, table_of
from thirteen_tui.play import guide
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.games.standings import StandingsScreen


async def play_to_the_standings(app):
    """With Enter and Space alone. Gives the lessons that were shown on the way."""
    taught = []
    while not isinstance(app.screen, StandingsScreen):
        if isinstance(app.screen, Dialog):
            taught.append(app.screen.text)
            await press(app, "space")
            assert isinstance(app.screen, Dialog)
            await see(app, taught[-1][:30])
            await press(app, "enter")
        else:
            await press(app, "enter" if is_asked_for_an_amount(app) else "space")
    await see(app, "Final standings")
    return taught


async def test_a_newcomers_first_key_deals_the_guided_game_which_leads_to_the_next_rung(database):
    async with running(home(database, pace="fast")) as app:
        await see(app, "Your first game is guided")
        await press(app, "enter")
        assert await play_to_the_standings(app) == [
            guide._WELCOME,
            guide.ON_STAKES,
            guide._RUN,
            guide._MATCH,
            guide._BANK,
            guide._TURN,
            guide._CUT,
            guide._BEHIND,
        ]
        await see(app, f"On to rung 2: {RUNGS[1].title}.")
        await press(app, "enter")
        for teaching in RUNGS[1].lesson, RUNGS[1].example:
            await see(app, teaching[:30])
            await press(app, "enter")
        await see(app, "enter ")
        await press(app, "escape")
        await see(app, "Go on with the game that you left.")
        await press(app, "enter")
        await see(app, f"{RUNGS[1].title} · 3 banks left")
    assert Profile(database).history.numbers() == [1, 2]


async def test_a_narrow_menu_shows_the_whole_lesson_of_the_next_rung(database):
    async with running(home(database, PyteTerminal((40, 24)))) as app:
        await press(app, "enter")
        await play_to_the_standings(app)
        await press(app, "escape")
        await see(app, "Rung 2")
        assert RUNGS[1].lesson in " ".join(text_of(app).split())


async def test_a_rung_opens_only_when_the_one_below_is_climbed(database):
    async with running(home(database)) as app:
        await click(app, "Practice")
        await click(app, "Ladder")
        await press(app, "down", "down", "enter")
        await see(app, "Win the rung below it first.")


async def test_one_key_goes_on_with_a_series_which_has_one_line_in_the_history(database):
    first = Series.begin(Profile(database), table_of(bots=1), "3", wins=2)
    play_until(first.host)
    first.close()
    async with running(home(database)) as app:
        await click(app, "Continue")
        await see(app, "The series goes to 2 wins.")
        await see(app, "1 of 2")
        while "takes the series" not in text_of(app):
            await press(app, "enter")
            await see(app, " · game ")
            await play_to_the_standings(app)
        await press(app, "escape")
        await open_history(app)
        await see(app, "Your result")
        assert len(re.findall(r"won 2:[01]|lost [01]:2", text_of(app))) == 1
        assert text_of(app).count("Ann, Boris") == 1
