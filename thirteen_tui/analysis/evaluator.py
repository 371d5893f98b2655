"""The one evaluator: each player's chance of finishing first, and the best amount to give.

It sees only the open table, and always gives the same answer for the same position.
"""

from math import ceil
from typing import NamedTuple

from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.prospects import WEIGHED, banks_left, has_chances, prospect
from thirteen_tui.bots.characters import CHARACTERS, habit_of
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Bank
from thirteen_tui.engine.game import Deck, Game, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.rules import apply, settlement

_LEAST_NOISE = 0.02
"""The smallest difference between two chances that is ever taken to be real.

Play-outs assume how everyone goes on, so even an exact count is not trusted beyond this.
"""
_DOUBT = 0.0005
"""A small chance that is shared among all who can still win, so that a chance is 0 or 1 only when
that is certain."""
_LOT_OUTCOMES = 4
_CURVE_STEPS = 60


class Advice(NamedTuple):
    """The best answer to a question beside the one offered. Both assume good play afterwards."""

    best: int
    best_chance: float
    offered: int
    chance: float
    noise: float
    """A smaller difference between the two chances means nothing."""

    @property
    def loss(self) -> float:
        return self.best_chance - self.chance

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.noise


class Fork(NamedTuple):
    """A player's chance of first place once the next run is over."""

    win: float
    """The player's chance if the run goes their way: a match for a banker, and none for
    a punter."""
    lose: float


def chances(game: Game) -> dict[str, float]:
    """Everyone's chance at this moment, if the person who is to decide next gives the best amount.

    A shared place counts as its share. With no circuit limit there are no chances.
    """
    if not has_chances(game):
        return {}
    if game.winner:
        game = apply(game, settlement(game))
    if not game.banker:
        return _before_the_lot(game)
    if game.decided or not game.punters:
        leaders = game.leaders()
        return dict.fromkeys(game.purses, 0.0) | dict.fromkeys(leaders, 1 / len(leaders))
    return _chances_from(game)


def _chances_from(game: Game, odds: float | None = None) -> dict[str, float]:
    """Everyone's chance from this position, if the next person to decide gives the best amount.

    If `odds` is given, it stands in for the punters' true chance in the next run.
    """
    game = _skip_to_stakes(game)
    people = (player for player in asked(game) if game.bots.get(player) not in CHARACTERS)
    question = question_for(game, next(people, ""))
    if question and question.phase in WEIGHED:
        return _chances_after(game, question, best_amount(game, question), odds)
    return _played_out(game, odds)


def best_amount(game: Game, question: Question) -> int:
    """The stake or capital that gives the player the best chance of first place.

    With no circuit limit, it plays as if the end were far off.
    """
    from thirteen_tui.analysis import search

    if question.least == question.most:
        return question.least
    odds, seat = float(survival(game)), _seated(game).index(question.player)
    return search.choose(Position.of(game), odds, seat, question.least, question.most)


def by_rule(game: Game) -> dict[str, int]:
    """The capital and everyone's stake, with no plan and no search. It costs next to nothing."""
    from thirteen_tui.analysis import search

    amounts = search.by_aim(Position.of(game))
    return {player: amounts[seat][0] for seat, player in enumerate(_seated(game))}


def advise(game: Game, question: Question, offered: int) -> Advice | None:
    """Weigh the amount that is offered against the best one.

    It gives None where there is nothing to weigh: at a cut or a flip, and with no circuit limit.
    """
    if question.phase not in WEIGHED or not has_chances(game):
        return None
    from thirteen_tui.analysis import search

    me, best, offered = question.player, best_amount(game, question), question.clamp(offered)
    after_best = _chances_after(game, question, best)[me]
    after_offered = _chances_after(game, question, offered)[me]
    noise = max(_LEAST_NOISE, search.noise(Position.of(game)))
    if after_offered > after_best + noise:  # The player has found what the search missed.
        return Advice(offered, after_offered, offered, after_offered, noise)
    # The table's figure is `after_best` itself, unless it has another person deciding first.
    best_chance = chances(game)[me]
    chance = best_chance / after_best * after_offered if after_offered < after_best else best_chance
    return Advice(best, best_chance, offered, chance, noise)


