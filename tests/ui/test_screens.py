"""The menu, the forms and the lists, as the terminal shows them."""

import asyncio
import shutil
from functools import partial

import pytest

from tests.support.apps import (
    PyteTerminal,
    at_table,
    click,
    home,
    is_asked_for_an_amount,
    open_history,
    press,
    running,
    see,
    settled,
    text_of,
    until,
)
from tests.support.games import play_until, saved_host, table_of
from thirteen_tui.engine.game import Phase
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.history import History
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.ui.app import ThirteenApp, table_for
from thirteen_tui.ui.common import app as app_module
from thirteen_tui.ui.common.settings import SettingsScreen
from thirteen_tui.ui.games.standings import StandingsScreen


async def set_up(app):
    await click(app, "New table")
    await see(app, "A new table")


async def test_enter_and_space_alone_get_from_the_menu_to_the_standings(database):
    async with running(home(database)) as app:
        await set_up(app)
        await press(app, "down", *"Ann", "down", "1", *["down"] * 5, "1", "enter")
        while not isinstance(app.screen, StandingsScreen):
            await press(app, "enter" if is_asked_for_an_amount(app) else "space")
        await see(app, "Final standings")
        await press(app, "l")
        await see(app, "Transfers")
        await press(app, "escape", "v")
        await see(app, "Review ─")
        await press(app, "escape", "enter", "r")
        await see(app, "2 banks left")
    rematch, played = History(database).summaries()
    assert (played.players, rematch.players) == ("Ann, Boris", "Ann, Boris")
    assert played.chips >= 1000


async def test_the_menu_offers_only_what_can_be_done(database):
    async with running(home(database)) as app:
        await see(app, "Settings")
        assert not any(item in text_of(app) for item in ("Continue", "Career", "Leaderboard"))
    play_until(saved_host(database)).journal.close()
    async with running(home(database)) as app:
        await see(app, "Career")
        assert "Continue" not in text_of(app)
        await open_history(app)
        await press(app, "d", "left", "enter")
        await see(app, "No games yet")
        await press(app, "escape")
        await until(lambda: "Settings" in text_of(app) and "Career" not in text_of(app))


async def test_the_menu_continues_and_the_history_replays_and_deletes(database):
    play_until(saved_host(database)).journal.close()
    unfinished = play_until(saved_host(database), lambda game: game.phase is Phase.STAKES)
    unfinished.journal.close()
    async with running(home(database)) as app:
        await press(app, "enter")
        await see(app, "Your stake")
        assert app.screen.handle.game == unfinished.game
        await press(app, "tab", "escape")
        await open_history(app)
        await see(app, "unfinished, hints")
        await see(app, " of 4")
        await press(app, "d")
        await see(app, "Delete game 2")
        await press(app, "enter", "d", "escape")
        await see(app, "unfinished, hints")
        await press(app, "d", "left", "enter")
        await until(lambda: "unfinished" not in text_of(app) and " of 4" in text_of(app))
        await press(app, "enter", "end", "enter")
        await see(app, "Final standings")
    assert [game.number for game in History(database).summaries()] == [1]


async def test_the_history_names_bots_in_the_readers_language(database):
    play_until(saved_host(database)).journal.close()
    async with running(home(database, language="ru")) as app:
        await click(app, "Карьера")
        await click(app, "История")
        await see(app, "Борис")
        assert "Boris" not in text_of(app)


async def test_set_up_says_what_is_wrong_and_keeps_what_was_typed(database):
    async with running(home(database)) as app:
        await set_up(app)
        await press(app, "down", "q", "down", "5", "k", "enter")
        await see(app, "Bots: it must be at most 999.")
        await press(app, "x", "enter")
        await see(app, "Bots: '5kx' is not a whole number.")
        await press(app, "ctrl+u", "2", "enter")
        await see(app, "banks left")
    assert SavedGame(database, 1).table.players == ("q", "Boris", "Gleb")


async def test_the_form_shows_no_zero_and_a_least_bank_follows_the_purse_until_it_is_set(database):
    async with running(home(database)) as app:
        await set_up(app)
        await see(app, "a single game")
        await press(app, *["down"] * 4, "3", "k")
        await see(app, "Least bank         1500")
        await press(app, "down", "down", "left", "down", "left")
        await see(app, "Circuits           no limit")
        await press(app, "up", "up", "up", "9", "k", "enter")
        await until(History(database).numbers)
    table = SavedGame(database, 1).table
    assert (table.purse, table.least_bank, table.circuits) == (9000, 1450, 0)


