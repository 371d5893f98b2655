"""The daily, line by line."""

from collections.abc import Iterable, Iterator
from datetime import date

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import name_of, prospect_line
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.plain import reports
from thirteen_tui.plain.prompter import Listener, Prompter
from thirteen_tui.plain.words import Word, is_word
from thirteen_tui.play import endgame_words
from thirteen_tui.play.amounts import parse_amount
from thirteen_tui.play.daily import Daily
from thirteen_tui.play.endgames import Endgame
from thirteen_tui.play.profile import Profile

_MEMBERS_TOLD = 10


async def play_daily(profile: Profile, listener: Listener, day: date | None, *words: Word) -> None:
    """Ask the day's remaining positions, then say its result. `words` work at each question."""
    _, say = listener.translator, listener.console.say
    daily = Daily(profile, listener.console.now().date(), day)
    say(_("Daily {day}", day=daily.day))
    while endgame := await daily.next(listener.settings.name or _("Player"), _):
        say(daily.progress(endgame, _))
        amount = await _EndgamePrompter(listener, endgame, *words).ask()
        game, question = endgame.game, endgame.question
        advice = await think(advise, game, question, amount)
        assert advice
        daily.note(endgame, advice)
        say(endgame_words.verdict(advice, _), await think(hint_line, game, question, advice, _))
    say(_("Points of chance lost: {points}.", points=sum(daily.losses)), daily.streak_line(_))
    for place, name, lost in daily.members_scores()[:_MEMBERS_TOLD]:
        say(_("No. {place}: {name}, who lost {points}.", place=place, name=name, points=lost))
    say(_("To share:"), daily.line_to_share(_))


class _EndgamePrompter(Prompter):
    """Asks one position's question. It offers no amount, so a stray Enter cannot spend the try."""

    def __init__(self, listener: Listener, endgame: Endgame, *words: Word) -> None:
        super().__init__(listener, Word.TABLE, Word.IF, *words)
        self._endgame = endgame

    async def ask(self) -> int:
        _, question = self.translator, self._endgame.question
        asked = _("Your stake") if self._endgame.game.capital else _("Your capital")
        prompt = _(
            "{asked}, from {least} to {most}?",
            asked=asked,
            least=question.least,
            most=question.most,
        )
        self.console.say(*self._position())
        while True:
            line = await self.console.ask(prompt)
            with self.explaining():
                if not is_word(line):
                    return self._amount(line)
                await self.interpret(line)

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        if word is Word.IF:
            game, question = self._endgame.game, self._endgame.question
            return [prospect_line(game, question, self._amount(rest), self.translator)]
        return self._position() if word is Word.TABLE else await super().obey(word, rest)

    def _amount(self, text: str) -> int:
        self._endgame.question.check(amount := parse_amount(text))
        return amount

    def _position(self) -> Iterator[str]:
        _, endgame = self.translator, self._endgame
        yield endgame_words.situation(endgame, _)
        yield from reports.standings(endgame.game, endgame.question.player, _)
        for rival, stake in endgame_words.rivals_stakes(endgame, _).items():
            name = name_of(endgame.game, rival, _)
            yield _("{player} will stake {stake}.", player=name, stake=stake)
        yield from endgame_words.habits(endgame, _)
