"""What is said at a table, and who has chosen not to hear whom."""

from collections import deque

from thirteen_tui.club.views import LONGEST_REMARK, Line
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.rooms import Rooms

_LINES_KEPT = 100


class Chat:
    """A table's latest lines, which are never saved, and its mutes, which are."""

    def __init__(self, store: Rooms, evening: int) -> None:
        self._store, self._evening = store, evening
        self._lines: deque[tuple[str, Line]] = deque(maxlen=_LINES_KEPT)
        """Each line with its speaker's identity, which is empty for news."""
        self.load_mutes()

    def load_mutes(self) -> None:
        self._mutes = self._store.mutes(self._evening)

    def say(self, visitor: Visitor, text: str) -> None:
        if not (text := " ".join(plain(text).split())[:LONGEST_REMARK]):
            return
        if not visitor.remarks.spend():
            raise Refusal(N_("not so fast: wait a moment, then send it again"))
        self._lines.append((visitor.identity, Line(visitor.name, text, news=False)))

    def announce(self, template: str, name: str) -> None:
        self._lines.append(("", Line(name, template, news=True)))

    def heard_by(self, listener: str) -> tuple[Line, ...]:
        return tuple(line for speaker, line in self._lines if not self.mutes(listener, speaker))

    def mutes(self, listener: str, speaker: str) -> bool:
        return (listener, speaker) in self._mutes

    def mute(self, listener: str, speaker: str, on: bool) -> None:
        self._store.set_mute(self._evening, listener, speaker, on)
        (self._mutes.add if on else self._mutes.discard)((listener, speaker))