async def test_set_up_remembers_the_last_table(database):
    async with running(home(database)) as app:
        await set_up(app)
        await press(app, "right", "down", "down", *"Bea", "down", "down", "right")
        await press(app, "down", "right", "space", "enter")
        await see(app, "banks left")
    async with running(home(database)) as app:
        await set_up(app)
        await see(app, "Bea")
        await press(app, "enter")
        await see(app, "banks left")
    first, second = (SavedGame(database, number).table for number in (1, 2))
    assert first == second
    assert (first.players[:2], first.purse) == (("Player", "Bea"), 1200)
    assert list(first.bots.values()) == ["master", "steady"]


async def test_set_up_says_how_long_a_game_takes_and_refuses_a_purse_below_the_minimum(database):
    async with running(home(database, pace="normal")) as app:
        await set_up(app)
        await see(app, " minutes")
        await press(app, *["down"] * 4, "5", "enter")
        await see(app, "A purse of 5 is less than the minimum stake of 10.")


async def test_end_reaches_the_oldest_of_many_games(database):
    for _ in range(300):
        Series.begin(Profile(database), table_of()).close()
    async with running(home(database)) as app:
        await open_history(app)
        await press(app, "end", "d")
        await see(app, "Delete game 1 for good?")


async def test_games_are_deleted_from_the_bottom_up_until_none_is_left(database):
    for _ in range(3):
        Series.begin(Profile(database), table_of()).close()
    async with running(home(database)) as app:
        await open_history(app)
        await press(app, "end")
        for number in (1, 2, 3):
            await press(app, "d")
            await see(app, f"Delete game {number} for good?")
            await press(app, "left", "enter")
        await see(app, "No games yet")


async def test_the_way_back_from_a_review_is_the_way_in(database):
    async with running(at_table(database, play_until(saved_host(database, bots=1)))[0]) as app:
        await see(app, "Final standings")
        await press(app, "v")
        await see(app, "enter Replay")
        await press(app, "enter", "end", "enter")
        await see(app, "Final standings")
        assert "Review" not in text_of(app)
        await press(app, "escape", "escape", "escape")
        await see(app, "v Review")
        assert len(app.screen_stack) == 3, "the table, and its standings"


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ([*"Ann", "left", "left", "x"], "Axnn"),
        ([*"Ann", "home", "delete"], "nn"),
        ([*"Ann Lee", "ctrl+w", *"Li"], "Ann Li"),
        ([*"Ann Lee", "alt+backspace", *"Li"], "Ann Li"),
        (["An\x7fb\x7f\x7fBea"], "Bea"),
        (["م\u200cی", "\U0001fae9"], "م\u200cی\U0001fae9"),
        (["\x1b[200~[b]Ann\x1b[2J\r\nLee\x1b[201~"], "[b]Ann[2J Lee"),
        (["\x1b[200~" + "x" * 50 + "\x1b[201~"], "x" * 20),
    ],
)
async def test_a_field_edits_as_any_text_field_does(database, keys, name):
    async with running(home(database)) as app:
        await set_up(app)
        await press(app, "down", *keys, "enter")
        await see(app, "banks left")
    assert SavedGame(database, 1).table.players[0] == name


async def test_the_real_cursor_is_in_the_field_and_nowhere_else(database):
    async with running(home(database)) as app:
        screen = app.terminal.display.screen
        await set_up(app)
        assert screen.cursor.hidden
        await press(app, "down", *"Ann")
        await until(lambda: screen.display[screen.cursor.y][: screen.cursor.x].endswith("Ann"))
        assert not screen.cursor.hidden


async def test_settings_change_during_play_and_are_remembered(database):
    async with running(at_table(database)[0]) as app:
        await settled(app)
        await press(app, "З", "s", "right")
        await see(app, "Настройки")
        await press(app, "down", "down", "right", *["down"] * 5, "Я", "enter")
        await see(app, "Ваша ставка")
    kept = ThirteenApp(Profile(database)).settings
    assert (kept.name, kept.language, kept.pace, kept.look) == ("Я", "ru", "slow", "light")


async def test_a_name_that_is_being_typed_outlasts_a_change_of_look(database):
    async with running(home(database)) as app:
        await click(app, "Settings")
        await click(app, "Your name")
        await press(app, *"Ann", *["up"] * 5, "right")
        await see(app, "light")
        await press(app, "enter")
        await see(app, "Play now")
        assert (app.settings.name, app.settings.look) == ("Ann", "light")


