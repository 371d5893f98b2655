"""The menu's items: what each is called, when it is offered, and what it opens."""

from collections.abc import Callable
from typing import NamedTuple

from textual.screen import Screen

from thirteen_tui.errors import N_
from thirteen_tui.play.endgames import Endgames
from thirteen_tui.play.old_game import old_game
from thirteen_tui.play.place import has_place
from thirteen_tui.play.series import Series
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.messages import SeriesOpened


class Item(NamedTuple):
    """One line of the menu. Its texts are untranslated."""

    label: str
    note: str
    offered: Callable[[BaseApp], object] = lambda app: True
    group: str = ""
    """The item that it is listed under, which keeps the menu itself short."""


def has_tables(app: BaseApp) -> bool:
    """Whether the player may go to any of a server's tables, and open their own."""
    return bool(app.session and not app.session.me().invited)


ITEMS = {
    "continue": Item(
        N_("Continue"),
        N_("Go on with the game that you left."),
        lambda app: has_place(app.profile, app.session),
    ),
    "play": Item(N_("Play now"), N_("Short games with whoever is here, one after another.")),
    "old": Item(
        N_("The old game"),
        N_("The bank goes round for as long as you like. Get up when you please."),
    ),
    "table": Item(N_("New table"), N_("Your own terms, against bots or with friends.")),
    "code": Item(N_("Enter a code"), N_("Join the table that a friend has opened."), has_tables),
    "friends": Item(
        N_("With friends"),
        N_("How to host a table, and how to join one."),
        lambda app: not app.session,
    ),
    "practice": Item(N_("Practice"), N_("The ladder, the daily positions and endgames.")),
    "guide": Item(
        N_("Guided game"),
        N_("Learn the game by playing it, in two minutes."),
        lambda app: has_tables(app) and not app.profile.rungs_climbed(),
        group="practice",
    ),
    "ladder": Item(
        N_("Ladder"),
        N_("Series against ever harder bots. Each teaches one thing."),
        group="practice",
    ),
    "daily": Item(
        N_("Daily"), N_("Five positions, the same for everyone today."), group="practice"
    ),
    "endgames": Item(
        N_("Endgames"), N_("One position, and one amount to find. Keep a streak."), group="practice"
    ),
    "results": Item(N_("Results"), N_("Your career and games, and the leaderboard.")),
    "career": Item(
        N_("Career"),
        N_("How your play is coming on, and your games to replay or review."),
        lambda app: app.profile.has_played(),
        group="results",
    ),
    "leaderboard": Item(
        N_("Leaderboard"), N_("This server's best players."), has_tables, group="results"
    ),
    "rules": Item(N_("Rules"), N_("The whole game, and a tip.")),
    "settings": Item(N_("Settings"), N_("Language, pace, look and your name.")),
}
GROUPS = {item.group for item in ITEMS.values() if item.group}


def items_in(group: str, app: BaseApp) -> list[str]:
    """The items that are offered now in a group or, for "", in the menu itself.

    A group with only one item is replaced by that item, and an empty one is left out.
    """
    items = []
    for name, item in ITEMS.items():
        if item.group == group and item.offered(app):
            inside = items_in(name, app) if name in GROUPS else [name]
            items += inside if len(inside) < 2 else [name]
    return items


def open_item(item: str, app: BaseApp) -> None:
    session, profile = app.session, app.profile
    if session and item == "play" and has_tables(app):
        session.play_now()
    elif item == "continue":
        app.go_to_place()
    elif item in ("play", "guide"):
        app.post_message(SeriesOpened(Series.begin_rung(profile, app.player_name, app.translator)))
    elif item == "old":
        app.post_message(SeriesOpened(old_game(profile, app.player_name, app.translator)))
    else:
        _open_screen(item, app)


def _open_screen(item: str, app: BaseApp) -> None:
    # These bring in most of Textual's widgets, which the first frame should not wait for.
    from thirteen_tui.ui.common.reading import FriendsScreen, RulesScreen
    from thirteen_tui.ui.common.settings import SettingsScreen
    from thirteen_tui.ui.games.new_table import NewTableScreen
    from thirteen_tui.ui.lobby.codes import CodeScreen
    from thirteen_tui.ui.lobby.leaderboard import LeaderboardScreen
    from thirteen_tui.ui.practice.career import CareerScreen
    from thirteen_tui.ui.practice.daily import daily_screen
    from thirteen_tui.ui.practice.endgames import EndgameScreen
    from thirteen_tui.ui.practice.ladder import LadderScreen

    screens: dict[str, Callable[[], Screen[None]]] = {
        "ladder": LadderScreen,
        "daily": lambda: daily_screen(app),
        "endgames": lambda: EndgameScreen(Endgames(app.profile)),
        "table": NewTableScreen,
        "code": CodeScreen,
        "career": CareerScreen,
        "leaderboard": LeaderboardScreen,
        "friends": FriendsScreen,
        "rules": RulesScreen,
        "settings": SettingsScreen,
    }
    app.push_screen(screens[item]())
