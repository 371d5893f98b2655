"""The old game: Thirteen as it is traditionally played, with the bank going round without end.

With no last bank there is no first place to play for, and so there are no chances or hints.
"""

from contextlib import suppress

from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.play.terms import Terms

_TERMS = Terms(bots=3, circuits=0)
_LAST = "old game"
"""The preference that holds the number of the person's last one."""


def old_game(profile: Profile, name: str, _: Translator) -> Series:
    """Sit down again at the old game that was left with chips in hand, or else begin a new one."""
    if (last := profile.preferences.load().get(_LAST, "")).isdecimal():
        with suppress(Refusal):  # It has been deleted, or is open in another window.
            series = Series.resume(profile, int(last))
            game = series.host.game
            if not (game.ended or game.table.circuits) and any(map(game.chips, series.host.people)):
                return series
            series.close()
    series = Series.begin(profile, _TERMS.table([name], _))
    profile.preferences.save({_LAST: str(series.number)})
    return series
