"""The history and its reviews, line by line."""

from collections.abc import Awaitable, Callable, Iterable
from itertools import islice

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.report import report_lines
from thirteen_tui.analysis.review import review
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain.prompter import GoBack, Listener, Prompter
from thirteen_tui.plain.words import Word
from thirteen_tui.play.history import HistoryLine, history_lines
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording

_LINES_AT_ONCE = 10


async def tell_review(recording: Recording, listener: Listener) -> None:
    _ = listener.translator
    listener.console.say(_("Reviewing the game. It takes a few seconds."))
    found = await review(*recording)
    listener.console.say(*await think(lambda: report_lines(found, _, chart=False)))


class HistoryPrompter(Prompter):
    """Reads out the history, newest first, and takes the words that act on one of its lines."""

    def __init__(
        self, listener: Listener, profile: Profile, go_on: Callable[[HistoryLine], Awaitable[None]]
    ) -> None:
        """`go_on` takes the person to a game or a series that is unfinished."""
        words = Word.MORE, Word.REVIEW_GAME, Word.CONTINUE_GAME, Word.DELETE, Word.LEAVE
        super().__init__(listener, *words)
        self._profile, self._go_on = profile, go_on
        self._unread = history_lines(profile, self.translator)
        self._told: dict[str, HistoryLine] = {}

    async def run(self) -> None:
        """Take words until an empty line is typed. Playing on, like `leave`, raises `GoBack`."""
        _ = self.translator
        self.console.say(*self._more() or [_("No games yet. Yours will be kept here.")])
        if self._told:
            await self.pause(_("Type review and a number, or help for more. Enter goes back."))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _ = self.translator
        match word:
            case Word.MORE:
                return self._more() or [_("That is all.")]
            case Word.REVIEW_GAME:
                await self._review(self._line(rest))
            case Word.CONTINUE_GAME:
                if not (line := self._line(rest)).goes_on:
                    raise Refusal(N_("there is no more of that to play"))
                await self._go_on(line)
                raise GoBack
            case Word.DELETE:
                line = self._line(rest)
                if await self.agrees(line.question_for_deleting(_)):
                    self._profile.history.delete(line.last_game)
                    del self._told[str(line.number)]
                    return [_("Deleted.")]
            case _:
                return await super().obey(word, rest)
        return ()

    def _more(self) -> list[str]:
        lines = list(islice(self._unread, _LINES_AT_ONCE))
        self._told |= {str(line.number): line for line in lines}
        return list(map(self._worded, lines))

    def _line(self, typed: str) -> HistoryLine:
        """The line with this number or, if none was typed, the newest."""
        if not (line := self._told.get(typed or next(iter(self._told), ""))):
            raise Refusal(N_("{text} is not a number in the list"), text=quote(typed))
        return line

    async def _review(self, line: HistoryLine) -> None:
        """Review a game or, one at a time for as long as the person likes, those of a series."""
        _, profile = self.translator, self._profile
        numbers = profile.history.games_of_series(line.last_game)
        for place, number in enumerate(numbers, 1):
            if place > 1 and not await self.agrees(_("Review the next game?")):
                return
            if line.is_series:
                self.console.say(_("Game {n} of {all}.", n=place, all=len(numbers)))
            await tell_review(profile.recording(number), self.listener)

    def _worded(self, line: HistoryLine) -> str:
        _ = self.translator
        title = N_("Series {number}") if line.is_series else N_("Game {number}")
        date = (
            f"{line.started.astimezone(self.console.zone):%Y-%m-%d %H:%M}" if line.started else ""
        )
        result = line.result if line.net is None else f"{line.result}, {_.signed(line.net)}"
        parts = (
            ", ".join(filter(None, (_(title, number=str(line.number)), date, result))),
            f"{_('Players')}: {line.players}",
            line.winner and f"{_('Winner')}: {line.winner}",
        )
        return " ".join(f"{part}." for part in parts if part)
