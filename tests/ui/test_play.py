"""Playing by keyboard, through Pilot."""

import pytest
from textual.events import Key, Paste

from tests.support.apps import at_table, confirm, home, see, settled, text_of, until
from tests.support.games import play_until, saved_host
from thirteen_tui.engine.events import Cut, Flip, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import asked
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.ui.home_app import HomeApp
from thirteen_tui.ui.screens.local import LocalPage
from thirteen_tui.ui.screens.standings import StandingsPage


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


async def test_enter_and_space_alone_get_from_the_menu_to_the_standings(database):
    app = home(database)
    async with app.run_test() as pilot:
        await see(app, "Play")
        await pilot.press(
            "enter", "down", "A", "n", "n", "down", "1", "up", "up", "up", "1", "enter"
        )
        while not isinstance(app.screen, StandingsPage):
            await pilot.press("space", "enter")
        await see(app, "Final standings")
        await pilot.press("r")
        await settled(app)
    rematch, played = History(database).summaries()
    assert (played.players, rematch.players) == ("Ann, Boris", "Ann, Boris")
    assert played.chips >= 1000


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
        (("m",), 480),
        (("end", "up"), 480),
        (("Ь", "т"), 10),
    ],
)
async def test_the_amount_keys(database, keys, amount):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await confirm(pilot, *keys)
    assert stakes(host) == [amount]


@pytest.mark.parametrize("typed", ["0", "-1", "-50", "1e3", "1,5", "20.5", "481", "9" * 15, "٥٠"])
async def test_an_illegal_amount_is_not_accepted_and_the_range_is_shown(database, typed):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await confirm(pilot, *typed)
        await see(app, "The stake must be from 10 to 480.")
        assert stakes(host) == []
        await confirm(pilot, "3", "0")
    assert stakes(host) == [30]


async def test_after_a_refusal_the_last_legal_amount_is_on_offer_again(database):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await confirm(pilot, "up", "x")
        assert stakes(host) == []
        await confirm(pilot)
    assert stakes(host) == [20]


async def test_the_amount_on_offer_is_the_last_one(database):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await confirm(pilot, "3", "5")
        await confirm(pilot)
    assert stakes(host) == [35, 35]


async def test_neither_space_nor_a_paste_commits_chips(database):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        app.post_message(Paste("quit 500\r"))
        await pilot.press("space", "space")
        assert (app.is_running, app.screen.offer.field.text, stakes(host)) == (True, "10", [])


@pytest.mark.parametrize(("presses", "apart"), [(2, 0), (2, 0.15), (60, 0.04)])
async def test_enter_pressed_twice_or_held_answers_only_one_question(database, presses, apart):
    app, host = at_table(database)
    async with app.run_test():
        await settled(app)
        start = app.screen.offer.shown_at + 1
        for press in range(presses):
            key = Key("enter", "\r")
            key.time = start + press * apart
            app.press(key)
            await settled(app)
            app.screen.offer.shown_at = start + 0.01
    assert stakes(host) == [10]


async def test_a_person_cuts(database):
    host = saved_host(database)
    play_until(host, lambda game: game.phase is Phase.CUT and asked(game) == ["Ann"])
    app, _ = at_table(database, host)
    async with app.run_test() as pilot:
        await see(app, "cut the deck")
        assert host.game.deck.commitment[:8] in text_of(app).splitlines()[0]
        await confirm(pilot, "1", "7")
    assert moves(host, Cut, "Ann") == [Cut("Ann", 17)]


async def test_the_banker_turns_each_card_or_lets_them_turn(database):
    app, host = at_table(database, as_banker(database))
    async with app.run_test() as pilot:
        await see(app, "press Space to call “Two!”")
        assert "space Turn" in footer(app)
        assert "enter" not in footer(app)
        before = len(moves(host, Flip))
        await pilot.press("enter", "space")
        await settled(app)
        assert len(moves(host, Flip)) == before + 1
        await pilot.press("a")
        await until(lambda: host.game.banker != "Ann")


async def test_space_finishes_the_animation_under_way_and_no_more(database):
    app, host = at_table(database, as_banker(database), pace="slow")
    async with app.run_test() as pilot:
        await settled(app)
        app.press(Key("space", " "))
        assert (app.screen.playback.busy, app.screen.scene.game.run) == (True, ())
        app.press(Key("space", " "))
        assert len(host.game.run) == len(app.screen.scene.game.run) == 1
        await pilot.pause()


async def test_people_who_share_the_keyboard_are_asked_by_name(database):
    app, host = at_table(database, saved_host(database, people=["Ann", "Bea"], bots=2))
    async with app.run_test() as pilot:
        await see(app, "Ann, bet")
        await confirm(pilot, "2", "0")
        await see(app, "Bea, bet")
        assert app.screen.asked() == ("Bea",)
        await confirm(pilot)
    assert [(s.player, s.amount) for s in moves(host, Stake)[:2]] == [("Ann", 20), ("Bea", 10)]


