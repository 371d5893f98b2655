"""Playing at the table by keyboard, as the terminal shows it."""

from functools import partial

import pytest
from textual.events import Paste

from tests.support.apps import (
    PyteTerminal,
    at_table,
    click,
    confirm,
    home,
    press,
    running,
    see,
    settled,
    text_of,
    until,
)
from tests.support.games import play_until, saved_host
from thirteen_tui.engine.events import Cut, Flip, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.play.pace import PACES, Motion
from thirteen_tui.ui.games.replay import replay_of
from thirteen_tui.ui.table.table import TableWidget


def moves(host, kind, player=None):
    events = host.journal.saved.recording()[1]
    return [e for e in events if isinstance(e, kind) and (not player or e.player == player)]


def stakes(host):
    return [stake.amount for stake in moves(host, Stake, "Ann")]


def footer(app):
    return text_of(app).splitlines()[-1]


def as_banker(database):
    host = saved_host(database)
    return play_until(host, lambda game: game.banker == "Ann" and game.phase is Phase.FLIP)


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        ((), 10),
        (("7", "5"), 75),
        (("7", "5", "backspace", "2"), 72),
        (("up", "up", "down"), 20),
        (("2", "5", "up"), 30),
        (("down",), 10),
        (("right", "right", "right", "left"), 40),
        (("end", "up"), 480),
        (("end", "home"), 10),
        (("up", "7", "x", "escape"), 20),
        (("1", "space", "2", "5"), 125),
        ((".", "2", "k"), 200),
        ((".", "2", "л"), 200),
    ],
)
async def test_the_amount_keys(database, keys, amount):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await confirm(app, *keys)
    assert stakes(host) == [amount]


@pytest.mark.parametrize("typed", ["0", "-1", "-50", "1e3", "1,5", "20.5", "481", "9" * 15])
async def test_an_illegal_amount_is_not_accepted_and_the_range_is_shown(database, typed):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await confirm(app, *typed)
        await see(app, "The stake must be from 10 to 480.")
        assert stakes(host) == []
        await confirm(app, "3", "0")
    assert stakes(host) == [30]


