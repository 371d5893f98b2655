"""The call-out under the table: the call or the amount in large letters, and what goes with it."""

import re
from functools import cached_property
from typing import NamedTuple

from textual.geometry import Size
from textual.reactive import var

from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.engine.game import Phase, Result
from thirteen_tui.engine.odds import survival
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.narration import Call, instruction, narrate, outcome, waiting
from thirteen_tui.play.pace import Motion
from thirteen_tui.ui.art.gauges import odds_gauge, odds_line, timeline
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.art.messages import Message, draw_messages, sentence_lines
from thirteen_tui.ui.art.track import card_rows, track
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    LOSS,
    TEXT,
    TONES,
    Canvas,
    Cells,
    Sprite,
    by_sign,
    cells,
    centre,
    right,
    wrap,
)
from thirteen_tui.ui.table.prompt import Prompt
from thirteen_tui.ui.table.scene_widget import SceneWidget
from thirteen_tui.ui.table.table import TableWidget

_ASKS = {Phase.CAPITAL: N_("Capital"), Phase.CUT: N_("Cut at"), Phase.STAKES: N_("Your stake")}
_PROSPECT_WIDTH = 40
_LAST_SECONDS = 5


class Timeline(NamedTuple):
    """How far a replay has come."""

    done: int
    runs: int


