"""What is said at a table, and who has chosen not to hear whom."""

from collections import deque
from typing import NamedTuple

from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal

LONGEST_REMARK = 120

_LINES_KEPT = 100
_MUTES_KEPT = 1000


class Line(NamedTuple):
    """A remark, or the table's own news of someone."""

    name: str
    text: str
    """For news, a template that is still to be translated and given the `name`."""
    speaker: str = ""
    """The identity of whoever spoke. News has none."""


class Chat:
    """A table's latest lines. They last from game to game, but are never saved."""

    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=_LINES_KEPT)
        self._mutes: deque[tuple[str, str]] = deque(maxlen=_MUTES_KEPT)

    def say(self, visitor: Visitor, text: str) -> None:
        if not (text := " ".join(plain(text).split())[:LONGEST_REMARK]):
            return
        if not visitor.remarks.spend():
            raise Refusal(N_("not so fast: wait a moment, then press Enter"))
        self._lines.append(Line(visitor.name, text, visitor.identity))

    def announce(self, template: str, name: str) -> None:
        self._lines.append(Line(name, template))

    def heard_by(self, listener: Visitor) -> list[Line]:
        muted = self.muted_by(listener)
        return [line for line in self._lines if line.speaker not in muted]

    def muted_by(self, listener: Visitor) -> set[str]:
        identity = listener.identity
        return {speaker for by, speaker in self._mutes if by == identity}

    def toggle_mute(self, listener: Visitor, speaker: str) -> None:
        mute = listener.identity, speaker
        (self._mutes.remove if mute in self._mutes else self._mutes.append)(mute)
