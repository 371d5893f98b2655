"""A player's finished games, added up."""

from contextlib import suppress

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise
from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.analysis.review import Decision, decisions_in
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.play.positions import solves
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.journal import DamagedGame
from thirteen_tui.store.results import Accuracy, Finished

_TREND_GAMES = 40
_LATELY = 10
"""The games that the accuracy is taken over."""
_ENDGAME_SEATS = 5
_ENDGAME_BANKS = 4
"""A mistake comes back as an endgame if no more seats and banks than these were in play."""


class Career:
    """One person's record. Places are counted afresh; accuracy needs a review, so it is saved."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.games = profile.results.finished()
        self._recent = [game for game in self.games if game.table.circuits][-_TREND_GAMES:]
        self._accuracies = profile.results.accuracies()

    @property
    def firsts(self) -> int:
        return sum(game.place.place == 1 for game in self.games)

    @property
    def firsts_by_luck(self) -> float:
        """What an even share of first places at these tables comes to."""
        return sum(1 / len(game.purses) for game in self.games)

    @property
    def unreviewed(self) -> list[Finished]:
        """The recent games that have no review yet, newest first."""
        return [game for game in reversed(self._recent) if game.number not in self._accuracies]

    def trend(self) -> list[Accuracy]:
        """The accuracy as it stood after each game with a decision that mattered, oldest first."""
        known = (self._accuracies.get(game.number) for game in self._recent)
        games = [each for each in known if each and each.mattered]
        spans = (games[: at + 1][-_LATELY:] for at in range(len(games)))
        return [
            Accuracy(sum(each.mattered for each in span), sum(each.earned for each in span))
            for span in spans
        ]

    async def review(self, game: Finished) -> None:
        """Weigh a game's decisions. If a quota or a full disk refuses, it waits for next time."""
        with suppress(Refusal):
            try:
                await self._review(game)
            except DamagedGame:
                self._accuracies[game.number] = Accuracy(0, 0)

    async def _review(self, game: Finished) -> None:
        results = self._profile.results
        decisions = await decisions_in(*self._profile.recording(game.number))
        own = [each for each in decisions if each.question.player == game.player]
        mattered = [each for each in own if await think(_mattered, each)]
        hints = results.hints(game.number)
        earned = [
            each for each in mattered if solves(each.advice) and each.game.length not in hints
        ]
        accuracy = Accuracy(len(mattered), len(earned))
        if not hints and game.number in results.hinted():
            accuracy = Accuracy(0, 0)  # Version 1.0 did not note which decisions were hinted.
        self._accuracies[game.number] = accuracy
        mistakes = [(each.advice.loss, each.game.length) for each in own if _may_come_back(each)]
        cost, length = max(mistakes, default=(0, None))
        results.keep_review(game.number, accuracy, length, cost)


def _mattered(decision: Decision) -> bool:
    """Whether the amount given was wrong, or the rote one would have been.

    So rote play scores nothing and the best play everything, however the cards fall.
    """
    game, question = decision.game, decision.question
    rote = question.most if question.phase is Phase.CAPITAL else question.least
    by_rote = advise(game, question, rote)
    assert by_rote
    return not (solves(decision.advice) and solves(by_rote))


def _may_come_back(decision: Decision) -> bool:
    game = decision.game
    near_the_end = (banks_left(game) or 0) <= _ENDGAME_BANKS
    return near_the_end and len(game.purses) <= _ENDGAME_SEATS and not solves(decision.advice)
