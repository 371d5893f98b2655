"""The call-out: the call in large letters, the track of thirteen, the meter, and one line."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.engine.cards import RANKS, Card, rank_of
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.play.narration import heat_of
from thirteen_tui.ui.art.cards import label, rank_sign
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.canvas import (
    BOLD,
    CHOSEN,
    FAINT,
    GOLD,
    LINE,
    TEXT,
    TONES,
    Canvas,
    Cells,
    Ink,
    cells,
    centre,
    fit,
    right,
)
from thirteen_tui.ui.widgets.canvas import CanvasWidget

_ASKS = {Phase.CAPITAL: N_("Capital"), Phase.CUT: N_("Cut at"), Phase.STAKES: N_("Your stake")}
_AMOUNT_KEYS = (("↑↓", N_("up, down")), ("←→", N_("half, double")), ("n m", N_("least, most")))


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
    """Whether the chance is given in figures too."""
    remark: Cells
    """Takes the meter's row when there is no chance to show."""
    question: Question | None
    clock: int | None
    prospect: str = ""
    """Where the amount on offer would put the player: after a win, and after a loss."""
    hint: str = ""
    timeline: Timeline | None = None


class CallOutWidget(CanvasWidget[CallOutView]):
    def draw(self, shown: CallOutView, size: Size) -> Canvas:
        canvas, _ = Canvas.blank(*size), self.translator
        rows = size.height - 4
        # An amount takes the row of the calls, to stand clear of the table.
        top = 1 if shown.question and rows == 3 else 0
        room = size.width - (34 if shown.question else 0)
        word = large(shown.word, shown.ink, room, rows, self.palette.ascii)
        canvas.stamp((size.width - len(word[0])) // 2, top + (rows - len(word)) // 2, word)

        pitch = 4 if size.width < 76 else 5 if size.width < 100 else 7
        calls, cards = _track(shown.cards, shown.calling, pitch)
        x = (size.width - len(calls)) // 2
        if shown.question:
            self._frame_amount(canvas, shown.question, len(word[0]), top + (rows - 2) // 2)
        middle = rows + 2 if top else rows
        if shown.chance is None:
            canvas.put_centred(middle, shown.remark)
        else:
            canvas.put(x + 1, middle, self._meter(shown.chance, shown.exact, len(calls) - 2))
        if not top:
            canvas.stamp(x, rows + 1, (calls, cards))
        if x >= 7 and not top:
            titles = (_("odds") if shown.chance is not None else "", _("call"), _("card"))
            for y, title in enumerate(titles, rows):
                canvas.put(x - 1 - len(title), y, cells(title, FAINT))

        line = shown.line
        if shown.clock is not None:
            seconds = _("{n} s", n=shown.clock)
            clock = cells(f" {seconds} ", "bold reverse heat on room" if shown.clock <= 5 else GOLD)
            line = fit(line, size.width - 8) + right(clock, 7)
        canvas.put_centred(rows + 3, line)
        return canvas

    def _frame_amount(self, canvas: Canvas, question: Question, width: int, y: int) -> None:
        """Whose question it is on the left of the amount, and its keys on the right."""
        _ = self.translator
        # The frame allows for the widest amount, so that it stays put while the amount changes.
        widest = large(str(question.most), TEXT, canvas.width - 34, canvas.height - 4, False)
        side = (canvas.width - max(width, len(widest[0]))) // 2 - 3
        asks = (
            cells(f" {question.player} ", CHOSEN),
            cells(_(_ASKS[question.phase]), BOLD),
            cells(f"{_.number(question.least)} – {_.number(question.most)}"),
        )
        canvas.stamp(0, y, (right(row, side) for row in asks))
        keys = (cells(f"{key:<4}", GOLD) + cells(_(does), FAINT) for key, does in _AMOUNT_KEYS)
        canvas.stamp(canvas.width - side, y, keys)

    def _meter(self, chance: Fraction, exact: bool, width: int) -> Cells:
        figures: Cells = ()
        if exact:
            _ = self.translator
            text = _("{percent} to survive", percent=_.percent(float(chance), 2).rjust(7))
            figures = cells(" " + text, BOLD)
        length = width - len(figures)
        filled = round(float(chance) * length)
        colour = "gain" if chance > 0.8 else "gold" if chance > 0.55 else "faint"
        return (
            cells("═" * filled, f"{colour} on room")
            + cells("·" * (length - filled), LINE)
            + figures
        )


@lru_cache(maxsize=256)
def _track(cards: tuple[Card, ...], calling: bool, pitch: int) -> tuple[Cells, Cells]:
    upper: Cells = ()
    lower: Cells = ()
    for index, call in enumerate(RANKS):
        card = cards[index] if index < len(cards) else None
        sign = rank_sign(call)
        if card and rank_of(card) == call:
            above = cells(f"›{sign:>2}‹", "bold reverse heat on room")
        elif calling and index == len(cards):
            above = right(cells(f"[{sign}]", "reverse " + TONES[heat_of(call)]), 4)
        else:
            above = cells(f"{sign:>3} ", FAINT if card else TEXT)
        below = label(card) + cells(" ", "black on card") if card and pitch > 4 else None
        upper += centre(above, pitch)
        lower += centre(below or (label(card) if card else cells("  · ", LINE)), pitch)
    return upper, lower
