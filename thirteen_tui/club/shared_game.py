"""The game at a shared table, as one visitor's front holds it."""

from collections.abc import Sequence
from functools import partial

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import RoomView, TurnView
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.seating import holds_bank, may_refill
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.handle import Actions, Company, GameHandle
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.loop import is_forced
from thirteen_tui.play.place import AT_A_TABLE, note_leaving, note_place
from thirteen_tui.play.replay import Recording


class SharedGame(GameHandle):
    """The handle on the game at a shared table, for one stay there as a player or a watcher."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.profile, session.viewer)
        self._session = session
        self._closed = self._is_my_place = False
        room = session.room()
        assert room, "the session is at no table"
        self.room: RoomView = room
        self._turn: TurnView = session.turn()
        """The game as it stood when the table was last read.

        It is kept, as `room` is, because a frame looks at both often.
        """
        self._score_before = room.score
        self._take_in(room)
        self._note_stakes()

    @property
    def is_open(self) -> bool:
        """Whether this handle is still good: it is not closed, and its person is at its table.

        A watcher who types their pass becomes someone else, and so needs a new handle.
        """
        room, same_person = self._session.room(), self._session.profile is self._profile
        return not self._closed and same_person and room is not None and room.code == self.room.code

    @property
    def number(self) -> int:
        return self.room.number

    @property
    def game(self) -> Game:
        return self._turn.game

    @property
    def ledger(self) -> Ledger:
        return self._turn.ledger

    @property
    def people(self) -> tuple[str, ...]:
        return (self.room.seat_name,) if self.room.seat_name else ()

    @property
    def own_pace(self) -> bool:
        return self._turn.alone

    @property
    def expects_step(self) -> bool:
        return self._turn.expects_step or (self.skipping and not self.game.ended)

    @property
    def seconds_left(self) -> int | None:
        return self._turn.seconds_left

    @property
    def question(self) -> Question | None:
        """What the player has to decide now, if anything.

        A held stake's question stays open, so that answering again changes the stake.
        """
        held = self._turn.held
        if held and not (self.skipping or is_forced(held.question)):
            return held.question
        return super().question

    def offer(self, question: Question) -> int:
        return self.company.held or super().offer(question)

    def read(self) -> None:
        """Read how the table stands now."""
        if self.is_open and (room := self._session.room()):
            self._turn = self._session.turn()
            if room is not self.room:
                self._take_in(room)
            self._note_stakes()

    def pace(self, preferred: str) -> str:
        return super().pace(preferred if self.own_pace else self._turn.pace)

    def next_step(self) -> Step | None:
        self.read()
        return super().next_step()

    def seen(self) -> None:
        self._session.seen()
        self._session.standings_seen()

    def score(self, shown: Game) -> Score:
        return self.room.score if shown.ended else self._score_before

    def recordings(self) -> Sequence[Recording]:
        if not self.game.ended and (refusal := self.why_not_coached()):
            raise refusal
        return self._profile.recordings([self.number])

    def set_auto(self, on: bool) -> None:
        if self.is_open:
            self._session.set_auto(on)
            self.read()

    def why_not_coached(self) -> Refusal | None:
        if not self.room.coached:
            return Refusal(N_("hints are not allowed at this table"))
        return super().why_not_coached()

    def actions(self, shown: Game) -> Actions:
        session = self._session
        if shown.ended:
            return super().actions(shown)
        if self.room.role == "watcher":
            return {"join": session.sit}
        if self._turn.sitting_out:
            return {"come_back": session.stir}
        if self._is_broke(shown):
            return {} if self._turn.wants_purse else {"refill": session.ask_for_purse}
        return super().actions(shown)

    def notice(self, shown: Game, _: Translator) -> str:
        turn, room = self._turn, self.room
        if turn.stalled:
            return _("The server cannot save just now. The table waits.")
        if room.role == "asking":
            return _("You have asked the owner for a seat.")
        if shown.ended:
            return super().notice(shown, _)
        if room.stage == "waiting":
            wait = _("Waiting for {name} to start.", name=room.owner)
            return _("Start when your friends are in.") if room.is_owner else wait
        if room.role == "watcher":
            return _("The game is paused until a player is back.") if turn.paused else ""
        if turn.sitting_out:
            return _("You are sitting out.")
        if self.me not in shown.purses and room.walk_in and shown.table.circuits:
            return _("You are in the next game. This one is short.")
        if self.me not in shown.purses or self.me in shown.away or turn.wants_purse:
            return _("You will be dealt in after this run.")
        if self._is_broke(shown):
            return _("You have no chips. Take a fresh purse.")
        if self.question and turn.staker not in ("", self.me) and shown.turn == turn.game.turn:
            if held := self.company.held:
                return _("Your stake of {n} is held. You can still change it.", n=held)
            return _("{player} stakes first. Wait to see it, or answer now.", player=turn.staker)
        return super().notice(shown, _)

    def title(self, _: Translator) -> tuple[str, ...]:
        room, title = self.room, _("Table {number}", number=str(self.number))
        if guest_pass := room.role == "player" and self._session.me().guest_pass:
            return title, _("your pass {letters}", letters=guest_pass)
        return (title,) if room.walk_in else (title, _("code {code}", code=room.code))

    def leaving_warning(self, _: Translator) -> str:
        room, game = self.room, self.game
        if room.role != "player" or self._waits_for_me():
            return ""
        warning = [_("Leave the table?")]
        if room.stage == "playing" and self.me:
            kept = _("Your chips stay in the standings.")
            warning.append(kept if game.table.circuits else _("You give up your chips."))
            if holds_bank(game, self.me):
                warning.append(_("Your bank plays on until it loses."))
        return " ".join(warning)

    def leave(self) -> None:
        self.read()
        if self._waits_for_me():
            self._session.step_away()
        else:
            self._session.leave()
        self.close()
        note_leaving(self._profile)

    def close(self) -> None:
        self._closed = True

    async def _next_change(self) -> None:
        await self._session.until_change(self._changed)
        self.read()

    def _ways_on(self) -> Actions:
        vote = partial(self._session.vote, not self.room.voted)
        return {"not_yet": vote} if self.room.voted else {"next_game": vote}

    def _open_question(self) -> Question | None:
        return self._turn.question

    def _give(self, question: Question, amount: int) -> None:
        try:
            self._session.answer(question, amount)
        finally:
            self.read()

    def _mark_hinted(self) -> None:
        self._session.mark_hinted()

    def _take_in(self, room: RoomView) -> None:
        self.room = room
        if room.stage != "over":
            self._score_before = room.score
        remarks = tuple((line.name, line.text) for line in room.chat if not line.news)
        self.company = Company(remarks, room.dropped, room.removed)
        if room.role == "player" and not self._is_my_place:
            self._is_my_place = True
            note_place(self._profile, AT_A_TABLE)

    def _note_stakes(self) -> None:
        turn = self._turn
        held = turn.held.question.clamp(turn.held.amount) if turn.held else 0
        self.company = self.company._replace(staker=turn.staker, ready=turn.ready, held=held)

    def _waits_for_me(self) -> bool:
        """Whether the game is against bots alone, and so can stand still until I come back."""
        return self.room.stage == "playing" and self.own_pace and bool(self.me)

    def _is_broke(self, shown: Game) -> bool:
        return may_refill(shown, self.me) and may_refill(self.game, self.me)

    def _what_comes_next(self, _: Translator) -> str:
        room = self.room
        if not room.voters:
            return _("Another game?")
        names = ", ".join(room.voters)
        return _("Ready, {n} of {all}: {names}", n=len(room.voters), all=room.present, names=names)
