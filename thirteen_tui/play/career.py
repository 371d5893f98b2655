"""Someone's career, in figures and words: all that they have done, and what to work on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.analysis.review import Decision, decisions_in
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.positions import solves
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.dailies import Dailies
from thirteen_tui.store.journal import DamagedGame
from thirteen_tui.store.results import Accuracy, Findings, Finished
from thirteen_tui.store.streaks import LEVELS

_RECENT_GAMES = 40
"""How many of the latest games a career reads, so that a long one opens as fast as a short one."""
_LATELY = 10
"""The games that the accuracy is taken over."""
_RECENT_DAYS = 7
_ENDGAME_SEATS = 5
_ENDGAME_BANKS = 4
"""A mistake comes back as an endgame if no more seats and banks than these were in play."""

_SLIPS = {
    "low stake": N_("Staking too little. Near the end, stake enough that a win puts you first."),
    "high stake": N_("Staking too much. What you stake beyond your need costs you tries."),
    "small bank": N_("Banking too little. Unless you are guarding a lead, cover every stake."),
    "large bank": N_("Banking too much. A large bank gives your rivals more tries to pass you."),
}
"""The kinds of mistake, by the name that each is saved under."""


class CareerLine(NamedTuple):
    """One thing that the career says, in the reader's language."""

    title: str
    words: str
    figure: str = ""
    """The figure that the words explain, if they explain one. A screen shows it large."""

    @property
    def in_full(self) -> str:
        return f"{self.figure}. {self.words}" if self.figure else self.words

    def __str__(self) -> str:
        return f"{self.title}: {self.in_full}"


