"""Endgames: one amount to choose near the end of a game, and a course of them with no end."""

from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, best_amount
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.engine.events import Event, Reveal
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.rules import apply
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.career import Career
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.positions import KINDS, Diagram, find_position, solves
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording
from thirteen_tui.store.streaks import LEVELS

_KINDS_IN_A_LEVEL = len(KINDS) - LEVELS + 1
_OWN_MISTAKE_EVERY = 4
_GAMES_REVIEWED = 3
"""Of those not yet reviewed, so many of the latest are searched for a mistake."""
_LINES_OF_WORK = 100
"""What a server charges for finding a position: as much as for a review of so many lines."""


class Endgame(NamedTuple):
    """One question, and what the dealer needs to deal the rest of the game."""

    game: Game
    question: Question
    seed: str
    sealed: Reveal | None
    source: int | None = None
    """The number of the saved game in which the player got it wrong."""
    number: int = 0
    """Its place in a daily, from 0."""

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

    def play_out(self, amount: int) -> list[Event]:
        """The rest of the game after this answer, with the best answers from then on."""
        host = Host(self.game.table, Dealer(self.seed, self.sealed), start=self.game)
        events = list(host.answer(self.question, amount).events)
        while not host.game.ended:
            events += _move_on(host).events
        return events


class Endgames:
    """Someone's course of endgames. The next stays the same until it has been answered."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.score = profile.streaks.score()

    async def next(self, name: str, _: Translator) -> Endgame:
        number = self.score.answered
        if (number + 1) % _OWN_MISTAKE_EVERY == 0 and (own := await self._own_mistake()):
            return own
        self._profile.charge_for_reading(_LINES_OF_WORK)
        kind = KINDS[self.score.level + number % _KINDS_IN_A_LEVEL]
        seed = f"{self._profile.owner}/{number}"
        return Endgame.at(await find_position(kind, seed), name, seed, _)

    def note(self, endgame: Endgame, advice: Advice) -> None:
        with self._profile.database.transaction():
            if endgame.source:
                self._profile.results.note_retry(endgame.source, solves(advice))
            self.score = self._profile.streaks.note(solves(advice))

    async def _own_mistake(self) -> Endgame | None:
        career = Career(self._profile)
        for game in career.unreviewed[:_GAMES_REVIEWED]:
            await career.review(game)
        if mistake := self._profile.results.costliest_mistake():
            number, length = mistake
            with suppress(Refusal):  # Past a server's quota, a made-up position will do.
                return await think(
                    Endgame.recalled, number, self._profile.recording(number), length
                )
        return None


def _move_on(host: Host) -> Step:
    """Make the next move. A person's is the best one."""
    if step := host.advance():
        return step
    question = question_for(host.game, asked(host.game)[0])
    assert question
    weighed = question.phase in WEIGHED
    return host.answer(question, best_amount(host.game, question) if weighed else question.default)
