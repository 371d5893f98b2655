"""The call-out under the table: the call or the amount in large letters, and what goes with it."""

import re
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.engine.cards import Card
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.gauges import odds_gauge, odds_line, timeline
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.art.messages import Message, draw_messages
from thirteen_tui.ui.art.track import card_rows, track
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    TEXT,
    Canvas,
    Cells,
    Ink,
    cells,
    centre,
    right,
    wrap,
)
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.table.table import TableWidget

_ASKS = {Phase.CAPITAL: N_("Capital"), Phase.CUT: N_("Cut at"), Phase.STAKES: N_("Your stake")}
_AMOUNT_KEYS = (("↑↓", N_("up, down")), ("←→", N_("half, double")))
_LAST_SECONDS = 5


class Timeline(NamedTuple):
    """How far a replay has come."""

    done: int
    runs: int


class CallOutView(NamedTuple):
    """All that is said under the table."""

    word: str
    ink: Ink
    line: Cells
    cards: tuple[Card, ...]
    calling: bool
    """Whether the next place on the track is being called."""
    chance: Fraction | None
    exact: bool
    """Whether the chance is given to two decimals."""
    remark: Cells
    """How the last run ended, while there is no run to give the odds of."""
    question: Question | None
    clock: int | None
    prospect: str = ""
    """Where the amount on offer would put the player: after a win, and after a loss."""
    hint: str = ""
    timeline: Timeline | None = None


class CallOutWidget(CanvasWidget[CallOutView]):
    """Spans the table and the ledger. It centres on the table, with the odds under the ledger."""

    @cached_property
    def _table(self) -> TableWidget:
        return self.screen.query_one(TableWidget)

    def draw(self, shown: CallOutView, size: Size) -> Canvas:
        canvas, _ = Canvas.blank(*size), self.translator
        span = self._table.outer_size.width or size.width
        rows = 6 if size.height >= 11 and span >= 60 else 3
        hint = cells(shown.hint, "gain on room")
        note = self._draw_aside(canvas, shown, span) if not hint else ()
        if shown.question:
            if len(shown.prospect) <= span and _draw_hint_aside(canvas, hint, span):
                hint = ()
            # The amount stands a row clear of the table, unless a message needs that row.
            margin = int(rows == 3 and not (hint or note or len(shown.prospect) > size.width))
            margin = max(margin, (size.height - rows - 4) // 2)
            heading = self._draw_amount(canvas, shown, span, range(margin, top := margin + rows))
            messages = [
                Message(hint, 3, insists=True),
                Message(heading, 0),
                Message(cells(shown.prospect), 1),
                Message(note, 2),
            ]
        else:
            top = self._draw_call(canvas, shown, span, rows)
            line = timeline(*shown.timeline, size.width - 4, _) if shown.timeline else ()
            messages = [Message(line, 1), Message(note, 0)]
        draw_messages(canvas, self._status(shown), messages, top, span)
        return canvas

    def _draw_aside(self, canvas: Canvas, shown: CallOutView, span: int) -> Cells:
        """The odds, or how the last run ended. With no ledger to go under, gives it as a line."""
        _, width = self.translator, canvas.width - span - 4
        chance = None if shown.chance is None else float(shown.chance)
        if width <= 0:
            return shown.remark if chance is None else odds_line(chance, shown.exact, _)
        if chance is None:
            lines = [cells(_("The last run"), FAINT), *wrap(shown.remark, width)]
            aside = tuple(centre(line, width) for line in lines if shown.remark)
        else:
            aside = odds_gauge(chance, shown.exact, width, canvas.height, self.palette.ascii, _)
        canvas.stamp(span + 2, int(canvas.height > 7), aside)
        return ()

    def _draw_call(self, canvas: Canvas, shown: CallOutView, span: int, rows: int) -> int:
        """The word and the track. Gives the first row that is left."""
        palette = self.palette
        word = large(shown.word, shown.ink, span, rows, palette.ascii)
        canvas.stamp((span - len(word[0])) // 2, (rows - len(word) + 1) // 2, word)
        # The status line has a row to spare above it, and takes two in an upright window.
        spare = canvas.height - rows - 1 - (3 if canvas.width < 60 else 2)
        height = card_rows(span, max(1, spare))
        top = rows + (spare > height)
        calls = track(shown.cards, shown.calling, span, height, palette.line_art, self.translator)
        canvas.stamp((span - len(calls[0])) // 2, top, calls)
        return top + len(calls)

    def _draw_amount(self, canvas: Canvas, shown: CallOutView, span: int, rows: range) -> Cells:
        """The amount, between the question and its keys. Gives the question, if it had no room."""
        _, ascii_only, question = self.translator, self.palette.ascii, shown.question
        assert question
        asks = cells(_(_ASKS[question.phase]), BOLD)
        limits = cells(f"{_.number(question.least)} – {_.number(question.most)}")
        word = large(_grouped(shown.word, _), shown.ink, span - 2, len(rows), ascii_only)
        # The margins allow for the widest amount, so that they stay put while it changes.
        widest = large(_grouped(str(question.most), _), TEXT, span - 2, len(rows), ascii_only)
        taken, needed = max(len(word[0]), len(widest[0])), max(len(asks), len(limits)) + 3
        beside = needed + taken <= span
        # In a narrow window the amount moves off centre to make room for the question.
        start = max((span - taken) // 2, needed * beside)
        y = rows[(len(rows) - len(word) + 1) // 2]
        canvas.stamp(start + (taken - len(word[0])) // 2, y, word)
        if not beside:
            return asks + cells(": ") + limits
        y = rows[len(rows) // 2]
        canvas.stamp(0, y, (right(row, start - 2) for row in (asks, limits)))
        keys = [cells(f"{key:<4}", GOLD) + cells(_(does), FAINT) for key, does in _AMOUNT_KEYS]
        if (x := start + taken + 2) + max(map(len, keys)) <= min(span + 1, canvas.width):
            canvas.stamp(x, y - 1, keys)
        return ()

    def _status(self, shown: CallOutView) -> Cells:
        """The clock comes first, where a long line cannot push it out."""
        if shown.clock is None:
            return shown.line
        _, urgent = self.translator, shown.clock <= _LAST_SECONDS
        seconds = _("{n} s", n=shown.clock)
        clock = cells(f" {seconds:>4} ", "bold reverse heat on room" if urgent else GOLD)
        return clock + cells(" ") + shown.line


def _draw_hint_aside(canvas: Canvas, hint: Cells, span: int) -> bool:
    """Under the ledger, if it ends there above the status line."""
    width = canvas.width - span - 2
    fits = width > 0 and len(lines := wrap(hint, width)) < canvas.height
    if fits:
        canvas.stamp(span + 1, int(len(lines) < canvas.height - 2), lines)
    return fits


def _grouped(typed: str, _: Translator) -> str:
    """A long run of digits is easily misread by a factor of ten, so its thousands are set apart."""
    return _.number(int(typed)) if re.fullmatch(r"[1-9][0-9]{4,14}", typed) else typed