class Career:
    """One person's record. The accuracy needs each recent game to be reviewed, which is saved."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._recent = [
            game for game in profile.results.latest(_RECENT_GAMES) if game.table.circuits
        ]
        self._found = profile.results.findings([game.number for game in self._recent])

    @property
    def unreviewed(self) -> list[Finished]:
        """The recent games that have no review yet, newest first."""
        return [game for game in self._recent if game.number not in self._found]

    def lines(self, today: date, _: Translator) -> list[CareerLine]:
        """All that there is to say. What someone has not tried yet is left out."""
        return [self._ladder(_), *self._games(_), *self._practice(today, _)]

    def trend(self) -> list[Accuracy]:
        """The accuracy as it stood after each game with a decision that mattered, oldest first."""
        games = [found.accuracy for found in self._telling()]
        spans = (games[: at + 1][-_LATELY:] for at in range(len(games)))
        return [
            Accuracy(sum(each.mattered for each in span), sum(each.earned for each in span))
            for span in spans
        ]

    async def review(self, game: Finished) -> None:
        """Weigh a game's decisions. If a quota or a full disk refuses, it waits for next time."""
        with suppress(Refusal):
            try:
                self._found[game.number] = found = await self._weigh(game)
            except DamagedGame:
                self._found[game.number] = Findings(Accuracy(0, 0))
            else:
                self._profile.results.keep_findings(game.number, found)

    def costliest_mistake(self, among: Sequence[int] = ()) -> tuple[int, Findings] | None:
        """The recent game, of those given if any are, whose mistake is the one to try again.

        One that has been missed again goes last.
        """
        games = [
            (number, found)
            for number, found in self._found.items()
            if found.mistake is not None and (not among or number in among)
        ]
        return min(games, key=lambda game: (game[1].misses, -game[1].cost), default=None)

    def _telling(self) -> list[Findings]:
        """The findings of the games in which some decision mattered, oldest first."""
        known = (self._found.get(game.number) for game in reversed(self._recent))
        return [found for found in known if found and found.accuracy.mattered]

    def _ladder(self, _: Translator) -> CareerLine:
        rung = self._profile.next_rung()
        words = _("“{title}”, on a ladder of {n}.", title=_(RUNGS[rung].title), n=len(RUNGS))
        if self._profile.rungs_climbed() >= len(RUNGS):
            words = _("You have climbed the whole ladder.")
        return CareerLine(_("Rung"), words, str(rung + 1))

    def _games(self, _: Translator) -> Iterator[CareerLine]:
        games, firsts, by_luck = self._profile.results.totals()
        if not games:
            return
        luck = _.decimal(by_luck, 1)
        words = _.plural(
            "In {n} game. Luck alone would give {luck}.",
            "In {n} games. Luck alone would give {luck}.",
            games,
            luck=luck,
        )
        yield CareerLine(_("Wins"), words, str(firsts))

        figure, words = "", _("No decision has mattered yet.")
        if trend := self.trend():
            figure, (mattered, earned) = _.percent(trend[-1].share, 0), trend[-1]
            words = _(
                "Right with no hint in {earned} of the last {mattered} decisions that mattered.",
                earned=earned,
                mattered=mattered,
            )
        if self.unreviewed:
            words = _("Games still to review: {games}", games=len(self.unreviewed))
        if self._recent:
            yield CareerLine(_("Accuracy"), words, figure)
        slips = Counter(slip for found in self._telling()[-_LATELY:] for slip in found.slips)
        for slip, _times in slips.most_common(1):
            yield CareerLine(_("Usual mistake"), _(_SLIPS[slip]))

    def _practice(self, today: date, _: Translator) -> Iterator[CareerLine]:
        if (score := self._profile.streaks.score()).answered:
            words = _(
                "Level {level} of {levels}. Solved {solved} of {answered}, "
                "at best {best} in a row.",
                level=score.level + 1,
                levels=LEVELS,
                solved=score.solved,
                answered=score.answered,
                best=score.best_streak,
            )
            yield CareerLine(_("Endgames"), words)
        dailies = Dailies(self._profile.database, self._profile.owner)
        if days := dailies.latest(_RECENT_DAYS):
            streak, best = dailies.streaks(today)
            losses = ", ".join(str(lost) for _day, lost in reversed(days))
            words = _(
                "Days in a row: {streak}, at best {best}. Points lost lately: {losses}.",
                streak=streak,
                best=best,
                losses=losses,
            )
            yield CareerLine(_("Daily"), words)

    async def _weigh(self, game: Finished) -> Findings:
        decisions = await decisions_in(*self._profile.recording(game.number))
        own = [each for each in decisions if each.question.player == game.player]
        mattered = [each for each in own if await think(_mattered, each)]
        hints = self._profile.results.hints(game.number)
        earned = [
            each for each in mattered if solves(each.advice) and each.game.length not in hints
        ]
        accuracy = Accuracy(len(mattered), len(earned))
        if not hints and game.hinted:
            accuracy = Accuracy(0, 0)  # Version 1.0 did not note which decisions were hinted.
        wrong = [each for each in own if not solves(each.advice)]
        mistakes = [(each.advice.loss, each.game.length) for each in wrong if _is_endgame(each)]
        cost, length = max(mistakes, default=(0, None))
        return Findings(accuracy, [_slip(each) for each in wrong], length, cost)


def _mattered(decision: Decision) -> bool:
    """Whether a decision counts toward the accuracy: its amount was wrong, or the rote one is.

    The rote amount is the least stake, or the whole purse as capital. So rote play scores nothing
    and the best play everything, however the cards fall.
    """
    game, question = decision.game, decision.question
    rote = question.most if question.phase is Phase.CAPITAL else question.least
    by_rote = advise(game, question, rote)
    assert by_rote
    return not (solves(decision.advice) and solves(by_rote))


def _is_endgame(decision: Decision) -> bool:
    game = decision.game
    return (banks_left(game) or 0) <= _ENDGAME_BANKS and len(game.purses) <= _ENDGAME_SEATS


def _slip(decision: Decision) -> str:
    too_low = decision.advice.offered < decision.advice.best
    if decision.question.phase is Phase.CAPITAL:
        return "small bank" if too_low else "large bank"
    return "low stake" if too_low else "high stake"
