"""Endgames: one amount to choose near the end of a game, and courses of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, best_amount, chance_by_amount
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.engine.events import Bank, Event, Reveal, Stake
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.endgame_words import habits, loss_words, seats, situation
from thirteen_tui.play.host import Host
from thirteen_tui.play.positions import KINDS, Diagram, find_position, points_lost, solves
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.streaks import LEVELS

_KINDS_IN_A_LEVEL = len(KINDS) - LEVELS + 1
_OWN_MISTAKE_EVERY = 4
_GAMES_REVIEWED = 7
"""The most games, of the latest that have no review yet, that are reviewed to find a mistake."""
_LINES_OF_WORK = 100
"""What finding a position costs against a server's limits, counted in lines of a review."""


class Verdict(NamedTuple):
    """An answer to an endgame, judged and put into words."""

    advice: Advice
    curve: Mapping[int, float]
    """The chance that each amount gives, across the whole range."""
    solved: bool
    headline: str
    reasons: str


class Endgame(NamedTuple):
    """One question, and what the dealer needs to deal the rest of the game."""

    game: Game
    question: Question
    seed: str
    sealed: Reveal | None
    source: int | None = None
    """The number of the saved game in which the player got it wrong."""
    number: int = 0
    """The endgame's place among a daily's positions, counted from 0."""

    @classmethod
    def at(cls, position: Diagram, name: str, seed: str, _: Translator) -> "Endgame":
        game, dealer = position.game(name, _), Dealer(seed)
        host = Host(game.table, dealer, start=game)
        while not (question := question_for(host.game, name)) or question.phase not in WEIGHED:
            _move_on(host)
        return cls(host.game, question, seed, dealer.sealed if game.capital else None)

    @classmethod
    def recalled(cls, number: int, recording: Recording, length: int) -> "Endgame":
        """The first person's decision after so many events, with the deck that was in play."""
        table, events = recording
        game = reduce(apply, events[:length], open_table(table))
        question = question_for(
            game, next(name for name in table.players if name not in table.bots)
        )
        assert question
        sealed = next(event for event in events[length:] if isinstance(event, Reveal))
        return cls(game, question, str(number), sealed, number)

    async def judge(self, amount: int | None, _: Translator) -> Verdict:
        """The verdict on an amount, or with None on the best one."""
        game, question = self.game, self.question
        if amount is None:
            amount = await think(best_amount, game, question)
        question.check(amount)
        advice = await think(advise, game, question, amount)
        assert advice
        reasons = await think(hint_line, game, question, advice, _)
        curve = await think(chance_by_amount, game, question, advice)
        headline = loss_words(points_lost(advice), advice, _)
        return Verdict(advice, curve, solves(advice), headline, reasons)

    def description(self, _: Translator) -> list[str]:
        """The whole position in sentences, for someone who cannot see the table."""
        game, me = self.game, self.question.player
        source = [_("From one of your games.")] if self.source else []
        return [*source, situation(game, me, _), *seats(game, self.question, _), *habits(game, _)]

    def play_out(self, amount: int) -> list[Event]:
        """The rest of the game after this answer, with the best answers from then on."""
        host = Host(self.game.table, Dealer(self.seed, self.sealed), start=self.game)
        events = list(host.answer(self.question, amount).events)
        while not host.game.ended:
            events += _move_on(host).events
        return events


class Course(ABC):
    """Endgames that are put one after another. A front shows each, and passes on its answer."""

    @abstractmethod
    def title(self, endgame: Endgame | None, _: Translator) -> tuple[str, ...]:
        """What the course is called, and then how far it has come."""

    def terms(self, _: Translator) -> str:
        """What someone should know before they answer, if anything."""
        return ""

    @abstractmethod
    async def next(self, name: str, _: Translator) -> Endgame | None:
        """The first endgame that has no answer, or None at the end of the course."""

    def introduction(self, endgame: Endgame, _: Translator) -> str:
        """The title and the terms as sentences, to be said before the position."""
        return f"{'. '.join(self.title(endgame, _))}. {self.terms(_)}".rstrip()

    async def earlier_verdict(self, endgame: Endgame, _: Translator) -> Verdict | None:
        """The verdict on an endgame that is being read again, and so is not asked."""
        return None

    async def answer(self, endgame: Endgame, amount: int, _: Translator) -> Verdict:
        """Judge an answer and save it. An illegal amount is refused, and costs nothing."""
        verdict = await endgame.judge(amount, _)
        self._note(endgame, verdict.advice)
        return verdict

    @abstractmethod
    def _note(self, endgame: Endgame, advice: Advice) -> None: ...


