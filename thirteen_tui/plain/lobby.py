"""A server's menu, line by line: all that there is at home, and the shared tables."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from thirteen_tui.club.session import Session
from thirteen_tui.errors import N_, sentence
from thirteen_tui.plain import news, reports
from thirteen_tui.plain.console import Console
from thirteen_tui.plain.devices import DevicesPrompter
from thirteen_tui.plain.menu import PlainMenu
from thirteen_tui.plain.prompter import GoBack, Listener
from thirteen_tui.plain.shared import SharedTablePrompter
from thirteen_tui.plain.words import Word
from thirteen_tui.play.terms import Terms
from thirteen_tui.settings import defaults_for
from thirteen_tui.store.database import StoreError

_WORDS = Word.TABLES, Word.JOIN, Word.WATCH, Word.WHO, Word.NAME, Word.LEADERBOARD, Word.DEVICES
_LEADERS_TOLD = 10


async def visit_in_lines(
    console: Console, environ: Mapping[str, str], code: str | None, session: Session
) -> None:
    """Run a whole visit, until the person quits or their input ends."""
    settings = defaults_for(environ).changed(session.profile.preferences.load())
    with suppress(EOFError):
        await Lobby(Listener(console, settings), session).visit(code)


class Lobby(PlainMenu):
    """A server's menu. When a word leads to a table, it waits until the person has left it."""

    prompt = N_("Menu. Type play, tables, open, ladder, or help for more.")

    def __init__(self, listener: Listener, session: Session) -> None:
        super().__init__(listener, session.profile, *_WORDS)
        self.session = self._session = session
        self.may_share, self.pace = not session.me().invited, session.me().pace

    @property
    def name(self) -> str:
        return self._session.name

    async def visit(self, code: str | None) -> None:
        """Greet, follow the table's code or guest's pass or else go to one's place, and run."""
        _, session = self.translator, self._session
        self.console.say(_("This is Thirteen. Your name here is {name}.", name=self.name))
        self.console.say(_(reports.FIRST_WORDS), *self._missed_game(), *news.notices(session, _))
        with self.explaining():
            if code:
                session.join(code)
            else:
                await self.go_on(arriving=True)
            await self._stay_at_table()
        await self.run()

    async def interpret(self, line: str) -> None:
        try:
            await super().interpret(line)
            await self._stay_at_table()
        except StoreError as error:
            raise Session.for_visitor(error) from None

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, session = self.translator, self._session
        match word:
            case Word.PLAY:
                session.play_now()
            case Word.TABLES:
                return list(self._tables()) or [_("No tables are open.")]
            case Word.JOIN | Word.WATCH:
                listed = {str(listing.number): listing.id for listing in session.lobby().rooms}
                if rest in listed:
                    session.enter(listed[rest], sit=word is Word.JOIN)
                else:
                    session.join(rest, sit=word is Word.JOIN)
            case Word.WHO:
                return [_("Here now: {names}.", names=", ".join(session.lobby().here))]
            case Word.LEADERBOARD:
                return list(self._leaders()) or [_("No members have played one another yet.")]
            case Word.DEVICES:
                with suppress(GoBack):
                    await DevicesPrompter(self.listener, session).run()
            case Word.NAME:
                session.rename(rest)
                return [_("Your name is now {name}.", name=self.name)]
            case _:
                return await super().obey(word, rest)
        return ()

    async def _stay_at_table(self) -> None:
        _, session = self.translator, self._session
        self.profile = session.profile  # A pass, or a device's code, changes who the visitor is.
        if session.room():
            if guest_pass := session.me().guest_pass:
                spelt = " ".join(guest_pass.replace("-", ""))
                self.console.say(_("If you drop, join with your pass: {code}.", code=spelt))
            await SharedTablePrompter(self.listener, session).stay()
        self.console.say(*news.notices(session, _))

    async def open_table(self, terms: Terms) -> None:
        if self.may_share and terms.access != "alone":
            self._session.open_room(terms)
        else:
            await super().open_table(terms)

    def _leaders(self) -> Iterator[str]:
        """The first few on the leaderboard, and the listener wherever they stand."""
        _ = self.translator
        for place, (name, rating, games, _runs, net) in enumerate(self._session.leaderboard(), 1):
            if place <= _LEADERS_TOLD or name == self.name:
                words = N_("No. {place}: {name}, rated {rating}. Games: {games}. Winnings: {net}.")
                if rating is None:
                    words = N_("{name} has no place yet. Games: {games}. Winnings: {net}.")
                yield _(words, place=place, name=name, rating=str(rating), games=games, net=net)

    def _tables(self) -> Iterator[str]:
        _ = self.translator
        for listing in self._session.lobby().rooms:
            number, players = str(listing.number), ", ".join(listing.players)
            yield (
                _(
                    "Table {number}, {state}: {players}.",
                    number=number,
                    state=_(listing.state),
                    players=players,
                )
                + " "
                + sentence(", ".join(listing.terms.summary(_)))
            )

    def _missed_game(self) -> Iterator[str]:
        _, number = self.translator, self._session.missed_game()
        if number and (result := self.profile.shared_result(number)) and result.place:
            yield _(
                "Your game ended while you were away. Your place: {place} of {seats}.",
                place=result.place,
                seats=result.seats,
            )
