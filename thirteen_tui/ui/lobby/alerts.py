"""So that nothing is missed: the bell, the window's title, and a bar over any screen."""

from textual.widgets import Static

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import Line, RoomView, TurnView
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.lobby.evening import EveningScreen
from thirteen_tui.ui.lobby.waiting import WaitingScreen
from thirteen_tui.ui.table.game_screen import GameScreen
from thirteen_tui.ui.table.screen import TableScreen

_REMARK_SECONDS = 8
_AT_THE_TABLE = WaitingScreen, GameScreen, EveningScreen
_WANTED = {
    Phase.CAPITAL: N_("Your bank"),
    Phase.CUT: N_("Your cut"),
    Phase.STAKES: N_("Your stake"),
    Phase.FLIP: N_("Your card"),
}


class AlertBar(Static):
    """A bar that says what is waiting for the player. A click leads there."""

    def on_click(self) -> None:
        app = self.app
        if isinstance(app.screen, _AT_THE_TABLE):
            app.simulate_key("w")
        while len(app.screen_stack) > 2 and not isinstance(app.screen, _AT_THE_TABLE):
            app.pop_screen()


class Alerts:
    """Calls a visitor to their turn, and an owner to whoever asks for a seat."""

    def __init__(self, app: BaseApp, session: Session) -> None:
        self._app, self._session = app, session
        self._turn: object = None
        self._title = ""
        self._asking: list[str] = []
        self._heard: Line | None = None
        self._bar: AlertBar | None = None

    def update(self, room: RoomView | None) -> None:
        if not room:
            self._show_bar("")
            self._set_title("")
            return
        turn = self._session.turn()
        self._call_to_turn(room, turn)
        request = self._request(room)
        self._show_bar(self._hidden_turn(room, turn) or request)
        self._pass_on_remark(room)

    def _call_to_turn(self, room: RoomView, turn: TurnView) -> None:
        """Ring for a question that is on the clock, and again when a stake's turn comes.

        A banker's cards are one turn.
        """
        _, dealing = self._app.translator, (Phase.FLIP, turn.game.runs_done)
        if turn.question and turn.deadline:
            asked = turn.question.identity, turn.staker == turn.question.player
            mine = dealing if turn.question.phase is Phase.FLIP else asked
            if mine != self._turn:
                self._ring()
            self._turn = mine
        elif self._turn != dealing:
            self._turn = None
        table = _("Table {number}", number=str(room.number))
        self._set_title(" · ".join([_("Your turn")] * bool(self._turn) + [table, _("Thirteen")]))

    def _pass_on_remark(self, room: RoomView) -> None:
        """Tell the player of a new line of chat.

        The ledger holds the chat, so the line comes as a notice only where that is folded away.
        """
        app, line = self._app, room.chat[-1] if room.chat else None
        if line and line is not self._heard and not line.news:
            text = f"{line.name}: {line.text}"
            if isinstance(app.screen, TableScreen) and app.screen.has_class("-narrow"):
                app.notify(text, timeout=_REMARK_SECONDS)
            else:
                app.say(text)
        self._heard = line

    def _request(self, room: RoomView) -> str:
        _ = self._app.translator
        asking = [person.name for person in room.people if person.asking and room.is_owner]
        if set(asking) - set(self._asking):
            self._ring()
        self._asking = asking
        if not asking:
            return ""
        return _("{name} asks for a seat. Open Who to answer.", name=asking[0])

    def _hidden_turn(self, room: RoomView, turn: TurnView) -> str:
        """What the table wants, if another screen covers the table's own."""
        _, screens = self._app.translator, self._app.screen_stack
        chatting = isinstance(screens[-1], BaseScreen) and screens[-1].SEE_THROUGH
        if isinstance(screens[-1], _AT_THE_TABLE) or not (
            turn.deadline or (chatting and turn.question)
        ):
            return ""
        if not (turn.question or room.stage == "over"):
            return ""
        text = _(_WANTED[turn.question.phase]) if turn.question else _("Next game")
        if turn.deadline:
            text = _("{what}: {n} s left", what=text, n=turn.seconds_left)
        if not (chatting and turn.question):
            return text
        if self._app.touch:
            return _("{turn}. Tap here to answer; your line will wait.", turn=text)
        return _("{turn}. Esc to answer; your line will wait.", turn=text)

    def _show_bar(self, text: str) -> None:
        """Show the alert bar with this text on the top screen, or remove it if there is none.

        The chat has a place for the bar beside its field, where a phone's keyboard spares it.
        """
        screen = self._app.screen
        holder = next(iter(screen.query("#alert")), screen) if text else None
        if self._bar and self._bar.parent is not holder:
            self._bar.remove()
            self._bar = None
        if holder and holder.is_mounted and holder.is_attached:
            if not self._bar:
                self._bar = AlertBar(markup=False)
                holder.mount(self._bar)
            if self._bar.content != text:
                self._bar.update(text)

    def _ring(self) -> None:
        if self._app.settings.bell == "on":
            self._app.bell()

    def _set_title(self, title: str) -> None:
        if title != self._title and (terminal := self._app.terminal):
            self._title = title
            terminal.set_title(title)