async def test_when_every_person_is_out_enter_skips_to_the_result(database):
    host = saved_host(database, purse=10, circuits=3)
    play_until(host, lambda game: not game.chips("Ann"))
    app, _ = at_table(database, host, pace="slow")
    async with app.run_test() as pilot:
        await see(app, "You are out")
        assert "enter Skip to the result" in footer(app)
        await pilot.press("enter")
        await see(app, "Final standings")


async def test_the_odds_key_shows_the_exact_chance(database):
    app, _ = at_table(database, as_banker(database))
    async with app.run_test() as pilot:
        await settled(app)
        assert "%" not in text_of(app)
        await pilot.press("o")
        await see(app, "35.69% to survive")
        await pilot.press("space")
        await until(lambda: "35.69%" not in text_of(app))


@pytest.mark.parametrize("key", ["q", "Q", "й", "Й", "ctrl+c"])
async def test_quitting_works_on_any_layout(database, key):
    app, _ = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await pilot.press(key)
        assert app.return_code == 0


async def test_settings_change_during_play_and_are_remembered(database):
    app, _ = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        await pilot.press(
            "З", "s", "right", "down", "down", "right", "up", "up", "up", "Я", "enter"
        )
        await see(app, "Ваша ставка")
    assert HomeApp(database).display_settings.settings.name == "Я"


async def test_the_game_stands_still_under_another_screen(database):
    app, host = at_table(database, pace="slow")
    async with app.run_test() as pilot:
        table = app.screen
        await pilot.press("?")
        await see(app, "Halve or double")
        assert table.playback._timer is None
        await pilot.press("escape")
        await until(lambda: host.game.capital)


async def test_a_full_disk_is_explained_and_the_question_stands(database):
    app, host = at_table(database)
    async with app.run_test() as pilot:
        await settled(app)
        database.read("PRAGMA query_only = ON")
        await confirm(pilot)
        await see(app, "Cannot save to")
        database.read("PRAGMA query_only = OFF")
        await pilot.press("escape")
        await see(app, "Your stake")
        await confirm(pilot)
    assert stakes(host) == [10]


async def test_set_up_says_what_is_wrong_and_keeps_what_was_typed(database):
    app = home(database)
    async with app.run_test() as pilot:
        await pilot.press("enter", "down", "q", "down", "5", "0", "0", "0", "enter")
        await see(app, "A table has from 2 to 1,000 seats, not 5,001.")
        await pilot.press("x", "enter")
        await see(app, "Bots: a whole number is needed.")
        await pilot.press("ctrl+u", "2", "enter")
        await until(lambda: isinstance(app.screen, LocalPage))
    assert SavedGame(database, 1).table.players == ("q", "Boris", "Gleb")


async def test_the_menu_continues_replays_and_deletes(database):
    play_until(saved_host(database))
    unfinished = play_until(saved_host(database), lambda game: game.phase is Phase.STAKES)
    app = home(database)
    async with app.run_test() as pilot:
        await pilot.press("down", "enter")
        await see(app, "Your stake")
        assert app.screen.host.game == unfinished.game
        await pilot.press("escape", "down", "down", "down", "enter", "d")
        await see(app, "Delete game 2")
        await pilot.press("n", "d", "y")
        await see(app, "1 game")
        await pilot.press("enter", "end", "enter")
        await see(app, "Final standings")
    assert [game.number for game in History(database).summaries()] == [1]


async def test_replay_pauses_steps_and_jumps(database):
    recording = play_until(saved_host(database)).journal.saved.recording()
    app = home(database, first_page=lambda app: app.replay_page([recording] * 2), pace="slow")
    async with app.run_test() as pilot:
        page = app.screen
        await pilot.press("space", "home", "down", "down")
        await see(app, "Replay, paused · run 3 of")
        length = page.scene.game.length
        await pilot.press("p", "p", "p", "right")
        await settled(app)
        assert page.scene.game.length > length
        await pilot.press("left", "left", "up")
        assert page.scene.game.runs_done == 1
        await pilot.press("end", "left", "space")
        await see(app, "Final standings")
        await pilot.press("n")
        await until(lambda: not page.is_attached)


async def test_the_mouse_works_too(database):
    app = home(database)
    async with app.run_test() as pilot:
        await see(app, "Rules")
        row = next(y for y, line in enumerate(text_of(app).splitlines()) if "Rules" in line)
        await pilot.click(offset=(40, row))
        await see(app, "The rules of Thirteen")
        await pilot.click(offset=(footer(app).index("Back"), 23))
        await see(app, "Continue")
