"""The game at a shared table, as one visitor sees it."""

from collections.abc import Sequence

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import RoomView
from thirteen_tui.engine.events import Seating, Stake
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.seating import may_refill
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.series import Score
from thirteen_tui.ui.common.app import BaseApp, Commands
from thirteen_tui.ui.table.entries import Company
from thirteen_tui.ui.table.keys import PLAYING_HELP, SHARED_HELP
from thirteen_tui.ui.table.source import LiveSource
from thirteen_tui.ui.table.title import Heading


class SharedSource(LiveSource):
    """One game of a room. Among people the room keeps the time; alone, it waits for this screen."""

    HELP = (*PLAYING_HELP, *SHARED_HELP)

    def __init__(self, app: BaseApp, session: Session, room: RoomView) -> None:
        self._session, self._room, self._turn = session, room, session.turn()
        super().__init__(app, session.starting_game(), self._turn.ledger)
        self._score = room.score
        self.company = _company_at(room)

    @property
    def _is_current(self) -> bool:
        """False once the room has gone on, and this screen is about to be replaced."""
        room = self._session.room()
        return room is not None and room.number == self._room.number

    @property
    def game(self) -> Game:
        return self._turn.game

    @property
    def people(self) -> Sequence[str]:
        name, game = self._room.seat_name, self.scene.game
        return (name,) if name in game.purses and name not in game.bots else ()

    @property
    def own_pace(self) -> bool:
        return self._turn.alone

    @property
    def coached(self) -> bool:
        return super().coached and self._room.coached

    @property
    def score(self) -> Score:
        """As it stood before this game, until the screen has shown the end."""
        return self._room.score if self.scene.game.ended else self._score

    def set_auto(self, on: bool) -> None:
        self._session.set_auto(on)
        self._read_turn()

    def room_changed(self) -> bool:
        room = self._session.room()
        self._read_turn()
        if not self.own_pace:
            self.playback.resume()  # Someone has come, so the game no longer waits.
        if not (room and self._is_current) or room is self._room:
            return False
        self._room, self.company = room, _company_at(room)
        return True

    def next_step(self) -> Step | None:
        self._read_turn()
        return self._session.next_step() if self._is_current else None

    def expects_step(self) -> bool:
        if self._is_current and self.in_view():
            self._session.seen()
        return self._is_current and self._turn.expects_step

    def slowness(self) -> float:
        """A viewer who has fallen behind is shown the steps faster."""
        usual = super().slowness() if self.own_pace else PACES[self._turn.pace]
        return usual / (1 + self._session.steps_waiting)

    def question(self) -> Question | None:
        question, scene = self._turn.question, self.scene
        if not (question and self._is_current) or question.turn != scene.game.turn:
            return None
        # Other people's stakes and arrivals do not interrupt one's own stake.
        aside = question.phase is Phase.STAKES and isinstance(scene.event, Stake | Seating)
        return question if aside or self.caught_up() else None

    def answer(self, question: Question, amount: int) -> None:
        try:
            self._session.answer(question, amount)
        finally:
            self._read_turn()

    def mark_hinted(self) -> None:
        self._session.mark_hinted()

    def finish(self) -> None:
        if self._is_current:
            self.app.go_home()

    def clock(self) -> int | None:
        turn = self._turn
        shown = self.scene.game.turn == turn.game.turn and not turn.game.ended
        return turn.seconds_left if shown else None

    def commands(self) -> Commands:
        commands = super().commands()
        if self._room.role == "watcher":
            commands["join"] = self._session.sit
        elif self._is_broke() and not self._turn.wants_purse:
            commands["refill"] = self._session.ask_for_purse
        return commands

    def heading(self, heading: Heading) -> Heading:
        _, room, details = self.app.translator, self._room, heading.details
        if guest_pass := room.role == "player" and self._session.me().guest_pass:
            details = (_("your pass {letters}", letters=guest_pass), *details)
        elif not room.walk_in:
            details = (_("code {code}", code=room.code), *details)
        return heading._replace(title=_("Table {number}", number=str(room.number)), details=details)

    def call(self, call: Call) -> Call:
        return super().call(call._replace(line=self._standing_notice() or call.line))

    def _read_turn(self) -> None:
        """Once for each step, answer or change, since one frame looks at it many times."""
        if self._is_current:
            self._turn = self._session.turn()

    def _standing_notice(self) -> str:
        """What this visitor needs to know more than the run's own story."""
        _, turn, role, game = self.app.translator, self._turn, self._room.role, self.scene.game
        if turn.stalled:
            return _("The server cannot save just now. The table waits.")
        if role == "asking":
            return _("You have asked the owner for a seat.")
        if role == "watcher":
            return _("The game is paused until a player is back.") if turn.paused else ""
        if turn.sitting_out:
            return _("You are sitting out. Any key or tap brings you back.")
        if turn.paused:
            return _("The game is paused. Any key or tap sets it going.")
        if not self.me and self._room.walk_in and game.table.circuits:
            return _("You are in the next game. This one is short.")
        if not self.me or self.me in game.away or turn.wants_purse:
            return _("You will be dealt in after this run.")
        return _("You have no chips. Take a fresh purse.") if self._is_broke() else ""

    def _is_broke(self) -> bool:
        return all(may_refill(game, self.me) for game in (self.scene.game, self.game))


def _company_at(room: RoomView) -> Company:
    remarks = tuple((line.name, line.text) for line in room.chat if not line.news)
    return Company(remarks, room.dropped, room.removed)
