"""The call-out under the table: the call or the amount in large letters, and what goes with it."""

import re
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.cards import Card
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.gauges import odds_gauge, odds_line, timeline
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.art.messages import Message, draw_messages, sentence_lines
from thirteen_tui.ui.art.track import card_rows, track
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    TEXT,
    Canvas,
    Cells,
    Ink,
    Sprite,
    cells,
    centre,
    right,
    wrap,
)
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.table.table import TableWidget

_ASKS = {Phase.CAPITAL: N_("Capital"), Phase.CUT: N_("Cut at"), Phase.STAKES: N_("Your stake")}
_PROSPECT_WIDTH = 40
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
    """How the previous run ended, while there is no run to give the odds of."""
    question: Question | None
    clock: int | None
    prospect: str = ""
    """Where the amount on offer would put the player: after a win, and after a loss."""
    hint: str = ""
    timeline: Timeline | None = None


class CallOutWidget(CanvasWidget[CallOutView]):
    """Draws the call or the amount under the table, and the odds under the ledger."""

    @cached_property
    def _table(self) -> TableWidget:
        return self.screen.query_one(TableWidget)

    def draw(self, shown: CallOutView, size: Size) -> Canvas:
        canvas, _ = Canvas.blank(*size), self.translator
        span = self._table.outer_size.width or size.width
        rows = 6 if size.height >= 11 and span >= 60 else 3
        status = self._status(shown)
        if shown.question:
            hint = cells(shown.hint, "gain on room")
            wanted = len(sentence_lines(status, size.width)) + len(sentence_lines(hint, size.width))
            top, messages = self._draw_amount(canvas, shown, span, rows, size.height - wanted)
            messages.insert(len(messages) > 1, Message(hint, 3, insists=True))
            note = () if hint else self._note(shown)
            # With no room for all of the note, its last sentence says what was won or lost.
            messages += Message(note, 2), Message(sentence_lines(note, size.width)[-1], 2)
        else:
            top = self._draw_call(canvas, shown, span, rows)
            line = timeline(*shown.timeline, size.width - 4, _) if shown.timeline else ()
            messages = [Message(line, 1)]
            if size.width - span > 4:
                canvas.stamp(span + 2, int(size.height > 7), self._aside(shown, size, span))
            else:
                messages.append(Message(self._note(shown), 0))
        draw_messages(canvas, status, messages, top, span)
        return canvas

    def _note(self, shown: CallOutView) -> Cells:
        """The odds of the run or, between runs, how the previous one ended."""
        if shown.chance is None:
            return shown.remark
        return odds_line(float(shown.chance), shown.exact, self.translator)

    def _aside(self, shown: CallOutView, size: Size, span: int) -> Sprite:
        """The same as the note, laid out for the space under the ledger."""
        _, width, ascii_only = self.translator, size.width - span - 4, self.palette.ascii
        if shown.chance is not None:
            return odds_gauge(float(shown.chance), shown.exact, width, size.height, ascii_only, _)
        lines = [cells(_("The previous run"), FAINT), *wrap(shown.remark, width)]
        return tuple(centre(line, width) for line in lines if shown.remark)

    def _draw_call(self, canvas: Canvas, shown: CallOutView, span: int, rows: int) -> int:
        """Draw the word and the track. Gives the first row that is left."""
        palette = self.palette
        word = large(shown.word, shown.ink, span, rows, palette.ascii)
        canvas.stamp((span - len(word[0])) // 2, (rows - len(word) + 1) // 2, word)
        # A row parts the word from the track, and the status line takes two in an upright window.
        top = rows + 1
        spare = canvas.height - top - (4 if canvas.width < 60 else 2)
        height = card_rows(span, max(1, spare - 1))
        calls = track(shown.cards, shown.calling, span, height, palette.line_art, self.translator)
        canvas.stamp((span - len(calls[0])) // 2, top, calls)
        return top + len(calls)

    def _draw_amount(
        self, canvas: Canvas, shown: CallOutView, span: int, rows: int, room: int
    ) -> tuple[int, list[Message]]:
        """Draw the amount, with the question on its left and the prospect on its right.

        Gives the first row that is left, and as messages whatever did not fit in `room` rows.
        """
        _, ascii_only, question = self.translator, self.palette.ascii, shown.question
        assert question
        asks, typed = cells(_(_ASKS[question.phase]), BOLD), _grouped(shown.word, _)
        limits = cells(f"{_.number(question.least)} – {_.number(question.most)}", FAINT)
        prospect = Message(cells(shown.prospect), 1)
        margin = max(len(asks), len(limits)) + 2
        word = large(typed, shown.ink, span - margin, rows, ascii_only)
        # The margins allow for the widest amount, so that they stay put while it changes.
        widest = large(_grouped(str(question.most), _), TEXT, span - margin, rows, ascii_only)
        taken = max(len(word[0]), len(widest[0]))
        if room < rows or margin + max(len(typed), len(_.number(question.most))) + 4 > span:
            line = asks + cells(": ") + cells(typed, shown.ink)
            if len(line + limits) + 3 <= span:
                return 0, [Message(line + cells("   ") + limits, -1), prospect]
            return 0, [Message(line, -1, insists=True), Message(limits, 0), prospect]

        beside = question.phase in WEIGHED and margin + taken + _PROSPECT_WIDTH < canvas.width
        x = margin + max(1, (span - margin - taken - _PROSPECT_WIDTH * beside) // 2)
        y = max(int(room > rows + 3 * (not beside)), (canvas.height - rows - 4) // 2)
        canvas.stamp(x + (taken - len(word[0])) // 2, y + (rows - len(word) + 1) // 2, word)
        canvas.stamp(0, y + rows // 2, (right(row, x - 2) for row in (asks, limits)))
        if not beside:
            return y + rows, [prospect]
        lines = sentence_lines(prospect.text, _PROSPECT_WIDTH - 2)[:rows]
        canvas.stamp(x + taken + 2, y + (rows - len(lines) + 1) // 2, lines)
        return y + rows + (not shown.hint), []

    def _status(self, shown: CallOutView) -> Cells:
        """The status line. The clock comes first, where a long line cannot push it out."""
        if shown.clock is None:
            return shown.line
        _, urgent = self.translator, shown.clock <= _LAST_SECONDS
        seconds = _("{n} s", n=shown.clock)
        clock = cells(f" {seconds:>4} ", "bold reverse heat on room" if urgent else GOLD)
        return clock + cells(" ") + shown.line


def _grouped(typed: str, _: Translator) -> str:
    """An amount with its thousands set apart, if it is long enough to be misread."""
    return _.number(int(typed)) if re.fullmatch(r"[1-9][0-9]{4,14}", typed) else typed
