"""Second taps and held keys commit nothing. These tests meet the rule at true intervals."""

import asyncio
import re
from datetime import date
from functools import partial

import pytest

from tests.support.apps import (
    PyteTerminal,
    at_table,
    click,
    home,
    press,
    running,
    see,
    settled,
    tap_on,
    text_of,
    until,
)
from tests.support.clubs import arrive, finish, opens
from tests.support.dailies import lay_out, losses
from tests.support.games import play_until, saved_host, table_of
from tests.support.punters import at_the_first_stakes
from tests.support.visitors import at_screen
from thirteen_tui.engine.events import Cut, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.results import Results
from thirteen_tui.ui.app import table_for
from thirteen_tui.ui.common.guard import MOMENT, PAUSE
from thirteen_tui.ui.practice.daily import daily_screen

PHONE = (40, 32)
SECOND_TAP = 0.22
"""Seconds after the first."""


def phone():
    terminal = PyteTerminal(PHONE)
    terminal.touch = True
    return terminal


class Stopwatch:
    """The guard's clock. It runs only while a test waits, so a stalled machine changes no gap."""

    def __init__(self):
        self.now = 1e6  # Later than anything that the clock before it has stamped.

    def __call__(self):
        self.now += 1e-6
        return self.now


async def wait(app, seconds):
    if not isinstance(app.guard.clock, Stopwatch):
        app.guard.clock = Stopwatch()
    await asyncio.sleep(seconds)
    app.guard.clock.now += seconds


async def look_at(app, text):
    """See the text for long enough, and have true intervals from then on."""
    await wait(app, 0)
    await see(app, text)
    await wait(app, MOMENT + 0.05)


async def twice(app, keys):
    await press(app, keys)
    await wait(app, SECOND_TAP)
    await press(app, keys)
    await settled(app)


async def tap_twice(app, text):
    await look_at(app, text)
    await twice(app, tap_on(app, text))


async def press_steadily(app):
    for _ in range(5):
        await press(app, "enter")
        await wait(app, 0.4)
    await see(app, "Wait a second")


def moves(host, kind):
    events = host.journal.saved.recording()[1]
    return [event for event in events if isinstance(event, kind) and event.player == "Ann"]


@pytest.mark.parametrize("how", ["tap", "click", "key"])
async def test_stake_twice_stakes_once(database, how):
    app, host = at_table(database, terminal=phone() if how == "tap" else None, auto="on")
    async with running(app):
        await look_at(app, "Your stake")
        await twice(app, "enter" if how == "key" else tap_on(app, "Stake "))
        answers = [each for each in host.journal.saved.recording()[1] if hasattr(each, "amount")]
    assert [each for each in answers if each.player == "Ann"] == [Stake("Ann", 10)]


async def test_an_enter_that_is_held_stakes_once(database):
    app, host = at_table(database)
    async with running(app):
        await look_at(app, "Your stake")
        await press(app, "enter")
        await settled(app)
        await wait(app, 0.4)
        await press(app, "\r" * 20)
    assert moves(host, Stake) == [Stake("Ann", 10)]


async def test_an_amount_that_is_typed_is_never_held_up(database):
    app, host = at_table(database)
    async with running(app):
        await wait(app, 0)
        for amount in ("37", "41"):
            await see(app, "Your stake")
            await settled(app)
            await press(app, amount + "\r")
    assert moves(host, Stake) == [Stake("Ann", 37), Stake("Ann", 41)]


async def test_what_was_on_its_way_before_the_question_was_shown_commits_nothing(database):
    """The terminal's answer to a status request is kept back, as a slow link would keep it."""
    app, host = at_table(database)
    async with running(app):
        await look_at(app, "Your stake")
        await press(app, "\x1b[0n")  # So the terminal is known to answer.
        await press(app, "enter")
        await settled(app)
        await wait(app, PAUSE)
        await press(app, "enter", "50\r")
        assert moves(host, Stake) == [Stake("Ann", 10)]
        while app.terminal.owes_answer:
            await press(app, "\x1b[0n")
        await look_at(app, "Your stake")
        await press(app, "up", "enter")
    assert moves(host, Stake) == [Stake("Ann", 10), Stake("Ann", 60)]


async def test_cut_twice_cuts_once_and_takes_no_hint(database):
    host = saved_host(database)
    play_until(host, lambda game: game.phase is Phase.CUT and asked(game) == ["Ann"])
    app, host = at_table(database, host, phone(), language="ru")
    async with running(app):
        stakes = moves(host, Stake)
        await tap_twice(app, "Снять ")
        assert (len(moves(host, Cut)), moves(host, Stake)) == (1, stakes)
    assert Results(database).hinted() == set()


