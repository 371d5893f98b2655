"""The ledger beside the table: standings above, transfers below, and any chat at the foot."""

from collections.abc import Mapping
from itertools import islice

from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from thirteen_tui.engine.events import Flip
from thirteen_tui.engine.game import NOBODY
from thirteen_tui.play.handle import Company
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.scene import Scene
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
from thirteen_tui.ui.table.entries import LedgerView, entry_line, standing_lines
from thirteen_tui.ui.table.scene_widget import SceneWidget


def _latest_talk(company: Company, width: int, rows: int) -> list[Cells]:
    """As many of the latest remarks as fit whole, or else the start of the last one."""
    talk: list[Cells] = []
    for name, text in reversed(company.chat):
        lines = wrap(cells(f"{name}: ", GOLD) + cells(text), width)
        if len(lines) + len(talk) > rows:
            return talk or clipped(lines, width, rows)
        talk = lines + talk
    return talk


class LedgerWidget(SceneWidget):
    """The ledger beside the table, with as many of the latest entries as fit."""

    ledger: var[Ledger | None] = var(None)
    chances: var[Mapping[str, float]] = var(NOBODY)
    company = var(Company())

    watch_ledger = watch_chances = watch_company = SceneWidget.redraw

    class LedgerClicked(Message):
        """The ledger has been clicked or tapped."""

    def watch_scene(self, last: Scene, scene: Scene) -> None:
        """Redraw once a step has landed, unless it is a flip, which adds no entry."""
        game, before = scene.game, last.game
        just_a_flip = game.length == before.length + 1 and isinstance(scene.event, Flip)
        if game is not before and not just_a_flip:
            self.redraw()

    def on_click(self) -> None:
        self.post_message(self.LedgerClicked())

    def draw(self, size: Size) -> Canvas:
        _, width, rows = self.translator, size.width, size.height
        game, ledger, me, company = self.scene.game, self.ledger, self.me, self.company
        assert ledger
        shown = LedgerView(game, ledger, me, company, self.chances)
        rule = cells("─" * width, LINE)
        lines = [*self._standings(shown, width, max(4, rows * 3 // 5)), rule]
        talk = _latest_talk(company, width, max(2, (rows - len(lines)) * 3 // 5))
        foot = [rule, *talk] if talk else []
        room = max(0, rows - len(lines) - len(foot))
        entries = [entry_line(e, shown, width, _) for e in islice(ledger.latest(game), room)]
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
        lines = standing_lines(shown, listed, width, _)
        if shown.chances:
            assumed = _("if you make no mistake") if me in game.purses else _("with best play")
            caption = _("Chance of first place"), assumed
            lines[:0] = (right(cells(words, FAINT), width) for words in caption)
        if len(listed) < len(ranked):
            lines.append(cells("  " + _("and {n} more", n=len(ranked) - len(listed)), FAINT))
        return lines