class CallOutWidget(SceneWidget):
    """Draws the call or the amount under the table, and the odds under the ledger."""

    prompt: var[Prompt | None] = var(None)
    waiting = var(False)
    notice = var("")
    clock: var[int | None] = var(None)
    exact_odds = var(False)
    timeline: var[Timeline | None] = var(None)

    watch_scene = watch_prompt = watch_waiting = watch_notice = SceneWidget.redraw
    watch_clock = watch_exact_odds = watch_timeline = SceneWidget.redraw

    @cached_property
    def _table(self) -> TableWidget:
        return self.screen.query_one(TableWidget)

    def draw(self, size: Size) -> Canvas:
        canvas, _, prompt = Canvas.blank(*size), self.translator, self.prompt
        span = self._table.outer_size.width or size.width
        rows = 6 if size.height >= 11 and span >= 60 else 3
        call = self._call()
        status = self._status(call)
        if prompt and prompt.question.phase is not Phase.FLIP:
            hint = cells(prompt.hint, "gain on room")
            wanted = len(sentence_lines(status, size.width)) + len(sentence_lines(hint, size.width))
            if wanted >= size.height and not prompt.refusals and self.clock is None:
                wanted, status = size.height, ()  # The instruction gives way to a long hint.
            top, messages = self._draw_amount(canvas, prompt, span, rows, size.height - wanted)
            messages.insert(len(messages) > 1, Message(hint, 3, insists=True))
            note = () if hint else self._note()
            # With no room for all of the note, its last sentence says what was won or lost.
            messages += Message(note, 2), Message(sentence_lines(note, size.width)[-1], 2)
        else:
            top = self._draw_call(canvas, call, span, rows)
            line = timeline(*self.timeline, size.width - 4, _) if self.timeline else ()
            messages = [Message(line, 1)]
            if size.width - span > 4:
                canvas.stamp(span + 2, int(size.height > 7), self._aside(size, span))
            else:
                messages.append(Message(self._note(), 0))
        draw_messages(canvas, status, messages, top, span)
        return canvas

    @property
    def _last_run(self) -> Result | None:
        """The last run, which stays on the track until the next is ready."""
        game = self.scene.game
        return None if game.run or game.phase is Phase.FLIP else game.result

    @property
    def _odds(self) -> float | None:
        """The chance that the run survives, during a run or if exact odds are asked for."""
        game = self.scene.game
        shown = game.run or game.phase is Phase.FLIP or self.exact_odds
        return float(survival(game)) if shown else None

    def _call(self) -> Call:
        """What is said of the scene. When nothing is moving, it is whom the table waits for."""
        _, scene, game = self.translator, self.scene, self.scene.game
        call = narrate(scene, self.me, _)
        if self.waiting and not game.winner:
            wait = waiting(game, self.me, _)
            # The last call stays up beside its card until the next is made.
            mid_run = isinstance(scene.event, Flip) and game.phase is Phase.FLIP
            call = call._replace(line=wait.line or call.line) if mid_run else wait
        return call._replace(line=self.notice or call.line)

    def _outcome(self) -> Cells:
        """How the previous run ended, once its chips have moved."""
        scene, last = self.scene, self._last_run
        if not last or (isinstance(scene.event, Settle) and scene.progress < 1):
            return ()
        ink = by_sign(last.gain(self.me), FAINT).removeprefix("bold ")
        return cells(outcome(last, self.me, self.translator), ink)

    def _note(self) -> Cells:
        """The odds of the run or, between runs, how the previous one ended."""
        if (odds := self._odds) is None:
            return self._outcome()
        return odds_line(odds, self.exact_odds, self.translator)

    def _aside(self, size: Size, span: int) -> Sprite:
        """The odds of the run or how the previous one ended, laid out for the space under
        the ledger."""
        _, width, ascii_only = self.translator, size.width - span - 4, self.palette.ascii
        if (odds := self._odds) is not None:
            return odds_gauge(odds, self.exact_odds, width, size.height, ascii_only, _)
        words = self._outcome()
        lines = [cells(_("The previous run"), FAINT), *wrap(words, width)]
        return tuple(centre(line, width) for line in lines if words)

    def _draw_call(self, canvas: Canvas, call: Call, span: int, rows: int) -> int:
        """Draw the word and the track. Gives the first row that is left."""
        palette, scene, last = self.palette, self.scene, self._last_run
        cards = last.cards if last else scene.game.run
        turning = isinstance(scene.event, Flip) and scene.motion is not Motion.REST
        calling = turning or self.prompt is not None
        word = large(call.word, TONES[call.tone], span, rows, palette.ascii)
        canvas.stamp((span - len(word[0])) // 2, (rows - len(word) + 1) // 2, word)
        # A row parts the word from the track, and the status line takes two in an upright window.
        top = rows + 1
        spare = canvas.height - top - (4 if canvas.width < 60 else 2)
        height = card_rows(span, max(1, spare - 1))
        calls = track(cards, calling, span, height, palette.line_art, self.translator)
        canvas.stamp((span - len(calls[0])) // 2, top, calls)
        return top + len(calls)

    def _draw_amount(
        self, canvas: Canvas, prompt: Prompt, span: int, rows: int, room: int
    ) -> tuple[int, list[Message]]:
        """Draw the amount, with the question on its left and the prospect on its right.

        Gives the first row that is left, and as messages whatever did not fit in `room` rows.
        """
        _, ascii_only, question = self.translator, self.palette.ascii, prompt.question
        ink = GOLD if prompt.legal else LOSS
        is_held = prompt.held and prompt.held == prompt.amount
        asks = cells(_("Held") if is_held else _(_ASKS[question.phase]), BOLD)
        typed = _grouped(prompt.text or " ", _)
        limits = cells(f"{_.number(question.least)} – {_.number(question.most)}", FAINT)
        prospect = Message(cells(prospect_line(prompt.game, question, prompt.amount or 0, _)), 1)
        margin = max(len(asks), len(limits)) + 2
        word = large(typed, ink, span - margin, rows, ascii_only)
        # The margins allow for the widest amount, so that they stay put while it changes.
        widest = large(_grouped(str(question.most), _), TEXT, span - margin, rows, ascii_only)
        taken = max(len(word[0]), len(widest[0]))
        if room < rows or margin + max(len(typed), len(_.number(question.most))) + 4 > span:
            line = asks + cells(": ") + cells(typed, ink)
            if len(line + limits) + 3 <= span:
                return 0, [Message(line + cells("   ") + limits, -1), prospect]
            return 0, [Message(line, -1, insists=True), Message(limits, 0), prospect]

        beside = question.phase in WEIGHED and margin + taken + _PROSPECT_WIDTH < canvas.width
        x = margin + max(1, (span - margin - taken - _PROSPECT_WIDTH * beside) // 2)
        y = max(int(room > rows + 3 * (not beside)), (canvas.height - rows - 4) // 2)
        y = min(y, room - rows)
        canvas.stamp(x + (taken - len(word[0])) // 2, y + (rows - len(word) + 1) // 2, word)
        canvas.stamp(0, y + rows // 2, (right(row, x - 2) for row in (asks, limits)))
        if not beside:
            return y + rows, [prospect]
        lines = sentence_lines(prospect.text, _PROSPECT_WIDTH - 2)[:rows]
        canvas.stamp(x + taken + 2, y + (rows - len(lines) + 1) // 2, lines)
        return y + rows + (not prompt.hint), []

    def _status(self, call: Call) -> Cells:
        """The status line. The clock comes first, where a long line cannot push it out."""
        _, app, prompt, line = self.translator, self.app, self.prompt, cells(call.line)
        if prompt and prompt.refusals:
            line = cells(f" {' '.join(map(app.explain, prompt.refusals))} ", "reverse " + LOSS)
        elif prompt:
            words = instruction(prompt.question, self.scene.game, _, touch=app.touch)
            line = cells(self.notice or words, BOLD)
        if self.clock is None:
            return line
        seconds, urgent = _("{n} s", n=self.clock), self.clock <= _LAST_SECONDS
        clock = cells(f" {seconds:>4} ", "bold reverse heat on room" if urgent else GOLD)
        return clock + cells(" ") + line


def _grouped(typed: str, _: Translator) -> str:
    """An amount with its thousands set apart, if it is long enough to be misread."""
    return _.number(int(typed)) if re.fullmatch(r"[1-9][0-9]{4,14}", typed) else typed
