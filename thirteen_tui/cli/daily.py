"""`thirteen daily`, on the full screen or line by line."""

from argparse import Namespace
from contextlib import closing

from thirteen_tui.i18n import Translator
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.database import Database, data_folder


def daily(options: Namespace, _: Translator) -> int:
    with closing(Database(data_folder())) as database:
        if options.plain:
            from thirteen_tui.cli.plain import converse, listener_for
            from thirteen_tui.plain.daily import play_daily

            converse(play_daily(Profile(database), listener_for(database, options), options.date))
            return 0
        from thirteen_tui.cli import screens
        from thirteen_tui.ui.practice.daily import DailyScreen

        screens.need_terminal()
        return screens.run(database, options, lambda app: DailyScreen(app.profile, options.date))
