"""A shared table, line by line: news is said as it comes, while lines are being read."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from math import ceil

from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.club.session import Session
from thirteen_tui.club.views import Person, RoomView, Turn
from thirteen_tui.engine.events import Settle
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain import news
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.plain.seat import Seat
from thirteen_tui.plain.words import Word, is_word
from thirteen_tui.play.replay import Recording

_WARNING_SECONDS = 6
_WORDS = (
    Word.SAY,
    Word.WHO,
    Word.MUTE,
    Word.SIT,
    Word.REMATCH,
    Word.START,
    Word.ADMIT,
    Word.LOCK,
    Word.REMOVE,
    Word.LEAVE,
)


class SharedSeat(Seat):
    """One stay at the table that a session is at, as a player or a watcher."""

    def __init__(self, listener: Listener, session: Session, room: RoomView) -> None:
        super().__init__(listener, *_WORDS)
        self._session, self._room = session, room
        self._changed = asyncio.Event()
        self._status = ""
        self._asked_at = 0.0
        """When the open question was put, in the event loop's time."""
        self._missed = False
        """Whether a question has passed unanswered since the last line."""
        self._warned_of: float | None = None
        self._dealing: tuple[int, int] | None = None
        """The game and the run whose cards the banker has said to turn."""

    @property
    def game(self) -> Game:
        return self._session.turn().game

    async def stay(self) -> None:
        """Tell the news and take lines, until the person leaves or loses the table."""
        session = self._session
        session.on_room_change = self._changed.set
        session.set_auto(self.listener.auto)
        self.console.say(*news.arrival(self._room, session.starting_game(), self.translator))
        tasks = asyncio.create_task(self._tell()), asyncio.create_task(self._listen())
        try:
            await next(iter(asyncio.as_completed(tasks)))
        finally:
            for task in tasks:
                task.cancel()

    def answer(self, question: Question, amount: int) -> None:
        self._session.answer(question, amount)
        if question.phase is Phase.FLIP:
            self._dealing = self._room.number, self.game.runs_done

    def mark_hinted(self) -> None:
        self._session.mark_hinted()

    def recording(self) -> Recording:
        return self._session.profile.recording(self._room.number)

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, session, room = self.translator, self._session, self._room
        advises = word in (Word.CHANCES, Word.HINT, Word.REVIEW)
        if advises and not (room.coached or room.stage == "over"):
            raise Refusal(N_("hints are not allowed at this table"))
        match word:
            case Word.SAY:
                session.say(rest)
            case Word.WHO:
                return (news.person(each, _) for each in room.people)
            case Word.MUTE:
                person = self._person(rest)
                session.mute(person.id, not person.muted)
                return [news.person(self._person(rest), _)]
            case Word.SIT if room.role == "player":
                session.ask_for_purse()
            case Word.SIT:
                session.sit()
            case Word.REMATCH if room.stage != "over":
                raise Refusal(N_("the game is not over yet"))
            case Word.REMATCH:
                session.vote(not room.voted)
            case Word.START:
                session.start()
            case Word.ADMIT:
                session.let_in(self._person(rest).id)
            case Word.LOCK:
                if room.locked or await self._confirm(_("Lock the table?")):
                    session.lock(not room.locked)
            case Word.REMOVE:
                person = self._person(rest)
                if await self._confirm(_("Remove {name} for good?", name=person.name)):
                    session.remove(person.id)
            case Word.LEAVE:
                if room.role != "player" or await self._confirm(_("Give up your seat?")):
                    session.leave()
            case Word.QUIT:
                if room.role != "player" or await self._confirm(_("Quit in the middle of play?")):
                    raise EOFError
            case _:
                lines = await super().obey(word, rest)
                session.set_auto(self.listener.auto)
                return lines
        return ()

    async def _listen(self) -> None:
        _, session = self.translator, self._session
        while session.room():
            line = await self.console.ask()
            was_sitting_out, room = session.stir(), self._room
            late, self._missed = self._line_is_late(), False
            with self.explaining():
                if late and self.question and not is_word(line):
                    raise Refusal(N_("too late: that question has passed"))
                if line or self.question:
                    await self.interpret(line)
                elif room.stage == "over" and room.role == "player" and not room.voted:
                    session.vote(True)
                elif not was_sitting_out:
                    self.console.say(self._status or _("It is not your turn."))
            if self.question and session.room():
                self.console.say(self.prompt(self.question))

    def _line_is_late(self) -> bool:
        """Whether the line just read was begun before the open question was put.

        With no terminal its first key is not seen, so it counts as meant for any missed question.
        """
        begun_at = self.console.line_begun_at
        return self._missed if begun_at is None else begun_at < self._asked_at

    async def _tell(self) -> None:
        _, session, commentary = self.translator, self._session, self.commentary
        while room := session.room():
            self._changed.clear()
            commentary.me, self.removed = room.seat_name, room.removed
            if step := session.next_step():
                self.console.say(*commentary.tell(step))
                if isinstance(step.event, Settle) and not step.after.decided:
                    await self.say_standings(step.after, with_chances=room.coached)
                continue
            turn = session.turn()
            self.console.say(*news.notices(session, _), *news.changes(self._room, room, turn, _))
            self._room = room
            self._ask(turn)
            if not (turn.alone and news.needs_purse(room, turn)):
                session.seen()
            session.standings_seen()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._warn(turn)):
                    await self._changed.wait()

    def _ask(self, turn: Turn) -> None:
        """Say what the table wants now, if that is new."""
        status = news.status(self._room, turn, self.translator)
        if status != self._status:
            self.console.say(status)
        self._status, question = status, turn.question
        if not (question and self.is_open(question)):
            self._asked_at = asyncio.get_running_loop().time()
            # With `auto`, a cut or a card is not missed: the person has asked to be spared it.
            if self.question and (self.question.phase in WEIGHED or not turn.auto):
                self._missed = True
        dealing = self._dealing == (self._room.number, turn.game.runs_done)
        if not question:
            self.question = None
        elif question.phase is Phase.FLIP and dealing:
            self._session.answer(question)
        elif self.pose(question, turn.ledger):
            if self.listener.settings.bell == "on" and not turn.alone:
                self.console.ring()
            self.console.say(self.prompt(question))

    def _warn(self, turn: Turn) -> float | None:
        """Warn once that the deadline is near. If it is not near yet, give the time to warn."""
        if not (self.question and turn.deadline) or turn.deadline == self._warned_of:
            return None
        left = turn.deadline - asyncio.get_running_loop().time()
        if left > _WARNING_SECONDS:
            return turn.deadline - _WARNING_SECONDS
        self._warned_of, _ = turn.deadline, self.translator
        self.console.say(_.plural("{n} second left.", "{n} seconds left.", max(1, ceil(left))))
        return None

    async def _confirm(self, question: str) -> bool:
        _ = self.translator
        if not (agreed := await self.agrees(question)):
            self.console.say(_("Nothing has changed."))
        return agreed

    def _person(self, name: str) -> Person:
        for person in (self._session.room() or self._room).people:
            if fold(person.name) == fold(name):
                return person
        raise Refusal(N_("nobody here is called {name}: who lists them"), name=quote(name))
