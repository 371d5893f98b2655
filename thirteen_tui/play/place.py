"""A person's one place: the game that they played last, be it their own or at a shared table.

Continue leads there. So does a new visit to a server, unless they had left that game for the menu.
"""

from contextlib import suppress
from typing import Protocol

from thirteen_tui.play.history import HistoryLine
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.database import StoreError

AT_A_TABLE = "table"
"""The place of someone who last played at a shared table. Any other is a game's number."""
_PLACE, _LEFT = "place", "left place"


class KeptSeat(Protocol):
    """What a server's session knows of the seat that is kept for its visitor, if any."""

    @property
    def table_number(self) -> int | None: ...

    def return_to_seat(self) -> None: ...

    def enter(self, listing_id: int, *, sit: bool) -> None: ...


def note_place(profile: Profile, place: str) -> None:
    with suppress(StoreError):  # The game itself will say that nothing can be saved.
        profile.preferences.save({_PLACE: place, _LEFT: ""})


def note_leaving(profile: Profile) -> None:
    with suppress(StoreError):  # At worst the next visit opens on the game, and not on the menu.
        profile.preferences.save({_LEFT: "yes"})


def has_place(profile: Profile, session: KeptSeat | None) -> bool:
    """Whether a game is waiting for this person."""
    return bool((session and session.table_number) or profile.history.unfinished())


def return_to_place(
    profile: Profile, session: KeptSeat | None, *, arriving: bool = False
) -> Series | None:
    """Open the game of one's own that waits, or else take the session to the seat that is kept.

    If the game that was played last is over, the other kind of place stands in for it.
    """
    saved, own = profile.preferences.load(), profile.history.unfinished()
    if arriving and saved.get(_LEFT):
        return None
    was_last = saved.get(_PLACE) == str(own)
    if session and session.table_number and not was_last:
        session.return_to_seat()
    elif own and (was_last or not arriving):
        return Series.resume(profile, own)
    return None


def return_to(line: HistoryLine, profile: Profile, session: KeptSeat | None) -> Series | None:
    """Open an unfinished game from the history, or take the session to the table that has it."""
    if session and line.kept_at:
        session.enter(line.kept_at, sit=False)
        return None
    return Series.resume(profile, line.last_game)