@pytest.mark.parametrize(("button", "then"), [("123", " 7 "), ("…", "Settings"), ("Hint", "Take")])
async def test_a_second_tap_does_not_undo_the_first(database, button, then):
    app, _host = at_table(database, terminal=phone())
    async with running(app):
        await tap_twice(app, button)
        await see(app, then)
        assert app.screen.prompt.text == "10"


async def test_neither_second_taps_nor_steady_presses_spend_a_dailys_try(database):
    lay_out(database, today := date.today())
    async with running(home(database, phone(), daily_screen)) as app:
        await tap_twice(app, "Stake ")
        await tap_twice(app, "Continue")
        await look_at(app, "Your stake")
        assert len(losses(database, today)) == 1
        await press(app, "up", "enter")
        await look_at(app, "Continue")
        await press_steadily(app)
        assert len(losses(database, today)) == 2


async def test_second_taps_leave_an_owner_in_the_waiting_room_and_at_the_table(club):
    async with at_screen(club, "Bob", size=PHONE, touch=True) as app:
        await tap_twice(app, "New table")
        await tap_twice(app, "Start")
        await look_at(app, "friends are in")
        assert app.session.room().stage == "waiting"
        await tap_twice(app, "Leave")
        await tap_twice(app, "No ")
        await tap_twice(app, "Start")
        await until(lambda: app.session.turn().question)
        assert not app.session.turn().game.stakes.get("Bob")


async def test_a_vote_is_given_only_after_a_pause_and_only_once(club):
    ann = opens(arrive(club, "Ann"))
    async with at_screen(club, "Bob", ann.room().code, PHONE, touch=True) as app:
        await look_at(app, "Waiting for Ann")
        ann.start()
        await finish(ann, app.session)
        await press_steadily(app)
        assert not ann.room().voters
        await tap_twice(app, "Next game")
        assert list(ann.room().voters) == ["Bob"]


async def test_a_second_tap_on_skip_deals_no_next_game(database):
    series = Series.begin(Profile(database), table_of(purse=10, circuits=3), "3", wins=2)
    play_until(series.host, lambda game: not game.chips("Ann"))
    app = home(database, phone(), partial(table_for, series=series), pace="slow")
    async with running(app):
        await tap_twice(app, "Skip to the")
        await look_at(app, "Final standings")
        assert len(series.numbers) == 1
        await wait(app, PAUSE)
        await click(app, "Next game")
        await see(app, "game 2")


async def test_two_taps_on_the_chats_alert_do_not_reach_the_stake_beneath(club):
    _, first, _ = await at_the_first_stakes(club, 2)
    async with at_screen(club, first.name, size=PHONE, touch=True) as app:
        await see(app, " Stake ")
        on_both = "\x1b[<0;32;29M\x1b[<0;32;29m"  # The alert's top row, and the button's last.
        await click(app, "Chat")
        await look_at(app, "Tap here")
        await twice(app, on_both)
        await see(app, " Stake ")
        assert app.session.turn().game.stakes == {}
        await look_at(app, " Stake ")
        await press(app, on_both)
        await until(lambda: app.session.turn().game.stakes)


@pytest.mark.parametrize(
    ("way", "button"),
    [
        (["Settings"], "Done"),
        (["New table"], "Start"),
        (["Practice", "Ladder"], "Open "),
        (["Career", "History", "Delete"], "Yes"),
        (["Career", "History", "Replay"], "Back"),
    ],
)
async def test_no_screens_button_takes_a_tap_as_it_appears(database, way, button):
    """Wherever the button lies, since another size of window could put it under the finger."""
    play_until(saved_host(database, bots=1)).journal.close()
    async with running(home(database, PyteTerminal(PHONE))) as app:
        for each in way[:-1]:
            await click(app, each)
        await look_at(app, way[-1])
        before = text_of(app)
        await press(app, tap_on(app, way[-1]))
        await until(lambda: button in text_of(app) and text_of(app) != before)
        screens = app.screen_stack
        await press(app, tap_on(app, button))
        await look_at(app, button)
        assert app.screen_stack == screens
        await press(app, tap_on(app, button))
        await until(lambda: app.screen_stack != screens, lambda: text_of(app))


async def test_two_taps_that_arrive_together_switch_once(database):
    app, _host = at_table(database, terminal=phone())
    async with running(app):
        await look_at(app, "123")
        await press(app, 2 * tap_on(app, "123"))
        await settled(app)
        assert re.search("6 +7 +8 +9 +0", text_of(app))
