"""The menu, line by line: what one person can play alone."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.plain.form import SettingsForm, TermsForm
from thirteen_tui.plain.history import HistoryPrompter
from thirteen_tui.plain.practice import career_lines, play_course, play_daily, tell_answers
from thirteen_tui.plain.prompter import GoBack, Listener, Prompter
from thirteen_tui.plain.table import TablePrompter
from thirteen_tui.plain.words import Word
from thirteen_tui.play.endgames import Endgames
from thirteen_tui.play.history import HistoryLine
from thirteen_tui.play.old_game import old_game
from thirteen_tui.play.own_game import OwnGame
from thirteen_tui.play.place import has_place, return_to, return_to_place
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.play.terms import Terms, last_terms

if TYPE_CHECKING:
    from thirteen_tui.club.session import Session


class PlainMenu(Prompter):
    """Starts games, and comes back after each."""

    prompt = N_("Menu. Type play, old for the old game, or help for more.")
    session: "Session | None" = None
    may_share = False
    """Whether the person may open a table that others can join."""
    pace = Terms.pace
    """The pace that the form offers for such a table."""

    def __init__(self, listener: Listener, profile: Profile, *words: Word) -> None:
        super().__init__(
            listener,
            Word.PLAY,
            *words,
            Word.OLD,
            Word.OPEN,
            Word.LADDER,
            Word.DAILY,
            Word.ANSWERS,
            Word.ENDGAMES,
            Word.CAREER,
            Word.HISTORY,
            Word.BOTS,
            Word.CONTINUE,
            Word.SETTINGS,
        )
        self.profile = profile

    @property
    def name(self) -> str:
        return self.listener.name

    async def run(self) -> None:
        """Take words until the person quits."""
        while True:
            if line := await self.console.ask(self.translator(self.prompt)):
                with self.explaining():
                    await self.interpret(line)

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, profile = self.translator, self.profile
        match word:
            case Word.PLAY | Word.LADDER:
                await self._play(Series.begin_rung(profile, self.name, _))
            case Word.DAILY:
                with suppress(GoBack):
                    await play_daily(profile, self.listener, None, Word.LEAVE)
            case Word.ANSWERS:
                await tell_answers(profile, self.listener, rest)
            case Word.ENDGAMES:
                with suppress(GoBack):
                    await play_course(Endgames(profile), self.listener, Word.LEAVE)
            case Word.CAREER:
                return await career_lines(profile, self.listener)
            case Word.HISTORY:
                with suppress(GoBack):
                    await HistoryPrompter(self.listener, profile, self.resume).run()
            case Word.BOTS:
                await self.open_table(Terms(access="alone").changed({"bots": rest} if rest else {}))
            case Word.OPEN:
                with suppress(GoBack):
                    await self.open_table(await self._ask_for_terms())
            case Word.OLD:
                await self._play(old_game(profile, self.name, _))
            case Word.SETTINGS:
                with suppress(GoBack):
                    await SettingsForm(self.listener, profile, self.session).fill_in()
            case Word.CONTINUE:
                await self.go_on()
            case _:
                return await super().obey(word, rest)
        return ()

    async def go_on(self, *, arriving: bool = False) -> None:
        """Go to the game that is waiting."""
        if not (arriving or has_place(self.profile, self.session)):
            raise Refusal(N_("there is no unfinished game"))
        if series := return_to_place(self.profile, self.session, arriving=arriving):
            await self._play(series)

    async def resume(self, line: HistoryLine) -> None:
        if series := return_to(line, self.profile, self.session):
            await self._play(series)

    async def _ask_for_terms(self) -> Terms:
        preferences = self.profile.preferences
        form = TermsForm(
            self.listener, last_terms(preferences, self.pace), may_share=self.may_share
        )
        await form.fill_in()
        form.terms.remember(preferences)
        form.terms.check_purse()
        return form.terms

    async def open_table(self, terms: Terms) -> None:
        table = terms.table([self.name], self.translator)
        await self._play(Series.begin(self.profile, table, wins=terms.wins))

    async def _play(self, series: Series) -> None:
        await TablePrompter(self.listener, OwnGame(series, self.translator)).stay()
