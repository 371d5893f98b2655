"""Someone who is connected, as the club sees them. Their front sees a `Session`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from thirteen_tui import limits
from thirteen_tui.club.views import Notice
from thirteen_tui.errors import Refusal
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.token_bucket import TokenBucket

WEB_KEY = "web:"
"""Begins the key of a browser, which is a hash of its token."""

_NOTICES_KEPT = 20


@dataclass(eq=False)
class Visitor:
    """One admitted person, and the ways to reach their front."""

    key: str | None
    """The fingerprint of an SSH key, or the hash of a browser's token. A guest has none."""
    address: str
    """The network address that the visitor's limits are counted under, or "" if none is counted."""
    only_table: str | None
    """The code of the one table that an invitation lets this visitor see."""
    viewer: Viewer
    """Holds their table's steps, and is woken when anything there changes."""
    lobby_changed: Callable[[], None]
    dismiss: Callable[[Refusal], None]
    identity: str = ""
    """Who they are: the member that the key leads to, or a hash of a guest's pass.

    Seats, scores and profiles are kept for this, since names and devices change.
    """
    name: str = ""
    wanted: str = ""
    """The name that was asked for, if someone else had it."""
    guest_pass: str = ""
    """What a guest types to be known again. Only its hash is saved."""
    member: bool = False
    """Whether the name and profile are kept after the visit."""
    connected: bool = True
    """False while a visit waits for its browser to come back."""
    auto: bool = False
    notices: deque[Notice] = field(default_factory=lambda: deque(maxlen=_NOTICES_KEPT))
    remarks: TokenBucket = field(default_factory=lambda: TokenBucket(limits.CHAT_LINES))

    def tell(self, notice: Notice) -> None:
        self.notices.append(notice)
        self.viewer.wake()
