"""Endgames, the daily and the career, line by line."""

from collections.abc import Iterable
from datetime import date

from thirteen_tui.analysis.prospects import prospect_line
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain.prompter import Listener, Prompter
from thirteen_tui.plain.words import Word, is_word
from thirteen_tui.play.amounts import parse_amount
from thirteen_tui.play.career import Career
from thirteen_tui.play.daily import Daily, past_dailies
from thirteen_tui.play.endgames import Course, Endgame
from thirteen_tui.play.profile import Profile

_MEMBERS_TOLD = 10


async def play_course(course: Course, listener: Listener, *words: Word) -> None:
    """Ask a course's remaining endgames, and judge each answer. `words` work at each question."""
    _, say = listener.translator, listener.console.say
    while endgame := await course.next(_name(listener), _):
        say(course.introduction(endgame, _), *endgame.description(_))
        if not (verdict := await course.earlier_verdict(endgame, _)):
            amount = await _EndgamePrompter(listener, endgame, *words).ask()
            verdict = await course.answer(endgame, amount, _)
        say(verdict.headline, verdict.reasons)


async def play_daily(profile: Profile, listener: Listener, day: date | None, *words: Word) -> None:
    """Ask a day's positions, or go over a finished day's answers, and then give the score."""
    _, say = listener.translator, listener.console.say
    daily = Daily(profile, listener.console.now().date(), day)
    if daily.finished:
        daily.go_over_answers()
    await play_course(daily, listener, *words)
    say(*daily.score_lines(_))
    for place, name, lost in daily.members_scores()[:_MEMBERS_TOLD]:
        say(_("No. {place}: {name}, who lost {points}.", place=place, name=name, points=lost))
    say(_("To share:"), daily.line_to_share(_))


async def tell_answers(profile: Profile, listener: Listener, typed: str) -> None:
    """Go over a finished daily: the one of the date that was typed, or else the latest."""
    days = {str(day): day for day in past_dailies(profile, listener.translator)}
    if not days:
        raise Refusal(N_("you have not finished a daily yet"))
    latest = next(iter(days))
    if not (day := days.get(typed or latest)):
        raise Refusal(
            N_("{text} is not the date of a daily that you finished lately, such as {day}"),
            text=quote(typed),
            day=latest,
        )
    await play_daily(profile, listener, day)


async def career_lines(profile: Profile, listener: Listener) -> Iterable[str]:
    career = Career(profile)
    for game in career.unreviewed:
        await career.review(game)
    _ = listener.translator
    lines = [str(line) for line in career.lines(listener.console.now().date(), _)]
    return [*lines, _(Word.ANSWERS.value)] if past_dailies(profile, _) else lines


def _name(listener: Listener) -> str:
    return listener.settings.name or listener.translator(N_("Player"))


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
        if word is Word.TABLE:
            return self._endgame.description(self.translator)
        return await super().obey(word, rest)

    def _amount(self, text: str) -> int:
        self._endgame.question.check(amount := parse_amount(text))
        return amount