class Endgames(Course):
    """The endless course of endgames, which keeps a level and a streak.

    An endgame stays until it is answered, so leaving is no way to save a streak.
    """

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.score = profile.streaks.score()

    def title(self, endgame: Endgame | None, _: Translator) -> tuple[str, ...]:
        score = self.score
        streak = _("Streak {streak}, best {best}", streak=score.streak, best=score.best_streak)
        return _("Endgames, level {level}", level=score.level + 1), streak

    async def next(self, name: str, _: Translator) -> Endgame:
        number = self.score.answered
        if (number + 1) % _OWN_MISTAKE_EVERY == 0 and (own := await SecondTry.find(self._profile)):
            return own.endgame
        self._profile.charge_for_reading(_LINES_OF_WORK)
        kind = KINDS[self.score.level + number % _KINDS_IN_A_LEVEL]
        seed = f"{self._profile.owner}/{number}"
        return Endgame.at(await find_position(kind, seed), name, seed, _)

    def _note(self, endgame: Endgame, advice: Advice) -> None:
        with self._profile.database.transaction():
            if endgame.source:
                self._profile.results.note_retry(endgame.source, solves(advice))
            self.score = self._profile.streaks.note(solves(advice))


class SecondTry(Course):
    """A course of one endgame: a mistake from one of the player's own games."""

    def __init__(self, profile: Profile, number: int, length: int, cost: float) -> None:
        """The mistake came after `length` events of that game, and lost `cost` of the chance."""
        recording = _table, events = profile.recording(number)
        self.endgame = Endgame.recalled(number, recording, length)
        self._profile, self._number, self._move, self._cost = profile, number, events[length], cost
        self._is_answered = False

    @classmethod
    async def find(cls, profile: Profile, among: Sequence[int] = ()) -> "SecondTry | None":
        """The costliest mistake not yet put right, in these games or else in the recent ones."""
        career = Career(profile)
        unreviewed = [game for game in career.unreviewed if not among or game.number in among]
        for game in unreviewed[:_GAMES_REVIEWED]:
            await career.review(game)
        number, found = career.costliest_mistake(among) or (0, None)
        if found and found.mistake is not None:
            with suppress(Refusal):  # It may be past a server's quota.
                return cls(profile, number, found.mistake, found.cost)
        return None

    def story(self, _: Translator) -> str:
        """What the mistake was. It does not name the best amount, which is still to be found."""
        move, cost = self._move, _.percent(self._cost, 0)
        if isinstance(move, Bank):
            return _(
                "Your costliest mistake, a bank of {n}, cost {cost}.", n=move.capital, cost=cost
            )
        assert isinstance(move, Stake)
        return _("Your costliest mistake, a stake of {n}, cost {cost}.", n=move.amount, cost=cost)

    def title(self, endgame: Endgame | None, _: Translator) -> tuple[str, ...]:
        return (_("A second try"),)

    async def next(self, name: str, _: Translator) -> Endgame | None:
        return None if self._is_answered else self.endgame

    def _note(self, endgame: Endgame, advice: Advice) -> None:
        self._profile.results.note_retry(self._number, solves(advice))
        self._is_answered = True


def _move_on(host: Host) -> Step:
    """Make the next move. A person's is the best one."""
    if step := host.advance():
        return step
    question = question_for(host.game, asked(host.game)[0])
    assert question
    weighed = question.phase in WEIGHED
    return host.answer(question, best_amount(host.game, question) if weighed else question.default)
