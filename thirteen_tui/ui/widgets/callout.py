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
from thirteen_tui.ui.art.gauges import odds_gauge, odds_line, timeline
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.art.track import card_rows, track
from thirteen_tui.ui.canvas import (
    BOLD,
    CHOSEN,
    FAINT,
    GAIN,
    GOLD,
    TEXT,
    Canvas,
    Cells,
    Ink,
    cells,
    clipped,
    right,
    wrap,
)
from thirteen_tui.ui.widgets.canvas import CanvasWidget
from thirteen_tui.ui.widgets.table import TableWidget

_ASKS = {Phase.CAPITAL: N_("Capital"), Phase.CUT: N_("Cut at"), Phase.STAKES: N_("Your stake")}
_AMOUNT_KEYS = (("↑↓", N_("up, down")), ("←→", N_("half, double")), ("n m", N_("least, most")))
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
        canvas = Canvas.blank(*size)
        span = self._table.outer_size.width or size.width
        word_rows = 6 if size.height >= 11 and span >= 60 else 3
        odds: Cells = ()
        if shown.chance is not None and span < size.width:
            self._draw_gauge(canvas, float(shown.chance), shown.exact, span)
        elif shown.chance is not None:
            odds = odds_line(float(shown.chance), shown.exact, self.translator)

        # What is said, most needed first, each with its place from the top.
        said = [(9, self._status(shown))]
        if shown.question:
            # The amount stands clear of the table, unless a hint needs the row.
            rows = range(
                margin := int(not shown.hint and word_rows == 3 and span > 50), margin + word_rows
            )
            top = rows.stop
            if heading := self._draw_amount(canvas, shown, shown.question, span, rows):
                said.append((0, heading))
            said.insert(0, (3, cells(shown.hint, GAIN.removeprefix("bold "))))
            said += [(1, cells(shown.prospect, TEXT)), (2, odds or shown.remark)]
        else:
            top = self._draw_call(canvas, shown, span, word_rows)
            if shown.timeline:
                said.append((1, timeline(*shown.timeline, size.width - 4, self.translator)))
            said.append((0, odds or shown.remark))
        _say(canvas, said, top, span)
        return canvas

    def _draw_call(self, canvas: Canvas, shown: CallOutView, span: int, rows: int) -> int:
        """The word and the track. Gives the first row that is left."""
        word = large(shown.word, shown.ink, span, rows, self.palette.ascii)
        canvas.stamp((span - len(word[0])) // 2, (rows - len(word) + 1) // 2, word)
        spare = canvas.height - rows - 1 - _message_rows(canvas.width)
        height = card_rows(span, max(1, spare))
        top = rows + (spare > height and span >= 60)
        calls = track(
            shown.cards, shown.calling, span, height, self.palette.line_art, self.translator
        )
        canvas.stamp((span - len(calls[0])) // 2, top, calls)
        return top + len(calls)

    def _draw_amount(
        self, canvas: Canvas, shown: CallOutView, question: Question, span: int, rows: range
    ) -> Cells:
        """The amount, between the question and its keys. Gives the question, if it had no room."""
        _, ascii_only = self.translator, self.palette.ascii
        asks = (
            cells(f" {question.player} ", CHOSEN),
            cells(_(_ASKS[question.phase]), BOLD),
            cells(f"{_.number(question.least)} – {_.number(question.most)}"),
        )
        word = large(shown.word, shown.ink, span - 2, len(rows), ascii_only)
        # The margins allow for the widest amount, so that they stay put while it changes.
        widest = large(str(question.most), TEXT, span - 2, len(rows), ascii_only)
        taken, needed = max(len(word[0]), len(widest[0])), max(map(len, asks[1:]))
        beside = needed + taken + 3 <= span
        # In a narrow window the amount moves off centre to make room for the question.
        start = max((span - taken) // 2, (needed + 3) * beside)
        canvas.stamp(
            start + (taken - len(word[0])) // 2, rows[(len(rows) - len(word) + 1) // 2], word
        )
        if not beside:
            return asks[1] + cells(": ") + asks[2]
        y = rows[(len(rows) - 2) // 2]
        canvas.stamp(0, y, (right(row, start - 2) for row in asks))
        keys = [cells(f"{key:<4}", GOLD) + cells(_(does), FAINT) for key, does in _AMOUNT_KEYS]
        x = start + taken + 3
        if x + max(map(len, keys)) <= (canvas.width if shown.chance is None else span):
            canvas.stamp(x, y, keys)
        return ()

    def _draw_gauge(self, canvas: Canvas, chance: float, exact: bool, span: int) -> None:
        width = canvas.width - span - 4
        gauge = odds_gauge(chance, exact, width, canvas.height, self.palette.ascii, self.translator)
        canvas.stamp(span + 2, int(canvas.height > 7), gauge)

    def _status(self, shown: CallOutView) -> Cells:
        """The clock comes first, where a long line cannot push it out."""
        if shown.clock is None:
            return shown.line
        _, urgent = self.translator, shown.clock <= _LAST_SECONDS
        seconds = _("{n} s", n=shown.clock)
        clock = cells(f" {seconds:>4} ", "bold reverse heat on room" if urgent else GOLD)
        return clock + cells(" ") + shown.line


def _message_rows(width: int) -> int:
    """One to spare above the status line, which takes two in a narrow window."""
    return 3 if width < 60 else 2


def _say(canvas: Canvas, said: list[tuple[int, Cells]], top: int, span: int) -> None:
    """Fit messages between a row and the foot. Those that come first in the list get room first."""
    room = canvas.height - top
    messages = [(place, _lines(message, canvas.width)) for place, message in said if message]
    kept = []
    for n, (place, lines) in enumerate(messages):
        # A long message leaves one row for the next, which is then sure to be begun.
        most = room - (n == 0 and len(messages) > 1 and room > 2)
        if len(lines) <= most or (n < 2 and most > 0):
            kept.append((place, clipped(lines, canvas.width, most)))
            room -= len(kept[-1][1])
    kept.sort(key=lambda message: message[0])
    y = top + (room > 1 and len(kept) > 1)
    for n, (_place, lines) in enumerate(kept, 1):
        if n == len(kept):
            y = canvas.height - len(lines) - (canvas.height - y - len(lines) > 1 and span >= 100)
        for line in lines:
            canvas.put(max(int(len(line) < canvas.width), (span - len(line)) // 2), y, line)
            y += 1


def _lines(message: Cells, width: int) -> list[Cells]:
    """Broken between sentences if that is enough, and otherwise between words."""
    if len(message) > width:
        letters = "".join(letter[:1] or "_" for letter, _ in message)
        for end in re.finditer(r"[.!?][”»]? ", letters):
            if max(end.end() - 1, len(message) - end.end()) <= width:
                return [message[: end.end() - 1], message[end.end() :]]
    return wrap(message, width)
