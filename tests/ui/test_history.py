"""The history's screen on a server."""

from tests.support.apps import press, see, text_of
from tests.support.clubs import arrive, at_rest, walks_in
from tests.support.games import play_until, table_of
from tests.support.visitors import at_screen
from thirteen_tui import limits
from thirteen_tui.play.series import Series
from thirteen_tui.ui.games.history import HistoryScreen


async def open_history(app):
    app.call_later(app.session.step_away)
    await see(app, "Settings")
    app.call_later(lambda: app.push_screen(HistoryScreen()))
    await see(app, "Your result")


async def test_enter_on_a_game_that_is_waiting_leads_back_to_its_table(club):
    await at_rest(ann := walks_in(arrive(club, "Ann")))
    ann.close()
    async with at_screen(club, "Ann") as app:
        await open_history(app)
        await see(app, "waiting for you")
        await press(app, "enter")
        await see(app, "Table 1")


async def test_a_series_too_long_for_the_quota_is_replayed_and_reviewed(club, monkeypatch):
    profile = arrive(club, "Ann").profile
    series = Series.begin(profile, table_of(bots=1, cast=["cautious"]), "1", wins=1000)
    for _ in range(40):
        play_until(series.host)
        series = series.next_game()
    series.close()
    lines = sum(profile.saved(number).length() for number in series.numbers)
    monkeypatch.setattr(limits, "SAVED_LINES", limits.Rate(lines // 2, 1e-9))
    async with at_screen(club, "Ann", address="here") as app:
        await open_history(app)
        await press(app, "r")
        await see(app, "Replay")
        await press(app, "escape")
        await see(app, "so far")
        await press(app, "v")
        await see(app, "chance of first place")
        assert "Earlier games" in text_of(app)
