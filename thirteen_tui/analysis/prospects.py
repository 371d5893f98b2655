"""What anyone could work out at the table: the banks that remain, and where a run would put you."""

from collections.abc import Mapping
from typing import NamedTuple

from thirteen_tui.bots.characters import habit_of
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.game import Deck, Game, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator

WEIGHED = (Phase.STAKES, Phase.CAPITAL)
"""The questions whose answers change anyone's chances."""

_ORDINALS = (
    *(N_("first"), N_("second"), N_("third"), N_("fourth")),
    *(N_("fifth"), N_("sixth"), N_("seventh"), N_("eighth")),
)


class Outcome(NamedTuple):
    """A player's chips and place after a run."""

    chips: int
    place: int
    shared: bool

    @property
    def leads(self) -> bool:
        return self.place == 1 and not self.shared

    def place_name(self, _: Translator) -> str:
        return _("joint first") if self.place == 1 and self.shared else ordinal(self.place, _)


class Prospect(NamedTuple):
    """Where a player stands after the next run, if it goes their way and if it does not."""

    win: Outcome
    lose: Outcome
    at_worst: bool = False
    """Whether the loss depends on stakes that cannot be foreseen."""


def banks_left(game: Game) -> int | None:
    """This one included, if nobody else goes broke. None with no circuit limit."""
    if not game.table.circuits:
        return None
    if game.decided:
        return 0
    seats = [game.first_banker, *game.left_of(game.first_banker)] if game.banker else game.purses
    playing = [game.chips(player) > 0 and player not in game.away for player in seats]
    passed = list(seats).index(game.banker) if game.banker else 0
    return (game.table.circuits - game.circuits_done) * sum(playing) - sum(playing[:passed])


def foreseen_stakes(
    game: Game, question: Question, amount: int, *, bold: bool = False
) -> dict[str, int]:
    """The run's stakes after this answer.

    Bots of habit stake as they do. Anyone else stakes the least or, if `bold`, the most.
    """
    me = question.player
    if question.phase is Phase.CAPITAL:
        purses = {**game.purses, me: game.purses[me] - amount}
        opened = game._replace(purses=purses, capital=amount, deck=Deck(cut=1, retired=False))
        return _foresee(ready_for_stakes(opened), bold)
    uncovered = game.uncovered - (amount - question.least)
    return _foresee(game._replace(stakes={**game.stakes, me: amount}, uncovered=uncovered), bold)


def prospect(game: Game, question: Question, amount: int) -> Prospect:
    """A banker is shown the least that a win would bring, and the most that a loss could cost."""
    me, stakes = question.player, foreseen_stakes(game, question, amount)
    if me != game.banker:
        return Prospect(_outcome(game, me, stakes, 1), _outcome(game, me, stakes, -1))
    worst = foreseen_stakes(game, question, amount, bold=True)
    return Prospect(_outcome(game, me, stakes, -1), _outcome(game, me, worst, 1), worst != stakes)


def prospect_line(game: Game, question: Question, amount: int, _: Translator) -> str:
    """Empty if there is nothing to say: at a cut, or of an amount that is not allowed."""
    if question.phase not in WEIGHED or not question.allows(amount):
        return ""
    win, lose, at_worst = prospect(game, question, amount)
    return _(
        N_("Win: {won}, {high}. Lose: down to {lost}, {low}")
        if at_worst
        else N_("Win: {won}, {high}. Lose: {lost}, {low}"),
        won=win.chips,
        high=win.place_name(_),
        lost=lose.chips,
        low=lose.place_name(_),
    )


def chance_figure(chance: float, _: Translator) -> str:
    """A chance in whole percent. 0% and 100% are kept for what is certain."""
    if 0 < chance < 0.01:
        return "<" + _.percent(0.01, 0)
    return ">" + _.percent(0.99, 0) if 0.99 < chance < 1 else _.percent(chance, 0)


def ordinal(place: int, _: Translator) -> str:
    return _(_ORDINALS[place - 1]) if place <= len(_ORDINALS) else _("no. {place}", place=place)


def _foresee(game: Game, bold: bool) -> dict[str, int]:
    stakes = dict(game.stakes)
    for punter in game.unstaked:
        question, habit = question_for(game, punter), habit_of(game, punter)
        assert question
        guess = question.most if bold else question.least
        stakes[punter] = habit.answer(game, question, lambda: 0.5) if habit else guess
        if extra := stakes[punter] - question.least:
            game = game._replace(uncovered=game.uncovered - extra)
    return stakes


def _outcome(game: Game, me: str, stakes: Mapping[str, int], sign: int) -> Outcome:
    chips = {player: own + sign * stakes.get(player, 0) for player, own in game.holdings().items()}
    chips[game.banker] -= sign * sum(stakes.values())
    own = chips.pop(me)
    return Outcome(own, 1 + sum(other > own for other in chips.values()), own in chips.values())
