"""How long a game will take."""

from functools import cache

from thirteen_tui.engine.events import Table
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.pace import duration
from thirteen_tui.play.terms import Terms

_RUNS_IN_A_BANK = 2.8
_SECONDS_TO_DECIDE = 3


def game_seconds(table: Table, pace: str) -> float | None:
    """A game's average length, if nobody goes broke or hurries. None with no circuit limit."""
    if not table.circuits:
        return None
    deciding = _SECONDS_TO_DECIDE * (len(table.players) - len(table.bots))
    return table.circuits * len(table.players) * _RUNS_IN_A_BANK * (_watching(pace) + deciding)


def about_how_long(table: Table, wins: int, pace: str, _: Translator) -> str:
    """The length in words. A series is taken as halfway between its fewest games and its most."""
    seconds = game_seconds(table, pace)
    if seconds is None:
        return _("Until one player has all the chips")
    games = 1 + max(0, wins - 1) * (len(table.players) + 1) / 2
    minutes = max(1, round(games * seconds / 60))
    if minutes < 100:
        return _.plural("About {n} minute", "About {n} minutes", minutes)
    if minutes < 48 * 60:
        return _.plural("About {n} hour", "About {n} hours", round(minutes / 60))
    return _("Days, unless one player takes all the chips")


@cache
def _watching(pace: str) -> float:
    """The seconds that an average run takes to show, found by timing a game among bots."""
    table = Terms(bots=2, cast="cautious", minimum=1, circuits=6).table((), translator("en"))
    host = Host(table, Dealer("length"))
    return sum(duration(step, pace) for step in iter(host.advance, None)) / host.game.runs_done
