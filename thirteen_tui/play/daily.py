"""The daily: five endgames, from easy to hard, which are the same for everyone on a date."""

from datetime import date
from random import Random

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.i18n import Translator
from thirteen_tui.play.endgames import Endgame
from thirteen_tui.play.positions import KINDS, Diagram, find_position, points_lost
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import POSITIONS, Dailies


class Daily:
    """One sitting at one day's positions. It is on time if it begins on that day."""

    def __init__(self, profile: Profile, today: date, day: date | None = None) -> None:
        self._today, self.day = today, day or today
        self._saved = Dailies(profile.database, profile.owner)
        self.losses = self._saved.losses(self.day)
        """The whole points lost at each position that has been answered."""

    @property
    def finished(self) -> bool:
        return len(self.losses) == POSITIONS

    async def next(self, name: str, _: Translator) -> Endgame | None:
        """The first position that has no answer, if any."""
        if self.finished:
            return None
        if not self._saved.positions(self.day):
            self._saved.keep_positions(self.day, await positions_for(self.day))
        number = len(self.losses)
        position = Diagram(*self._saved.positions(self.day)[number])
        return Endgame.at(position, name, f"{self.day}/{number}", _)._replace(number=number)

    def note(self, endgame: Endgame, advice: Advice) -> None:
        self._saved.note(self.day, endgame.number, points_lost(advice), self.day == self._today)
        self.losses = self._saved.losses(self.day)

    def progress(self, endgame: Endgame, _: Translator) -> str:
        """Which position this is, and whether it counts for the streak."""
        terms = _("One try.") if self.day == self._today else _("Not for the streak.")
        return _("{number} of {all}.", number=endgame.number + 1, all=POSITIONS) + " " + terms

    def streak_line(self, _: Translator) -> str:
        if self.day != self._today:
            return _("Not today's: it adds to no streak.")
        streak = self._saved.streak(self._today)
        return _.plural("Streak: {n} day.", "Streak: {n} days.", streak)

    def line_to_share(self, _: Translator) -> str:
        """The result as a line to send to friends. It names no amount, so gives nothing away."""
        marks = "".join("x" if lost else "+" for lost in self.losses)
        return _(
            "Thirteen {day} {marks} lost {points}",
            day=self.day,
            marks=marks,
            points=sum(self.losses),
        )

    def members_scores(self) -> list[tuple[int, str, int]]:
        """Each member's place, name and points lost. Ties share the place."""
        scores = self._saved.members_scores(self.day)
        losses = [lost for _name, lost in scores]
        return [(losses.index(lost) + 1, name, lost) for name, lost in scores]


async def positions_for(day: date) -> list[Diagram]:
    """Make up a day's positions: one from each pair of kinds, from easy to hard."""
    roll = Random(str(day)).random
    kinds = [KINDS[2 * number + (roll() < 0.5)] for number in range(POSITIONS)]
    return [await find_position(kind, f"{day}/{number}") for number, kind in enumerate(kinds)]
