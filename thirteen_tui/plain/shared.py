"""What a shared table adds to a game in lines: the company, the chat and the owner's words."""

from collections.abc import Iterable, Iterator

from thirteen_tui.club.session import Session
from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.club.views import Person
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.names import fold
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain import news
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.plain.table import TablePrompter
from thirteen_tui.plain.words import Word

_WORDS = (
    *(Word.SAY, Word.WHO, Word.NAME, Word.MUTE, Word.SIT),
    *(Word.START, Word.ADMIT, Word.LOCK, Word.REMOVE),
)


class SharedTablePrompter(TablePrompter):
    """One stay at the table that a session is at, as a player or a watcher."""

    handle: SharedGame

    def __init__(self, listener: Listener, session: Session) -> None:
        super().__init__(listener, SharedGame(session), *_WORDS)
        self._session, self._told = session, self.handle.room
        """The visitor's session, and the table as it stood when its news was last told."""

    def introduction(self, game: Game) -> Iterable[str]:
        return news.arrival(self.handle.room, game, self.translator)

    def news(self) -> Iterable[str]:
        _, told, self._told = self.translator, self._told, self.handle.room
        return *news.notices(self._session, _), *news.changes(told, self._told, _)

    def status(self) -> str:
        _, room = self.translator, self.handle.room
        if room.stage == "waiting" and room.is_owner:
            return _("When everyone is here, type start.")
        return super().status()

    async def interpret(self, line: str) -> None:
        self._session.stir()
        await super().interpret(line)

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, session, room = self.translator, self._session, self.handle.room
        match word:
            case Word.SAY:
                session.say(rest)
            case Word.WHO:
                return (news.person(each, _) for each in room.people)
            case Word.NAME:
                if await self.confirm(_("Change your name to {name}?", name=quote(rest))):
                    session.rename(rest)
                    return [_("Your name is now {name}.", name=session.name)]
            case Word.TABLE:
                return *await super().obey(word, rest), *self._stakes_to_come()
            case Word.MUTE:
                person = self._person(rest)
                session.mute(person.id, not person.muted)
                return [news.person(self._person(rest), _)]
            case Word.START:
                session.start()
            case Word.ADMIT:
                session.let_in(self._person(rest).id)
            case Word.LOCK:
                if room.locked or await self.confirm(_("Lock the table?")):
                    session.lock(not room.locked)
            case Word.REMOVE:
                person = self._person(rest)
                if await self.confirm(_("Remove {name} for good?", name=person.name)):
                    session.remove(person.id)
            case _:
                return await super().obey(word, rest)
        return ()

    def _stakes_to_come(self) -> Iterator[str]:
        _, company = self.translator, self.handle.company
        if company.staker not in ("", self.handle.me):
            yield _("Waiting for {player}.", player=company.staker)
        if ready := [player for player in self.handle.game.unstaked if player in company.ready]:
            yield _("Ready to stake: {players}.", players=", ".join(ready))

    def _person(self, name: str) -> Person:
        for person in (self._session.room() or self._told).people:
            if fold(person.name) == fold(name):
                return person
        raise Refusal(N_("nobody here is called {name}: who lists them"), name=quote(name))