async def test_the_rules_follow_the_window(database):
    async with running(home(database)) as app:
        await click(app, "Rules")
        await see(app, "The bank    The lowest card")
        app.terminal.resize((40, 30))
        await see(app, "The bank. The lowest card")


async def test_the_mouse_works_too(database):
    async with running(home(database)) as app:
        await click(app, "With friends")
        await see(app, "To host")
        await click(app, "Back")
        await click(app, "New table")
        await click(app, "mixed company")
        await click(app, "fox")
        await click(app, "Start")
        await click(app, "Help")
        await see(app, "The full ledger")
    assert set(SavedGame(database, 1).table.bots.values()) == {"fox"}


async def test_the_ledger_pages_and_reaches_the_first_entry_of_a_long_game(database):
    host = play_until(saved_host(database, circuits=9), lambda game: game.runs_done == 30)
    async with running(at_table(database, host)[0]) as app:
        await settled(app)
        await press(app, "l", "tab")
        await until(lambda: "Run 30" not in text_of(app) and "Boris" in text_of(app))
        await press(app, "left")
        await until(lambda: app.terminal.received(b"\x1b[F") or "and banks" in text_of(app))


async def test_a_long_list_that_has_been_scrolled_follows_the_window(database):
    host = play_until(saved_host(database, circuits=9), lambda game: game.runs_done == 30)
    async with running(at_table(database, host)[0]) as app:
        await settled(app)
        await press(app, "l")
        await see(app, "Run 30")
        await press(app, "end")
        await until(lambda: "Run 30" not in text_of(app))
        app.terminal.resize((100, 30))
        await until(lambda: app.crash or "esc Back" in text_of(app).splitlines()[-1])
        await see(app, "Run 1 ")


async def test_with_no_colour_the_chosen_line_is_reversed(database):
    terminal = PyteTerminal(environ={"TERM": "xterm", "NO_COLOR": "1"})
    async with running(home(database, terminal)) as app:
        await see(app, "Settings")
        rows = terminal.display.screen.buffer.values()
        picked = "".join(cell.data for row in rows for cell in row.values() if cell.reverse)
        assert (picked.strip(), terminal.display.depth) == ("Play now", "none")


async def test_the_css_colours_the_felt_and_frames_the_ledger(database, tmp_path, monkeypatch):
    styles = shutil.copytree(app_module.STYLES, tmp_path / "styles")
    with (styles / "common/inks.tcss").open("a", encoding="utf-8") as sheet:
        sheet.write(
            ".ink--felt { color: #123456; }\nTableScreen LedgerWidget { border: double red; }"
        )
    monkeypatch.setattr(app_module, "STYLES", styles)
    async with running(at_table(database)[0]) as app:
        await see(app, "╔")
        rows = app.terminal.display.screen.buffer.values()
        assert any(cell.bg == "123456" for row in rows for cell in row.values())


async def test_it_runs_under_textuals_own_pilot_too(database):
    series = Series.begin(Profile(database), table_of(), "3")
    app = ThirteenApp(Profile(database), opening=partial(table_for, series=series))
    async with app.run_test() as pilot:
        await pilot.press("p", "p")
        await until(lambda: app.screen.prompt)
        await pilot.press("5", "0", "enter")
        await until(lambda: series.host.game.runs_done)
        assert "Ledger" in app.export_screenshot()


@pytest.mark.parametrize("leaving", ["go_home", "exit"])
@pytest.mark.parametrize("rounds", range(0, 12, 2))
async def test_a_screen_can_be_left_while_it_is_still_being_built(database, leaving, rounds):
    """As when a shared game ends, or a link drops, just as the settings are opened."""
    async with running(home(database)) as app:

        async def open_and_leave():
            app.push_screen(SettingsScreen())
            for _ in range(rounds):
                await asyncio.sleep(0)
            getattr(app, leaving)()

        menu = app.screen
        app.call_later(open_and_leave)
        await until(lambda: app.return_code is not None or not menu.is_attached)
    assert not app.crash


async def test_a_narrow_footer_keeps_the_way_back_whole(database):
    saved_host(database).journal.close()
    async with running(home(database, PyteTerminal((60, 20)), language="ru")) as app:
        await click(app, "Карьера")
        await click(app, "История")
        await see(app, "enter Продолжить")
        assert text_of(app).splitlines()[-1].rstrip().endswith("esc Назад")
