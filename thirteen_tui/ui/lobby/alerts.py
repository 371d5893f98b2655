"""So that a turn is never missed: the bell, the window's title, and the clock on any screen."""

import asyncio
from math import ceil

from textual.widgets import Static

from thirteen_tui.engine.events import Bank, Cut, Event, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import ThirteenApp
from thirteen_tui.ui.lobby.sitting import Sitting

_UNTIL_SEEN = 24 * 3600
_WANTED = {
    Phase.CAPITAL: N_("Your bank"),
    Phase.CUT: N_("Your cut"),
    Phase.STAKES: N_("Your stake"),
    Phase.FLIP: N_("Your card"),
}


class ClockBar(Static):
    """Lies over the top row of whichever screen is covering the table."""

    def on_click(self) -> None:
        app = self.app
        while len(app.screen_stack) > 2:
            app.pop_screen()


class Alerts:
    """Watches a sitting for whatever its visitor must not miss."""

    def __init__(self, app: ThirteenApp, sitting: Sitting) -> None:
        self._app, self._sitting = app, sitting
        self._turn: object = None
        self._title = ""
        self._knocking: set[str] = set()
        self._bar: ClockBar | None = None
        self._second: asyncio.TimerHandle | None = None
        self._unseen_move = False
        sitting.listeners.append(self.update)

    def update(self) -> None:
        sitting, room = self._sitting, self._sitting.room
        # The clock starts once the table has been shown the step that led to the question.
        question = room.question_for(sitting.visitor.name) if room.deadline else None
        self._call_to_turn(question)
        self._show_clock(question)
        self._tell_of_clock_move()
        self._tell_of_knocks()

    def key_pressed(self) -> None:
        if self._unseen_move:
            self._unseen_move = False
            self._app.clear_notifications()

    def end(self) -> None:
        self._hide_clock()
        self._set_title("")

    def _call_to_turn(self, question: Question | None) -> None:
        """A banker's cards are one turn: the bell rings for the first only."""
        _, room = self._app.translator, self._sitting.room
        dealing = Phase.FLIP, room.game.runs_done
        if question:
            turn = dealing if question.phase is Phase.FLIP else question.identity
            if turn != self._turn:
                self._ring()
            self._turn = turn
        elif self._turn != dealing:
            self._turn = None
        table = _("Table {number}", number=str(room.number))
        self._set_title(" · ".join([_("Your turn")] * bool(self._turn) + [table, _("Thirteen")]))

    def _show_clock(self, question: Question | None) -> None:
        app, room = self._app, self._sitting.room
        _, deadline = app.translator, room.deadline
        wanted = _WANTED[question.phase] if question else N_("Rematch") if room.game.ended else ""
        # The first screen is the table's own, which shows the clock itself.
        screen = app.screen if wanted and deadline and len(app.screen_stack) > 2 else None
        self._hide_clock(unless_on=screen)
        if not (screen and screen.is_attached and deadline):
            return
        if not self._bar:
            self._bar = ClockBar(markup=False)
            screen.mount(self._bar)
        loop = asyncio.get_running_loop()
        left = max(1, ceil(deadline - loop.time()))
        self._bar.update(_("{what}: {n} s left", what=_(wanted), n=left), layout=False)
        if left > 1:
            self._second = loop.call_at(deadline - left + 1.001, self._sitting.wake)

    def _hide_clock(self, unless_on: object = None) -> None:
        if self._second:
            self._second.cancel()
        if self._bar and not (unless_on and self._bar.parent is unless_on):
            self._bar.remove()
            self._bar = None

    def _tell_of_clock_move(self) -> None:
        if (sitter := self._sitting.sitter) and sitter.clock_move:
            text, sitter.clock_move = _clock_move(sitter.clock_move, self._app.translator), None
            self._app.clear_notifications()
            self._app.notify(text, severity="warning", timeout=_UNTIL_SEEN, markup=False)
            self._unseen_move = True

    def _tell_of_knocks(self) -> None:
        knocking = self._sitting.room.access.knocking
        knocking = knocking if knocking and self._sitting.is_owner else {}
        if new := knocking.keys() - self._knocking:
            _, name = self._app.translator, knocking[min(new)].name
            self._app.clear_notifications()
            self._app.notify(_("{name} asks for a seat. Press w, or Who.", name=name), markup=False)
            self._ring()
        self._knocking = set(knocking)

    def _ring(self) -> None:
        if self._app.settings.bell == "on":
            self._app.bell()

    def _set_title(self, title: str) -> None:
        if title != self._title and (terminal := self._app.terminal):
            self._title = title
            terminal.set_title(title)


def _clock_move(move: Event, _: Translator) -> str:
    match move:
        case Stake(amount=amount):
            return _("Time ran out: the clock staked {n} for you.", n=amount)
        case Bank(capital=capital):
            return _("Time ran out: the clock put {n} in your bank.", n=capital)
        case Cut():
            return _("Time ran out: the clock cut for you.")
    return _("Time ran out: the clock turned a card for you.")