def fork(game: Game, question: Question, amount: int) -> Fork | None:
    """The chances after a win and after a loss, for a legal stake or capital.

    Weighed by the odds of the run, they come to the chance that `advise` gives that amount. It
    costs nothing for an amount that has just been advised on.

    Each of them rests on one line of play. So in a three-cornered position there are none, unless
    only two banks are left and both are worked out.
    """
    me, position = question.player, Position.of(game)
    if position.is_three_cornered and not (position.banks_left == 2 and position.can_work_out(0)):
        return None
    paid, matched = (_chances_after(game, question, amount, odds)[me] for odds in (1, 0))
    if banks_left(game) == 1:  # A payout ends the game, and may leave no doubt.
        win, lose = prospect(game, question, amount)
        worst, best = (lose if me == game.banker else win).lead
        paid = 1 if worst > 0 else 0 if best < 0 else paid
    return Fork(matched, paid) if me == game.banker else Fork(paid, matched)


def chance_by_amount(game: Game, question: Question, advice: Advice) -> dict[int, float]:
    """The player's chance after each of a spread of legal amounts, lowest amount first.

    They span the whole range, and the advice's two amounts are among them.
    """
    from thirteen_tui.analysis import search

    least, width = question.least, question.most - question.least
    spread = (least + width * step // _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    amounts = sorted({*spread, advice.best, advice.offered})
    odds, seat = float(survival(game)), _seated(game).index(question.player)
    rough = search.chances_after(Position.of(game), odds, seat, amounts)
    # So many amounts get fewer samples each, so only their distance from the best is taken.
    losses = {amount: max(0, rough[advice.best] - chance) for amount, chance in rough.items()}
    curve = {amount: max(0, advice.best_chance - loss) for amount, loss in losses.items()}
    return curve | {advice.offered: advice.chance}


def _seated(game: Game) -> list[str]:
    return [game.banker, *game.punters]


def _skip_to_stakes(game: Game) -> Game:
    """Makes the moves that change no chance: a habit's capital, the shuffle and the cut."""
    question, habit = question_for(game, game.banker), habit_of(game, game.banker)
    if habit and question and question.phase is Phase.CAPITAL:
        game = apply(game, Bank(game.banker, habit.span(game, question)[0]))
    if game.phase in (Phase.SHUFFLE, Phase.CUT):
        game = game._replace(deck=Deck(cut=1, retired=False))
    return game


def _chances_after(
    game: Game, question: Question, amount: int, odds: float | None = None
) -> dict[str, float]:
    """Everyone's chance once the question has been answered with this amount.

    Only one stake is searched, which bounds the work at a table of many people.
    """
    if question.phase is Phase.CAPITAL:
        return _chances_from(apply(game, Bank(question.player, amount)), odds)
    return _played_out(game, odds, _seated(game).index(question.player), amount)


def _played_out(
    game: Game, odds: float | None, seat: int | None = None, stake: int = 0
) -> dict[str, float]:
    from thirteen_tui.analysis import search

    odds = float(survival(game)) if odds is None else odds
    shares = search.chances(Position.of(game), odds, seat, stake)
    idle = [player for player in game.purses if player in game.away]
    share_of = dict(zip(_seated(game) + idle, shares, strict=True))
    contenders = _contenders(game)
    weights = {player: share_of[player] + _DOUBT / len(contenders) for player in contenders}
    total = sum(weights.values())
    return {player: weights.get(player, 0) / total for player in game.purses}


def _contenders(game: Game) -> list[str]:
    """Those whom some fall of the cards could still put first."""
    solvent = [player for player in game.purses if game.chips(player)]
    if banks_left(game) != 1 or not game.capital:
        return solvent
    # The last bank pays once, and at best doubles a purse. What its banker kept back is safe, and
    # so are the chips of those who sit out. And whoever is first has the average or more.
    kept, idle = game.purses[game.banker], [game.chips(player) for player in game.away]
    total = sum(map(game.chips, _seated(game)))
    needed = max(kept, *idle, total / len(_seated(game)))
    return [
        player
        for player in solvent
        if player == game.banker
        or (
            game.chips(player) if player in game.away else min(2 * game.chips(player), total - kept)
        )
        >= needed
    ]


def _before_the_lot(game: Game) -> dict[str, float]:
    bankers = game.drawing[:: ceil(len(game.drawing) / _LOT_OUTCOMES)]
    outcomes = [
        chances(ready_for_stakes(game._replace(tied=(), banker=banker, first_banker=banker)))
        for banker in bankers
    ]
    return {player: sum(each[player] for each in outcomes) / len(bankers) for player in game.purses}
