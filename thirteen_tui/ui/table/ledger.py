"""The ledger beside the table: standings above, transfers below, and any chat at the foot."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.engine.game import NOBODY, Game
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.ui.common.canvas import (
    FAINT,
    GOLD,
    LINE,
    Canvas,
    Cells,
    cells,
    clipped,
    right,
    wrap,
)
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.table.entries import entry_line, standing_lines

Chat = tuple[tuple[str, str], ...]
"""Who said what, oldest first."""


class LedgerView(NamedTuple):
    """The ledger as it stood at one moment of a game."""

    game: Game
    ledger: Ledger
    me: str
    chat: Chat = ()
    chances: Mapping[str, float] = NOBODY
    dropped: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    def __ne__(self, other: object) -> bool:
        """Whether the widget must redraw. Most steps are flips, which add no entry."""
        if not isinstance(other, LedgerView) or self[1:] != other[1:]:
            return True
        mine, theirs = (next(self.ledger.latest(view.game), None) for view in (self, other))
        return mine is not theirs


def chat_lines(chat: Chat, width: int) -> list[Cells]:
    said = (cells(f"{name}: ", GOLD) + cells(text) for name, text in chat)
    return [line for remark in said for line in wrap(remark, width)]


def _latest_talk(chat: Chat, width: int, rows: int) -> list[Cells]:
    """As many of the latest remarks as fit whole, or else the start of the last one."""
    talk: list[Cells] = []
    for remark in reversed(chat):
        lines = chat_lines((remark,), width)
        if len(lines) + len(talk) > rows:
            return talk or clipped(lines, width, rows)
        talk = lines + talk
    return talk


class LedgerWidget(CanvasWidget[LedgerView]):
    """The ledger beside the table, with as many of the latest entries as fit."""

    def draw(self, shown: LedgerView, size: Size) -> Canvas:
        _, width, rows = self.translator, size.width, size.height
        game, ledger, me, chat = shown[:4]
        rule = cells("─" * width, LINE)
        lines = [*self._standings(shown, width, max(4, rows * 3 // 5)), rule]
        talk = _latest_talk(chat, width, max(2, (rows - len(lines)) * 3 // 5))
        foot = [rule, *talk] if talk else []
        room = max(0, rows - len(lines) - len(foot))
        entries = [entry_line(e, me, width, _) for e in islice(ledger.latest(game), room)]
        lines += [*reversed(entries), *[()] * (room - len(entries)), *foot]

        canvas = Canvas.blank(*size)
        canvas.stamp(0, 0, lines)
        return canvas

    def _standings(self, shown: LedgerView, width: int, rows: int) -> list[Cells]:
        _, game, me = self.translator, shown.game, shown.me
        ranked = sorted(game.purses, key=game.chips, reverse=True)
        rows -= 2 * bool(shown.chances)
        listed = ranked if len(ranked) <= max(2, rows) else ranked[: max(1, rows - 1)]
        if me in game.purses and me not in listed:
            listed[-1] = me
        lines = standing_lines(
            game, listed, me, width, _, shown.chances, shown.dropped, shown.removed
        )
        if shown.chances:
            assumed = _("if you make no mistake") if me in game.purses else _("with best play")
            caption = _("Chance of first place"), assumed
            lines[:0] = (right(cells(words, FAINT), width) for words in caption)
        if len(listed) < len(ranked):
            lines.append(cells("  " + _("and {n} more", n=len(ranked) - len(listed)), FAINT))
        return lines
