"""The menu, line by line: what one person can play alone."""

from collections.abc import Iterable
from contextlib import suppress

from thirteen_tui.engine.events import Table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.plain.daily import play_daily
from thirteen_tui.plain.loop import OwnSeat
from thirteen_tui.plain.prompter import Leave, Listener, Prompter
from thirteen_tui.plain.words import Word
from thirteen_tui.play.amounts import parse_amount
from thirteen_tui.play.host import lay_table
from thirteen_tui.play.profile import Profile, Series

_BOTS = 3


class Menu(Prompter):
    """Starts games, and comes back after each."""

    prompt = N_("Menu. Type play, or help for more.")

    def __init__(self, listener: Listener, profile: Profile, *words: Word) -> None:
        super().__init__(
            listener, Word.PLAY, *words, Word.LADDER, Word.DAILY, Word.BOTS, Word.CONTINUE
        )
        self.profile = profile

    @property
    def name(self) -> str:
        return self.listener.settings.name or self.translator(N_("Player"))

    async def run(self) -> None:
        """Take words until the person quits."""
        while True:
            await self.pause(self.translator(self.prompt))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, profile = self.translator, self.profile
        match word:
            case Word.PLAY | Word.LADDER:
                await self._play(profile.begin_rung(self.name, _))
            case Word.DAILY:
                with suppress(Leave):
                    await play_daily(profile, self.listener, None, Word.LEAVE)
            case Word.BOTS:
                bots = parse_amount(rest) if rest else _BOTS
                table = lay_table([self.name], bots, _, Table.purse, Table.minimum, Table.circuits)
                await self._play(profile.begin(table))
            case Word.CONTINUE:
                if not (number := profile.history.unfinished()):
                    raise Refusal(N_("there is no unfinished game"))
                await self._play(profile.resume(number))
            case _:
                return await super().obey(word, rest)
        return ()

    async def _play(self, series: Series) -> None:
        with suppress(Leave):
            await OwnSeat(self.listener, series, Word.LEAVE).play()
