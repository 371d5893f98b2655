"""The daily: five endgames, from easy to hard, which are the same for everyone on a date."""

from datetime import date, timedelta
from random import Random

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.i18n import Translator
from thirteen_tui.play.endgame_words import loss_words
from thirteen_tui.play.endgames import Course, Endgame, Verdict
from thirteen_tui.play.positions import KINDS, Diagram, find_position, points_lost
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import POSITIONS, Dailies, DailyAnswer

_DAYS_LISTED = 60


class Daily(Course):
    """One sitting at one day's positions.

    With no `day` it is today's, unless yesterday's was under way at midnight. That one still counts
    for the streak, whereas a day to come is only practice, and nothing of it is saved.
    """

    def __init__(self, profile: Profile, today: date, day: date | None = None) -> None:
        self._saved = Dailies(profile.database, profile.owner)
        yesterday = today - timedelta(days=1)
        begun = self._saved.answers(yesterday)
        carried_over = 0 < len(begun) < POSITIONS and begun[0].on_time
        self._today, self._is_chosen = today, day is not None
        self.day = day or (yesterday if carried_over else today)
        self._on_time = self.day == today or (self.day == yesterday and carried_over)
        self.answers = self._saved.answers(self.day) if self.day <= today else []
        self._to_go_over: list[int] = []

    @property
    def finished(self) -> bool:
        return len(self.answers) == POSITIONS

    @property
    def points(self) -> int:
        """The score: the points of chance that the answers so far have lost."""
        return sum(answer.lost for answer in self.answers)

    def is_superseded(self, today: date) -> bool:
        """Whether to move on to a newer day: this one is past, unasked for and not under way."""
        return not self._is_chosen and self.day < today and len(self.answers) in (0, POSITIONS)

    def title(self, endgame: Endgame | None, _: Translator) -> tuple[str, ...]:
        name = _("Daily {day}", day=self.day)
        if not endgame:
            return (name,)
        return name, _("{number} of {all}", number=endgame.number + 1, all=POSITIONS)

    def terms(self, _: Translator) -> str:
        if self.finished:
            return ""
        if self.day > self._today:
            return _("A day to come is only practice.")
        return _("You answer once.") if self._on_time else _("Not for the streak.")

    def go_over_answers(self) -> None:
        """Have the course put the answered positions again, each with its verdict."""
        self._to_go_over = list(range(len(self.answers)))

    async def next(self, name: str, _: Translator) -> Endgame | None:
        """The day's next position to answer or to go over, or None after the last.

        Each is made up when someone first reaches it, and is then kept for everyone.
        """
        number = self._to_go_over.pop(0) if self._to_go_over else len(self.answers)
        if number == POSITIONS:
            return None
        while len(kept := self._saved.positions(self.day)) <= number:
            self._saved.keep_positions(self.day, [*kept, await _make_up(self.day, len(kept))])
        endgame = Endgame.at(Diagram(*kept[number]), name, f"{self.day}/{number}", _)
        return endgame._replace(number=number)

    async def earlier_verdict(self, endgame: Endgame, _: Translator) -> Verdict | None:
        """The verdict on a position that has been answered already, or else None.

        The points that the answer lost stand, even if it would now be weighed otherwise.
        """
        if endgame.number >= len(self.answers):
            return None
        amount, lost, _on_time = self.answers[endgame.number]
        verdict = await endgame.judge(amount, _)
        return verdict._replace(headline=loss_words(lost, verdict.advice, _), solved=not lost)

    def score_lines(self, _: Translator) -> list[str]:
        return [_("Points of chance lost: {points}.", points=self.points), self.streak_line(_)]

    def streak_line(self, _: Translator) -> str:
        if not all(answer.on_time for answer in self.answers):
            return _("Not today's: it adds to no streak.")
        streak, _best = self._saved.streaks(self._today)
        return _.plural("Streak: {n} day.", "Streak: {n} days.", streak)

    def line_to_share(self, _: Translator) -> str:
        """The result as a line to send to friends. It names no amount, so gives nothing away."""
        marks = "".join("x" if answer.lost else "+" for answer in self.answers)
        return _(
            "Thirteen {day} {marks} lost {points}", day=self.day, marks=marks, points=self.points
        )

    def members_scores(self) -> list[tuple[int, str, int]]:
        """Each member's place, name and points lost. Ties share the place."""
        scores = self._saved.members_scores(self.day)
        losses = [lost for _name, lost in scores]
        return [(losses.index(lost) + 1, name, lost) for name, lost in scores]

    def _note(self, endgame: Endgame, advice: Advice) -> None:
        answer = DailyAnswer(advice.offered, points_lost(advice), self._on_time)
        if self.day > self._today:
            self.answers.append(answer)
        else:
            self._saved.note(self.day, endgame.number, answer)
            self.answers = self._saved.answers(self.day)


def past_dailies(profile: Profile, _: Translator) -> dict[date, str]:
    """The latest days that someone has finished, newest first, each with its score in words."""
    return {
        day: _.plural("{day}: {n} point lost", "{day}: {n} points lost", lost, day=day)
        for day, lost in Dailies(profile.database, profile.owner).latest(_DAYS_LISTED)
    }


async def _make_up(day: date, number: int) -> Diagram:
    """Make up the position that has this number in a day's daily.

    A day has one position from each pair of kinds, from easy to hard.
    """
    roll = Random(str(day)).random
    kinds = [KINDS[2 * pair + (roll() < 0.5)] for pair in range(POSITIONS)]
    return await find_position(kinds[number], f"{day}/{number}")