async def test_after_a_refusal_the_last_legal_amount_is_on_offer_again(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await confirm(app, "up", "5", "x")
        assert stakes(host) == []
        await confirm(app)
    assert stakes(host) == [20]


async def test_the_amount_on_offer_is_the_last_one(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await confirm(app, "3", "5")
        await confirm(app)
    assert stakes(host) == [35, 35]


async def test_neither_space_nor_a_paste_commits_chips(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        app.post_message(Paste("quit 500\r"))
        await press(app, "space", "space")
        assert (app.is_running, app.screen.prompt.text, stakes(host)) == (True, "10", [])


async def test_a_person_cuts(database):
    host = saved_host(database)
    play_until(host, lambda game: game.phase is Phase.CUT and asked(game) == ["Ann"])
    app, host = at_table(database, host)
    async with running(app):
        await see(app, "cut the deck")
        assert host.game.deck.commitment[:8] in text_of(app).splitlines()[0]
        await confirm(app, "1", "7", "right")
    assert moves(host, Cut, "Ann") == [Cut("Ann", 34)]


async def test_the_banker_turns_each_card_or_lets_them_turn(database):
    app, host = at_table(database, as_banker(database))
    async with running(app):
        await see(app, "press Space to call “Two!”")
        assert "space Turn" in footer(app)
        assert "enter" not in footer(app)
        before = len(moves(host, Flip))
        await press(app, "enter", "space")
        await settled(app)
        assert len(moves(host, Flip)) == before + 1
        await press(app, "a")
        await until(lambda: host.game.banker != "Ann")


async def test_space_finishes_the_animation_under_way_and_no_more(database, monkeypatch):
    monkeypatch.setitem(PACES, "slow", 10_000)  # So that the flip cannot end by itself.
    app, host = at_table(database, as_banker(database), pace="slow")
    async with running(app):
        await settled(app)
        await press(app, "space")
        await until(lambda: app.screen.scene.motion is Motion.CALL)
        assert (app.screen.playback.busy, app.screen.scene.game.run) == (True, ())
        await press(app, "space")
        await settled(app)
        assert len(host.game.run) == len(app.screen.scene.game.run) == 1


async def test_people_who_share_the_keyboard_are_asked_by_name(database):
    app, host = at_table(database, saved_host(database, people=["Ann", "Bea"], bots=2))
    async with running(app):
        await see(app, "Ann, bet")
        await confirm(app, "2", "0")
        await see(app, "Bea, bet")
        assert app.screen.query_one(TableWidget).asked == "Bea"
        await confirm(app)
    assert [(s.player, s.amount) for s in moves(host, Stake)[:2]] == [("Ann", 20), ("Bea", 10)]


async def test_when_every_person_is_out_enter_skips_to_the_result(database):
    host = saved_host(database, purse=10, circuits=3)
    play_until(host, lambda game: not game.chips("Ann"))
    app, _ = at_table(database, host, pace="slow")
    async with running(app):
        await see(app, "You are out")
        assert "enter Skip to the result" in footer(app)
        await press(app, "enter")
        await see(app, "Final standings")


async def test_the_odds_key_shows_the_exact_chance(database):
    app, _ = at_table(database, as_banker(database))
    async with running(app):
        await settled(app)
        assert "35.69%" not in text_of(app)
        await press(app, "o")
        await see(app, "35.69%")
        await press(app, "space")
        await until(lambda: "35.69%" not in text_of(app))


@pytest.mark.parametrize("key", ["q", "Q", "й", "Й", "ctrl+c"])
async def test_quitting_works_on_any_layout(database, key):
    app, _ = at_table(database)
    async with running(app):
        await settled(app)
        await press(app, key)
        assert app.return_code == 0


async def test_the_game_stands_still_under_another_screen(database):
    app, host = at_table(database, pace="slow")
    async with running(app):
        table = app.screen
        await press(app, "?")
        await see(app, "The full ledger")
        assert table.playback._timer is None
        await press(app, "escape")
        await until(lambda: host.game.capital)


async def test_a_full_disk_is_explained_and_the_question_stands(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        database.read("PRAGMA query_only = ON")
        await confirm(app)
        await see(app, "Cannot save to")
        database.read("PRAGMA query_only = OFF")
        await see(app, "Your stake")
        await confirm(app)
    assert stakes(host) == [10]


async def test_replay_pauses_steps_and_jumps(database):
    recording = play_until(saved_host(database)).journal.saved.recording()
    app = home(database, opening=partial(replay_of, recordings=[recording] * 2), pace="slow")
    async with running(app):
        page = app.screen
        await press(app, "space", "home", "down", "down")
        await see(app, "Replay, paused · run 3 of")
        length = page.scene.game.length
        await press(app, "p", "p", "p")
        await see(app, "Pace: instant")
        await press(app, "right")
        await settled(app)
        assert page.scene.game.length > length
        await press(app, "left", "left", "up")
        assert page.scene.game.runs_done == 1
        await press(app, "end", "left", "space")
        await see(app, "Final standings")
        await press(app, "enter")
        await until(lambda: not page.is_attached)


@pytest.mark.parametrize("games", [1, 2])
async def test_a_replays_help_names_the_next_game_only_if_there_is_one(database, games):
    recording = play_until(saved_host(database)).journal.saved.recording()
    opening = partial(replay_of, recordings=[recording] * games)
    async with running(home(database, opening=opening, pace="slow")) as app:
        await see(app, "Replay")
        await press(app, "?")
        await see(app, "The start of the game")
        assert ("The next game" in text_of(app)) == (games == 2)


@pytest.mark.parametrize(("typed", "amount"), [("1m", 10**6), ("1,000", 1000), ("2.5к", 2500)])
async def test_amounts_are_typed_as_people_write_them(database, typed, amount):
    app, host = at_table(database, saved_host(database, purse=10**7))
    async with running(app):
        await settled(app)
        await confirm(app, *typed)
    assert stakes(host) == [amount]


async def test_an_ambiguous_amount_is_refused_with_its_true_cause(database):
    async with running(at_table(database)[0]) as app:
        await settled(app)
        await confirm(app, *"1,5")
        await see(app, "'1,5' is ambiguous")


@pytest.mark.parametrize("stray", ["5n", "5mm", "1 ok"])
async def test_letters_after_a_digit_are_part_of_the_amount(database, stray):
    app, host = at_table(database, saved_host(database, purse=10**7))
    async with running(app):
        await settled(app)
        await press(app, *stray, "enter")
        await see(app, "is not a whole number")
    assert stakes(host) == []


async def test_auto_cuts_too(database):
    host = saved_host(database)
    play_until(host, lambda game: game.phase is Phase.CUT and asked(game) == ["Ann"])
    app, host = at_table(database, host)
    async with running(app):
        await settled(app)
        await press(app, "a")
        await see(app, "Your stake")
    assert moves(host, Cut, "Ann") == [Cut("Ann", 26)]


async def test_on_a_phone_the_keys_are_buttons(database):
    app, host = at_table(database, terminal=PyteTerminal((40, 30)))
    async with running(app):
        await settled(app)
        await click(app, " + ")
        await click(app, "Stake")
        await until(lambda: stakes(host) == [20])
